import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from games.engine import read_rules
from games.models import Role
from games.transfer.importing.plan import plan_import
from games.transfer.importing.prepare_records import Choices, prepare
from tests.helpers.factories import SessionFactory
from tests.helpers.game_records import hand, points
from tests.transfer.make_workbooks import parts_of
from tests.transfer.read_file import games_in, notes_on, totals

pytestmark = pytest.mark.django_db
AWKWARD = ["=1+1", "Total", "Date", "7", 'Zoë, "Z"', "'@home", "Player", "-"]
EVERYTHING = [
    hand("Asha", Asha=3, Ben=40, Chen=["K", "2"]),
    {"type": "penalty", "player": "Ben", "points": 10, "reason": "=cmd()"},
    {"type": "join", "player": "Dev"},
    points(Asha=-4, Ben=50, Dev=7),
    {"type": "peek", "player": "Asha"},
    {"type": "leave", "player": "Chen"},
    hand("Dev", Asha=2, Dev=5),
]
GAMES = {
    "everything": {"events": EVERYTHING, "preset": "yaniv", "peek_points": 1},
    "awkward names": {
        "players": AWKWARD,
        "events": [{"type": "hand", "points": {name: n for n, name in enumerate(AWKWARD)}}],
    },
    "never falls": {"events": [points(Asha=n, Ben=2 * n, Chen=5) for n in (1, 2, 3, 4)]},
}


def fetch(client, session, kind):
    answer = client.get(f"{session.get_absolute_url()}/export?as={kind}")
    assert answer["Content-Disposition"].startswith("attachment")
    return answer.content


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("game", GAMES)
def test_an_export_reads_back_to_the_same_totals_and_is_not_imported_again(visitor, game, kind):
    session = SessionFactory(**GAMES[game])
    league, content = session.league, fetch(visitor(session.league, Role.VIEWER), session, kind)
    assert totals(content) == [session.sheet().totals]
    assert notes_on(content) == []
    again = prepare(league, games_in(content), Choices(read_rules("points"), league.tonight))
    assert plan_import(league, [again]).to_store() == ([], [])


def test_a_name_that_looks_like_a_formula_stays_text(visitor):
    events = [*GAMES["awkward names"]["events"], {"type": "end"}]
    session = SessionFactory(players=AWKWARD, events=events)
    client, standings = visitor(session.league, Role.VIEWER), f"/leagues/{session.league_id}/export"
    for content in (
        fetch(client, session, "xlsx"),
        client.get(f"{standings}/standings?as=xlsx").content,
    ):
        assert b"<f>" not in parts_of(content)["xl/worksheets/sheet1.xml"]
        rows = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()
        assert any("=1+1" in row for row in rows)
    for content in (fetch(client, session, "csv"), client.get(f"{standings}/standings").content):
        cells = [c for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for c in row]
        assert "'=1+1" in cells
        assert not any(cell.startswith(("=", "@", "+")) for cell in cells)


def test_the_standings_are_those_of_the_game_asked_for(visitor):
    end = {"type": "end"}
    league = SessionFactory(events=[points(Asha=0, Ben=5, Chen=9), end]).league
    SessionFactory(league=league, preset="golf", events=[points(Asha=9, Ben=0), end])
    client, url = visitor(league, Role.VIEWER), f"/leagues/{league.pk}/export/standings"
    rows = client.get(f"{url}?game=golf").content.decode("utf-8-sig").splitlines()
    assert [row.rpartition(",")[0] for row in rows] == [
        "Place,Player,Score,League points,Games,Wins,Hands,Hands won,False calls",
        "1,Ben,5.8333,10.0,1,1,1,1,0",
        "2,Asha,4.1667,0.0,1,0,1,0,0",
    ]
    assert {client.get(f"{url}?{q}").status_code for q in ("season=9", "game=x", "as=exe")} == {404}
