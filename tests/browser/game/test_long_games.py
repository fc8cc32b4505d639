"""A long game's sheet, a page at a time."""

from playwright.sync_api import expect

from tests.browser.helpers.phone import check_page
from tests.browser.helpers.table_page import expect_totals, go, sit_down
from tests.helpers.game_records import points, record

HAND = points(Asha=0, Ben=1, Chen=2)


def test_a_sheet_that_outgrows_its_page_while_open_offers_the_older_hands(page, server):
    league, game = sit_down(page, server, record(events=[HAND] * 100, preset="points"))
    page.goto(f"{server.url}/games/{game['id']}/sheet")
    older, events = page.get_by_role("link", name="Older"), f"/sessions/{game['id']}/events"
    expect(older).to_have_count(0)
    server.api("POST", events, league["keys"]["host"], json=HAND).raise_for_status()
    expect(page.get_by_label("Correct hand 101")).to_be_attached()
    go(older)
    expect(page.locator(".sheet tbody th")).to_have_text(["1"])
    expect_totals(page, Ben=101)
    check_page(page)
