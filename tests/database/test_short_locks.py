"""Large changes are worked out before the lock is taken, and written in a few statements."""

from functools import partial
from importlib import import_module

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import read_record
from games.models import Entry, Role
from games.models.game.results import Result
from games.queries.game.event_log_cache import clear_log_cache
from games.queries.league.results import load_league_results
from games.services.database.league_writes import HOST
from games.services.game import results, sessions
from games.services.game.add_events import record_event
from games.services.game.apply_corrections import apply_correction
from games.services.game.plan_corrections import plan_swap
from games.services.game.sessions import start_session
from games.services.league.leagues import delete_league
from games.services.league.players import add_players
from games.services.tournament import setup
from games.services.tournament.rounds import publish_round, unseat_round
from games.services.tournament.tables import call_last_hand
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import hand, points, record
from tests.helpers.tournaments import checked_in, draft_next, play, start_next, tonight

pytestmark = pytest.mark.django_db
HANDS = [hand("Asha", Asha=n % 4, Ben=2, Chen=3) for n in range(20)]


@pytest.fixture
def scored_under_lock(monkeypatch):
    """A list of the hands that the engine has scored inside a write."""
    replay, found = import_module("games.engine.scoring.replay"), []
    score, depth = replay.score_hand, len(connection.atomic_blocks)

    def noting(hand, *rest, **named):
        found.extend([hand] * (len(connection.atomic_blocks) > depth))
        return score(hand, *rest, **named)

    monkeypatch.setattr(replay, "score_hand", noting)
    monkeypatch.setattr("games.engine.score_hand", noting)
    return found


@pytest.fixture
def before_the_lock(monkeypatch):
    """`before_the_lock(module, action)` has it done once, as that module next takes the lock."""

    def arrange(module, action):
        league_transaction = module.league_transaction

        def act_first(league):
            monkeypatch.setattr(module, "league_transaction", league_transaction)
            action()
            return league_transaction(league)

        monkeypatch.setattr(module, "league_transaction", act_first)

    return arrange


def writes(action, *arguments):
    with CaptureQueriesContext(connection) as queries:
        action(*arguments)
    return sum(not query["sql"].startswith("SELECT") for query in queries)


def test_a_record_and_a_column_swap_are_scored_before_the_lock(
    visitor, scored_under_lock, monkeypatch
):
    # The test's own transaction never commits, and a log is remembered only once one has.
    monkeypatch.setattr(
        "games.queries.game.event_log_cache.transaction.on_commit", lambda keep: keep()
    )
    game = SessionFactory(events=HANDS, threshold=None)
    clear_log_cache()
    swap = {"one": 2, "other": 3, "first_hand": 1, "reviewed": game.revision}
    assert visitor(game.league, Role.HOST).post(f"/games/{game.pk}/swap", swap).status_code == 302
    assert scored_under_lock == []
    game.refresh_from_db()
    assert game.record().events[-1].shown == {"Asha": 3, "Ben": 3, "Chen": 2}


def test_a_swap_takes_in_a_hand_that_was_saved_while_it_was_planned(before_the_lock):
    game = SessionFactory(events=[points(Asha=1, Ben=2, Chen=3)])
    before_the_lock(sessions, lambda: record_event(game, points(Asha=10, Ben=20, Chen=30), HOST))
    swapped = apply_correction(game, lambda now: plan_swap(now, "Asha", "Ben", 1), HOST)
    assert swapped.sheet().totals == {"Asha": 22, "Ben": 11, "Chen": 33}
    remembered = swapped.log
    swapped.refresh_from_db()
    assert (swapped.log.versions, swapped.record()) == (remembered.versions, remembered.record)


def test_a_record_takes_the_spelling_of_a_player_added_while_it_was_checked(before_the_lock):
    league = LeagueFactory()
    before_the_lock(sessions, lambda: add_players(league, ["ASHA"]))
    game = start_session(league, read_record(record(events=[points(Asha=1, Ben=2, Chen=3)])), HOST)
    assert game.sheet().totals == {"ASHA": 1, "Ben": 2, "Chen": 3}


def test_a_round_of_many_tables_takes_no_more_writes_than_one_of_few():
    def counts(players):
        tournament = checked_in(players, hands=5)
        round_ = draft_next(tournament)
        steps = (publish_round, partial(call_last_hand, actor=HOST), unseat_round)
        return [writes(step, tournament, round_.pk) for step in steps]

    assert counts(48) == counts(8)


def test_the_last_hand_is_the_one_after_a_hand_saved_while_it_was_called(before_the_lock):
    tournament = checked_in(8, hands=5)
    round_ = start_next(tournament)
    before_the_lock(setup, lambda: play(round_.tables.first(), hands=1))
    call_last_hand(tournament, round_.pk, HOST)
    tables = tonight(tournament).current.tables.all()
    assert [table.game.sheet().rules.hands for table in tables] == [2, 1]


def test_rebuilding_keeps_the_results_of_a_game_that_changed_meanwhile(before_the_lock):
    game = SessionFactory(events=[points(Asha=1, Ben=2, Chen=3)])
    before_the_lock(results, lambda: record_event(game, {"type": "end"}, HOST))
    results.rebuild_results(game.league)
    assert Result.objects.count() == len(load_league_results(game.league).table()) == 3


def test_a_league_with_more_hands_than_sqlite_has_variables_is_deleted():
    game = SessionFactory(events=[points(Asha=1, Ben=2, Chen=3)])
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO games_event (session_id, position, slot, kind, state, cause, created)
            WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 33000)
            SELECT session_id, i, slot, kind, state, cause, created FROM games_event, n"""
        )
    delete_league(game.league)
    assert not Entry.objects.exists()
