"""No open page stays on what a restore has taken away, without saying so."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.test_several_phones import HIDE
from tests.browser.helpers.phone import check_page
from tests.browser.helpers.table_page import expect_totals, pull_up, sit_down
from tests.helpers.game_records import hand, record


@pytest.fixture
def run(server, tmp_path):
    return lambda command: server.command(command, tmp_path / "backup").check_returncode()


def save(server, league, session, ben):
    path, event = f"/sessions/{session['id']}/events", hand("Asha", Asha=1, Ben=ben, Chen=3)
    server.api("POST", path, league["keys"]["host"], json=event).raise_for_status()


def test_each_page_goes_back_or_says_why_it_cannot(page, new_phone, server, run):
    league, session = sit_down(page, server, record())
    save(server, league, session, ben=2)
    in_later_game, latecomer = page.context.new_page(), new_phone()
    run("backup")
    save(server, league, session, ben=7)
    pull_up(latecomer, league, session)
    sit_down(in_later_game, server, record(), league=league)
    for phone in (page, latecomer):
        expect_totals(phone, Ben=9)

    run("restore")
    expect_totals(page, Ben=2)
    for phone in (latecomer, in_later_game):
        expect(phone.locator("#cut-off")).to_contain_text("gone back to a backup")
    check_page(latecomer)

    pull_up(latecomer.context.new_page(), league, session)
    save(server, league, session, ben=4)
    for phone in (page, latecomer):
        expect_totals(phone, Ben=6)
    expect(latecomer.locator("#cut-off")).to_have_count(0)


def test_a_phone_that_slept_until_its_revision_came_round_again(page, server, run):
    league, session = sit_down(page, server, record())
    run("backup")
    save(server, league, session, ben=7)
    expect_totals(page, Ben=7)
    page.evaluate(HIDE, True)
    run("restore")
    save(server, league, session, ben=4)
    page.evaluate(HIDE, False)
    expect_totals(page, Ben=4)


def test_the_page_of_a_player_who_is_gone_says_so(page, server, run):
    league, _ = sit_down(page, server, record())
    run("backup")
    server.session(league, record(["Zed", "Yan"]))
    page.goto(f"{server.url}/leagues/{league['id']}/players")
    page.get_by_role("link", name="Zed").click()
    page.wait_for_load_state()
    run("restore")
    expect(page.locator("#cut-off")).to_contain_text("no longer there")
