import pytest

from games.services.database.league_writes import HOST
from games.services.game.settings import rate_session
from tests.helpers.factories import SessionFactory
from tests.helpers.game_records import points
from tests.helpers.table_page import words
from tests.league.play_games import END, play, season_of, url


def play_in_2062(league):
    events = [points(Zed=0, Yan=9), END]
    SessionFactory(league=league, players=["Zed", "Yan"], events=events, started="2062-03-01T21:00")


def test_the_copy_for_the_group_chat_has_the_whole_night(league, host):
    play(league, "Early Ben", day=1)
    for game in range(10):
        play(league, f"Winner{game} Ben", day=2, time=f"21:0{game}")
    page = words(host.get(url("league", league)))
    assert all(f"Winner{game} won" in page for game in range(10))
    assert "Early won" not in page


def test_an_uncounted_game_is_marked(league, host):
    play(league, "Asha Ben")
    rate_session(play(league, "Chen Ben"), False, HOST)
    tonight, tv = (words(host.get(url(route, league))) for route in ("league", "league-tv"))
    assert tonight.count("Not counted") == tv.count("Not counted") == 1
    assert "Chen won Temperature (not counted):" in tonight
    assert "Asha won Temperature:" in tonight


@pytest.mark.parametrize("route", ["league", "league-tv"])
def test_a_game_dated_in_the_future_is_not_the_latest_night(league, host, route):
    real = play(league, "Asha Ben")
    play_in_2062(league)
    results = host.get(url(route, league)).context["results"]
    assert [result.played.id for result in results] == [real.pk]


def test_a_game_dated_in_the_future_does_not_choose_the_season(league, host):
    spring = season_of(league)
    play(league, "Asha Ben")
    play_in_2062(league)
    assert host.get(url("league", league)).context["board"].season == spring


def test_a_game_dated_in_the_future_does_not_freeze_the_arrows(league, host):
    play(league, "Asha Ben", day=1)
    for time in ("21:00", "22:00", "23:00"):
        play(league, "Ben Asha", day=2, time=time)
    play_in_2062(league)
    lines = host.get(url("league", league)).context["lines"]
    assert {line.player.name: line.movement for line in lines}["Ben"] == "▲2"
