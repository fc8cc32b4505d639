import json

from tests.browser.helpers.table_page import expect_totals, press, sit_down
from tests.helpers.game_records import record
from tests.promises.test_stored import RELEASE


def test_entries_left_on_a_phone_by_the_first_release_arrive(page, server):
    _, session = sit_down(page, server, record(peek_points=1))
    for name, stored in json.loads((RELEASE / "phone.json").read_text("utf-8")).items():
        name = name.replace("GAME", session["id"])
        page.evaluate(
            "([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(stored)]
        )
    page.reload()
    expect_totals(page, Asha=30, Ben=11, Chen=50)
    # A third hand was half entered.
    press(page, 7, "Save hand")
    expect_totals(page, Asha=30, Ben=16, Chen=57)
