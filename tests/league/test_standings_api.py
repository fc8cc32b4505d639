import pytest

from games.models import Role
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import hand
from tests.league.play_games import END, play, season_of


@pytest.fixture
def ask(league, client):
    headers = {"Authorization": f"Bearer {league.links.get(role=Role.VIEWER).key}"}
    return lambda **query: client.get(
        f"/api/v1/leagues/{league.pk}/standings", query, headers=headers
    )


def places(answer):
    return [(row["player"], row["place"]) for row in answer.json()["rows"]]


def test_a_row_has_every_figure(league, ask):
    assert ask().json() == {"rows": []}
    hands = [hand("Asha", Asha=5, Ben=3, Chen=9), hand("Ben", Asha=7, Ben=2, Chen=9), END]
    SessionFactory(league=league, events=hands)
    ben, chen, asha = ask().json()["rows"]
    assert ben.pop("rating") > chen["rating"] > asha["rating"]
    assert ben == {
        "player": "Ben",
        "place": 1,
        "score": pytest.approx(35 / 6),
        "points": 10,
        "games": 1,
        "wins": 1,
        "hands": 2,
        "hands_won": 2,
        "false_calls": 0,
    }
    assert (asha["false_calls"], asha["points"]) == (1, 0)


def test_a_game_and_a_season_narrow_the_table(league, ask):
    play(league, "Asha Ben", day=1)
    play(league, "Chen Asha", day=20, preset="golf")
    play(league, "Chen Ben", day=21, preset="golf")
    late = season_of(league, "Late March", first=15, minimum_games=2)
    assert places(ask(game="temperature")) == [("Asha", 1), ("Ben", 2)]
    assert places(ask(season=late.pk)) == [("Chen", 1), ("Asha", None), ("Ben", None)]
    assert ask(season="Late March").json() == ask(season=late.pk).json()
    assert places(ask(season=late.pk, game="temperature")) == []
    assert ask(season="", game="").json() == ask().json()


def test_an_unknown_game_or_season_is_refused(ask):
    elsewhere = season_of(LeagueFactory())
    assert (ask(game="chess").status_code, ask(game="chess").json()["code"]) == (422, "bad_rules")
    assert ask(season=elsewhere.pk).json()["code"] == "not_found"
    assert ask(season="\x00").status_code == 404
