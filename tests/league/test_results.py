"""Stored results follow every change to a game, and can be thrown away."""

from datetime import UTC, date, datetime
from fractions import Fraction

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.engine import replay
from games.engine.league.game_history import Played, night_of
from games.engine.league.sample_games import sample_semester
from games.engine.league.season_standings import SeasonRules, season_table
from games.engine.league.standings import earnings
from games.models import Session
from games.models.game.results import Result
from games.queries.league.results import load_league_results
from games.services.database.league_writes import HOST
from games.services.game.add_events import record_event
from games.services.game.apply_corrections import correct_event, undo_event
from games.services.game.results import rebuild_results
from games.services.game.sessions import discard_session, start_session
from games.services.game.settings import rate_session, redate_session
from games.services.league.leagues import name_league
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import points
from tests.league.play_games import END, order, play, rows, season_of


def test_the_stored_table_is_the_one_that_the_engine_makes_from_the_records(league):
    records = list(sample_semester(3, date(2026, 3, 31), UTC, weeks=2))
    for record in reversed(records):
        start_session(league, record, HOST)
    history = [
        Played("", one.rules.preset, "", night_of(one.started, UTC), earnings(replay(one)))
        for one in records
    ]
    expected = season_table(history, SeasonRules())
    assert list(rows(league).values()) == expected

    Result.objects.update(place=1, hands=0)
    call_command("rebuild_results")
    assert list(rows(league).values()) == expected


def test_rebuilding_leaves_other_leagues_alone(league):
    other = play(LeagueFactory(), "Dev Eli").league
    rebuild_results(league)
    assert order(other) == "Dev Eli"


def test_a_game_counts_from_its_finish_until_that_is_undone(league):
    session = SessionFactory(league=league, events=[points(Asha=5, Ben=0, Chen=9)])
    assert order(league) == ""
    session = record_event(session, END, HOST)
    assert [row.points for row in rows(league).values()] == [10, 5, 0]
    undo_event(session, session.log.versions[-1].id, HOST)
    assert order(league) == ""


def test_a_correction_reaches_places_ratings_and_seasons(league):
    session, spring = play(league, "Asha Ben"), season_of(league)
    before = rows(league, spring)
    correct_event(session, session.log.versions[0].id, points(Asha=20, Ben=10), HOST)
    after = rows(league, spring)
    assert list(after) == ["Ben", "Asha"]
    assert after["Ben"].rating == before["Asha"].rating > before["Ben"].rating


def test_discarded_unrated_and_bot_games_do_not_count(league):
    session = play(league, "Asha Ben")
    discard_session(session, HOST)
    assert order(league) == ""
    discard_session(session, HOST, discarded=False)
    assert order(league) == "Asha Ben"
    rate_session(session, False, HOST)
    assert order(league) == ""
    Session.objects.update(with_bots=True, rated=True)
    rebuild_results(league)
    assert order(league) == ""
    assert len(load_league_results(league).finished) == 1


def test_ratings_follow_the_order_of_starting_when_a_game_is_back_dated(league):
    play(league, "Asha Ben", day=2)
    late = play(league, "Ben Asha", day=3)
    rated = rows(league)
    assert rated["Ben"].rating > rated["Asha"].rating
    redate_session(late, datetime(2026, 3, 1, 21, tzinfo=UTC), HOST)
    assert rows(league)["Asha"].rating == rated["Ben"].rating


def test_games_that_started_together_go_in_the_order_entered(league):
    entered = [play(league, "Asha Ben").pk for _ in range(8)]
    rebuild_results(league)
    assert [played.id for played in load_league_results(league).history] == entered


def test_the_time_zone_decides_a_games_night(league):
    play(league, "Asha Ben", day=2, time="04:59")
    first_night = season_of(league, first=1, last=1)
    assert order(league, first_night) == "Asha Ben"
    name_league(league, "Maple Hall", "Asia/Kolkata")
    assert order(league, first_night) == ""


def test_league_points_stay_exact(league):
    for _ in range(3):
        play(league, "Asha Ben Chen Dev")
    assert rows(league)["Chen"].points == 10
    assert rows(league)["Chen"].score == Fraction(35, 8)


def test_what_was_rolled_back_is_not_remembered(league):
    def preview():
        play(league, "Eli Dev")
        assert order(league) == "Eli Dev"
        raise InterruptedError

    with pytest.raises(InterruptedError), transaction.atomic():
        preview()
    assert order(league) == ""
    play(league, "Asha Ben")
    assert order(league) == "Asha Ben"


def test_a_hand_in_an_unfinished_game_costs_the_standings_nothing(league):
    session, league_results = SessionFactory(league=league), load_league_results(league)
    with CaptureQueriesContext(connection) as asked:
        record_event(session, points(Asha=0, Ben=1, Chen=2), HOST)
    assert not [query for query in asked if "games_result" in query["sql"]]
    assert load_league_results(league) is league_results
