"""A game that ended on a paper result, downloaded and read back."""

import pytest

from games.engine import read_rules
from games.engine.league.standings import earnings
from games.models import Role
from games.transfer.importing.plan import plan_import
from games.transfer.importing.prepare_records import Choices, prepare
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import hand
from tests.transfer.import_page import Host
from tests.transfer.read_file import games_in

pytestmark = pytest.mark.django_db
WON = hand("Asha", Asha=3, Ben=20, Chen=12)
LEAVE = {"type": "leave", "player": "Asha"}


def paper(**totals):
    return {"type": "paper", "totals": totals, "hands": 8}


GAMES = {
    "all on paper": [paper(Asha=30, Ben=12, Chen=40)],
    "hands before and after": [WON, WON, paper(Asha=30, Ben=42, Chen=25), WON],
    "a leaver on the lowest total": [WON, LEAVE, paper(Asha=4, Ben=22, Chen=40)],
    "a substitute": [
        {"type": "join", "player": "Dev"},
        LEAVE,
        paper(Asha=0, Ben=22, Chen=40, Dev=9),
    ],
}


def result(session):
    return {line.player: (line.place, line.total) for line in earnings(session.sheet())}


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("game", GAMES)
def test_it_reads_back_to_the_same_places_and_is_not_imported_again(visitor, game, kind):
    session, elsewhere = SessionFactory(events=GAMES[game]), LeagueFactory()
    viewer = visitor(session.league, Role.VIEWER)
    content = viewer.get(f"{session.get_absolute_url()}/export?as={kind}").content
    Host(elsewhere, visitor(elsewhere, Role.HOST)).bring_in(content)
    assert result(elsewhere.sessions.get()) == result(session)
    league = session.league
    again = prepare(league, games_in(content), Choices(read_rules("points"), league.tonight))
    assert plan_import(league, [again]).to_store() == ([], [])
