"""A forgotten role, a forgotten transaction and a change to a cached object all fail."""

import inspect
import pkgutil
from importlib import import_module

import pytest

from games import services
from games.models import League, Role
from games.queries.game.event_log_cache import cached_log
from games.queries.league.results import load_league_results
from games.services.database.league_writes import HOST, Actor, league_transaction, snapshot
from games.services.database.require_transaction import OutsideTransaction
from games.services.game.add_events import record_event
from games.services.game.results import store_session
from games.services.game.sessions import fresh_session
from games.services.league.leagues import enrol_players
from tests.helpers.committing import refuse_stray_writes
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import hand

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    started = SessionFactory(players=["Asha", "Ben"], preset="golf")
    return record_event(started, hand("Asha", Asha=1, Ben=5), HOST)


def test_no_service_has_a_default_for_who_is_asking():
    names = [it.name for it in pkgutil.walk_packages(services.__path__, "games.services.")]
    functions = {
        function
        for name in names
        for _, function in inspect.getmembers(import_module(name), inspect.isfunction)
    }
    asked = [
        argument
        for function in (*functions, Actor)
        for argument in inspect.signature(function).parameters.values()
        if argument.annotation in (Actor, Role)
    ]
    assert len(asked) > 30
    assert [argument for argument in asked if argument.default is not argument.empty] == []


def test_a_write_outside_its_transaction_fails(game):
    with pytest.raises(OutsideTransaction):
        store_session(game)
    with pytest.raises(OutsideTransaction), snapshot():
        enrol_players(game.league, ["Chen"])
    with pytest.raises(OutsideTransaction), league_transaction(LeagueFactory()):
        enrol_players(game.league, ["Chen"])
    assert game.league.players.count() == 2


def test_the_tests_refuse_any_stray_write_by_a_page(game):
    page = refuse_stray_writes(lambda request: League.objects.update(name="Elm"))
    with pytest.raises(OutsideTransaction):
        page(None)


def test_the_tests_run_with_the_log_cache_on(game, django_assert_num_queries):
    again = fresh_session(game.league, game.pk)
    with django_assert_num_queries(0):
        assert cached_log(again) is game.log


def test_a_cached_log_cannot_be_changed(game):
    log, step = game.log, game.sheet().steps[0]
    shared = [log.seats, log.record.rules.values, step.event.shown, step.points, step.totals]
    for mapping in (*shared, step.dropped, step.result.points, step.result.values):
        with pytest.raises(TypeError, match="shared"):
            mapping["Asha"] = 0
    with pytest.raises(AttributeError, match="cached"):
        log.seats["Asha"].number = 9
    with pytest.raises(AttributeError, match="cached"):
        log.seats["Asha"].player.bot = True


def test_cached_results_cannot_be_changed(game):
    record_event(game, {"type": "end"}, HOST)
    game.league.seasons.create(name="Spring", first="2026-03-01", last="2026-05-31")
    results = load_league_results(game.league)
    for row in (results.players["Asha"], results.seasons[0]):
        with pytest.raises(AttributeError, match="cached"):
            row.name = "Other"
