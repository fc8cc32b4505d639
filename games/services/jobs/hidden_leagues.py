"""Hidden leagues: where a job builds what nobody may see yet, and leaves what is to be purged.

No link leads to one, `League.objects` leaves them out and writes refuse them. So no other
query needs to know of work that is half done.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from games.models import Grant, League, Seat, Session
from games.services.database.batched_delete import purge
from games.services.database.league_writes import atomically
from games.services.database.require_transaction import require_lock, require_transaction
from games.services.database.revisions import standings_changed
from games.services.errors import Conflict


@contextmanager
def hidden_league(league: League | None = None) -> Iterator[League]:
    """Store a league, hidden, to build in. Unless the block shows it, it is then purged.

    Use it under `job_lock`, or wholly inside one transaction.
    """
    league = league or League()
    league.hidden = True
    with atomically():
        league.save(force_insert=True)
    yield league
    # Otherwise a rollback, or the clean-up when `job_lock` is released, removes it.
    if league.hidden and connection.in_atomic_block:
        purge(League, [league.pk])


def show_league(league: League) -> None:
    """Part of the job's last transaction, along with making the league's links."""
    stored = League.with_hidden.filter(pk=league.pk)
    if not stored.filter(hidden=True).exists():
        raise Conflict("The database was replaced meanwhile.")
    standings_changed(league)
    stored.update(hidden=False)
    league.refresh_from_db(fields=["hidden", "edition"])


def hide_league(league: League) -> None:
    """Delete its links, which ends its open streams, and leave it to be purged."""
    require_lock(league.pk)
    League.objects.filter(pk=league.pk).update(hidden=True)
    Grant.objects.filter(link__league=league).delete()
    # Django would first read each one, and every game may have a link for its guests.
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM games_link WHERE league_id = %s", [league.pk])


def move_games(games: QuerySet[Session], to: League) -> int:
    """Move games into or out of a hidden league. Their players must have namesakes there."""
    require_transaction()
    namesake = """(
        SELECT theirs.id FROM games_player ours JOIN games_player theirs USING (folded)
        WHERE ours.id = games_seat.player_id AND theirs.league_id = %s
    )"""
    Seat.objects.filter(session__in=games).update(player=RawSQL(namesake, [to.pk]))
    return games.update(league=to)


def hidden_leagues() -> list[str]:
    return list(League.with_hidden.filter(hidden=True).values_list("pk", flat=True))
