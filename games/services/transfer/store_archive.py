"""Storing what an archive holds: in a hidden league, in short batches, shown by one last commit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import IntegrityError, connection
from django.db.models import Model

from games import engine
from games.batches import batches
from games.engine.tournament.release_1_paper_results import find_old_paper
from games.models import Event, League, Link, Role, Session
from games.services.database.batched_delete import purge
from games.services.database.league_writes import atomically, validate
from games.services.database.short_transactions import one_batch
from games.services.errors import Conflict
from games.services.game.event_rows import Draft, store_events
from games.services.game.results import store_session
from games.services.jobs.hidden_leagues import hidden_league, hidden_leagues, show_league
from games.services.jobs.lock import job_lock
from games.services.league.leagues import time_zones

_Row = TypeVar("_Row", bound=Model)
_ROWS_AT_ONCE = 1_000
# So few are no more than any save writes, and need no pause.
_FEW_ROWS = 50


@contextmanager
def restoring_league(league: League, on_showing: Callable[[League], None]) -> Iterator[None]:
    """Store a league, hidden. If the block ends well, it is shown, under fresh links."""
    if league.timezone not in time_zones():
        raise engine.BadRecord("The archive's time zone is not one that this machine knows.")
    _check(league)
    try:
        with job_lock():
            if there := League.objects.filter(pk=league.pk).first():
                raise Conflict(f"This league is already here, as {there}, so nothing was added.")
            # It may have been deleted since the lock was taken.
            purge(League, hidden_leagues())
            with hidden_league(league):
                yield
                with one_batch():
                    show_league(league)
                    Link.objects.bulk_create(Link(league=league, role=role) for role in Role)
                    on_showing(league)
    except IntegrityError:
        raise engine.BadRecord(
            "The archive has something twice, or has a game that is already here."
        ) from None


def store_rows(rows: Iterable[_Row]) -> list[_Row]:
    """Check and store new rows of one model."""
    stored = []
    for some in batches(rows, _ROWS_AT_ONCE):
        for row in some:
            _check(row)
        with one_batch() if len(some) > _FEW_ROWS else atomically():
            stored += type(some[0])._default_manager.bulk_create(some)
    return stored


def link_rematches(pairs: Iterable[tuple[str, str | None]]) -> None:
    """Each pair has the ids of a rematch and of the game before it."""
    link = "UPDATE games_session SET rematch_of_id = %s WHERE id = %s"
    for some in batches(pairs, _ROWS_AT_ONCE):
        with one_batch(), connection.cursor() as cursor:
            cursor.executemany(link, [(first, rematch) for rematch, first in some])


def convert_old_paper(session: Session, line: int, hands: int) -> None:
    """Make a paper result that release 1 stored as a hand into an event of its own."""
    log = session.log
    ever = set(session.events.filter(kind="hand").values_list("position", "slot"))
    undone = ever - {version.place for version in log.versions}
    undone_before = [sum(place < version.place for place in undone) for version in log.versions]
    if old := find_old_paper(log.record, line, hands, undone_before):
        gone = [log.versions[index].id for index in (old.hand, *old.others)]
        hand, changed = session.events.get(pk=gone[0]), session.changed
        draft = Draft((hand.position, hand.slot), old.paper)
        with atomically():
            session.events.filter(pk__in=gone).update(state=Event.State.REPLACED)
            [paper] = store_events(session, log.seats, [draft], hand.device)
            session.events.filter(pk=paper.id).update(created=hand.created)
            del session.log
            store_session(session)
            Session.objects.filter(pk=session.pk).update(changed=changed)


def _check(row: Model) -> None:
    validate(row)
    # PostgreSQL cannot store it.
    if any(isinstance(value, str) and "\0" in value for value in vars(row).values()):
        raise engine.BadRecord("Some of the text has a character that cannot be shown.")
