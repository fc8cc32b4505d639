"""Deleting a league: hidden at once, and then purged a batch at a time."""

import pytest
from django.apps import apps
from django.db import connection

from games.models import Entry, League, Role
from games.services.database import batched_delete, short_transactions
from games.services.database.league_writes import HOST, league_transaction
from games.services.errors import NotFound
from games.services.game.apply_corrections import correct_event
from games.services.game.sessions import discard_session
from games.services.jobs.hidden_leagues import hidden_leagues, hide_league
from games.services.jobs.lock import job_lock
from games.services.league.leagues import delete_league
from tests.helpers.archives import write_archive
from tests.helpers.factories import SessionFactory
from tests.helpers.full_league import Furnished
from tests.helpers.game_records import points

pytestmark = pytest.mark.django_db


def row_counts():
    models = apps.get_app_config("games").get_models(include_auto_created=True)
    return {model.__name__: model._base_manager.count() for model in models} | {"Device": None}


def test_a_commit_may_follow_any_statement_and_other_leagues_lose_nothing(monkeypatch):
    other = Furnished("Elsewhere").league
    counts, archive = row_counts(), write_archive(other)
    league = Furnished("Here").league
    batches = []

    def checked_batch():
        batches.append(connection.check_constraints())
        return short_transactions.one_batch()

    monkeypatch.setattr(short_transactions, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(batched_delete, "one_batch", checked_batch)
    delete_league(league)
    assert len(batches) > 20
    assert row_counts() == counts
    assert write_archive(other) == archive


def test_a_hand_corrected_many_times_is_purged():
    game = SessionFactory(events=[points(Asha=0, Ben=1, Chen=2)])
    for total in range(5):
        game = correct_event(game, game.log.versions[0].id, points(Asha=total, Ben=0, Chen=9), HOST)
    delete_league(game.league)
    assert not Entry.objects.exists()


def test_a_hidden_league_is_out_of_reach_until_the_next_job_purges_it(visitor):
    game = SessionFactory()
    league, host = game.league, visitor(game.league, Role.HOST)
    with league_transaction(league):
        hide_league(league)
    assert not League.objects.exists()
    for thing in (league, game):
        assert host.get(thing.get_absolute_url()).status_code == 404
    assert league.name not in host.get("/").text
    with pytest.raises(NotFound, match="deleted"):
        discard_session(game, HOST)
    assert hidden_leagues() == [league.pk]
    with job_lock():
        assert not League.with_hidden.exists()
