"""What every live page does when news comes, and when no more can."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers.phone import check_page
from tests.browser.helpers.table_page import go, press, pull_up, sit_down
from tests.helpers.game_records import points, record

FINISHED = record(events=[points(Asha=0, Ben=5, Chen=9), {"type": "end"}])
# Two pages' worth of a live list, the second with a new line on top.
REFRESH = """async ([live, before, after]) => {
  if (!after) return (document.querySelector("main").innerHTML = before);
  const page = `<body data-revision="1000000">${after}</body>`;
  (await import(live)).showPage(new DOMParser().parseFromString(page, "text/html"));
}"""


def test_a_game_saved_elsewhere_leaves_a_menu_open(page, server):
    league, _ = sit_down(page, server, FINISHED)
    server.session(league, FINISHED | {"rules": {"preset": "golf"}})
    page.goto(f"{server.url}/leagues/{league['id']}/standings")
    page.locator("summary", has_text="All games").tap()
    server.session(league, record(["Zed", "Yan"], [points(Zed=0, Yan=5), {"type": "end"}]))
    expect(page.get_by_text("Zed")).to_be_attached()
    expect(page.get_by_role("link", name="Golf")).to_be_visible()


def test_a_confirmation_and_what_is_typed_follow_their_own_line(page, server):
    def lines(*names):
        line = """<details><summary>Undo</summary><form action="/{0}"><input name="why"
            aria-label="Why {0}"><input type="checkbox" aria-label="Sure {0}"></form></details>"""
        return f'<div id="list" data-live>{"".join(map(line.format, names))}</div>'

    sit_down(page, server, record())
    go(page.get_by_role("link", name="Invite"))
    live = page.evaluate("performance.getEntries().find((e) => /live-updates/.test(e.name)).name")
    page.evaluate(REFRESH, [live, lines("old"), None])
    page.get_by_text("Undo").tap()
    page.get_by_label("Sure old").check()
    page.get_by_label("Why old").press_sequentially("twic")
    page.evaluate(REFRESH, [live, None, lines("new", "old")])
    page.keyboard.type("e")
    expect(page.get_by_label("Why old")).to_have_value("twice")
    expect(page.get_by_label("Sure old")).to_be_checked()
    expect(page.get_by_label("Why new")).to_be_hidden()


@pytest.mark.parametrize("role", ["player", "viewer"])
def test_a_games_invite_page_sees_a_league_link_opened(page, new_phone, server, role):
    league, session = sit_down(page, server, record())
    go(page.get_by_role("link", name="Invite"))
    expect(page.get_by_text("Waiting for a phone")).to_be_visible()
    pull_up(new_phone(), league, session, role)
    expect(page.get_by_text("arrived at")).to_be_visible()


def test_a_cut_off_tv_says_so_until_it_has_the_new_link(page, new_phone, server):
    league, _ = sit_down(page, server, record(), "host")
    tv = new_phone()
    tv.goto(league["links"]["viewer"])
    go(tv.get_by_role("link", name="TV"))
    go(page.get_by_role("link", name="Invite"))
    page.get_by_text("Viewer link", exact=True).tap()
    go(page.get_by_text("Replace the viewer link"))
    press(page, "Replace the link")
    expect(tv.get_by_role("alert")).to_contain_text("link no longer works")
    check_page(tv)
    expect(tv.locator("body")).not_to_have_class(re.compile("out-of-touch"))
    tv.context.new_page().goto(page.get_by_label("The viewer link").input_value())
    expect(tv.get_by_role("alert")).to_have_count(0)
