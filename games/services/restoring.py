"""The transactions round an archive, and storing what one holds inside `restoring_league`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from django.db import IntegrityError
from django.db.models import Model

from games import engine
from games.engine.old_paper import find_old_paper
from games.models import Event, League, Link, Penalty, Role, Seat, Session
from games.services.errors import Conflict
from games.services.leagues import time_zones
from games.services.results import standings_changed, store_session
from games.services.rows import Draft, store_events
from games.services.writing import atomically, validate, writing

_Row = TypeVar("_Row", bound=Model)
_HISTORY = (
    *("position", "slot", "state", "replaces", "follows", "cause"),
    *("created", "device", "undone", "undone_by"),
)


class Happened(NamedTuple):
    """One version of an event, with an unsaved row that has its place, state and times.

    `replaces` and `follows` are indexes among its game's versions.
    """

    event: engine.Event
    row: Event
    replaces: int | None
    follows: int | None


@contextmanager
def league_held_still(league: League) -> Iterator[League]:
    """The league as it is now. Its writers wait, so that many queries see one state."""
    with atomically():
        yield League.objects.select_for_update().get(pk=league.pk)


@contextmanager
def restoring_league(league: League) -> Iterator[None]:
    """Store a league under fresh links, and keep it only if the block ends well."""
    if league.timezone not in time_zones():
        raise engine.BadRecord("The archive's time zone is not one that this machine knows.")
    try:
        with atomically():
            if there := League.objects.filter(pk=league.pk).first():
                raise Conflict(f"This league is already here, as {there}, so nothing was added.")
            store_rows([league])
            store_rows(Link(league=league, role=role) for role in Role)
            with writing(league):
                yield
                standings_changed(league)
    except IntegrityError:
        raise engine.BadRecord(
            "The archive has something twice, or has a game that is already here."
        ) from None


def store_rows(rows: Iterable[_Row]) -> list[_Row]:
    """Check and store new rows of one model."""
    rows = list(rows)
    for row in rows:
        validate(row)
        # PostgreSQL cannot store it.
        if any(isinstance(value, str) and "\0" in value for value in vars(row).values()):
            raise engine.BadRecord("Some of the text has a character that cannot be shown.")
    return type(rows[0])._default_manager.bulk_create(rows) if rows else []


def restore_session(session: Session, history: Sequence[Happened]) -> None:
    """Store a session whose log holds its record and seats, with every version of its events."""
    store_rows([session])
    Seat.objects.bulk_create(session.log.seats.values())
    # Events are stored live, and one place cannot hold two. So each waits at a spare place.
    spare = 1 + max((line.row.position for line in history), default=0)
    drafts = [Draft((spare + index, 0), line.event) for index, line in enumerate(history)]
    versions = store_events(session, session.log.seats, drafts, None)
    for version, (event, row, replaces, follows) in zip(versions, history, strict=True):
        row.pk, row.session, row.kind = version.id, session, event.type
        row.replaces_id = None if replaces is None else versions[replaces].id
        row.follows_id = None if follows is None else versions[follows].id
    rows = [line.row for line in history]
    Event.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=_HISTORY
    )
    if gone := [row.pk for row in rows if row.state != Event.State.LIVE]:
        Penalty.objects.filter(hand__in=gone).delete()
    _store_unchanged(session)


def convert_old_paper(session: Session, line: int, hands: int) -> None:
    """Make a paper result that release 1 stored as a hand into an event of its own."""
    log = session.log
    ever = set(session.events.filter(kind="hand").values_list("position", "slot"))
    undone = ever - {version.place for version in log.versions}
    undone_before = [sum(place < version.place for place in undone) for version in log.versions]
    if old := find_old_paper(log.record, line, hands, undone_before):
        gone = [log.versions[index].id for index in (old.hand, *old.others)]
        session.events.filter(pk__in=gone).update(state=Event.State.REPLACED)
        hand = session.events.get(pk=gone[0])
        draft = Draft((hand.position, hand.slot), old.paper)
        [paper] = store_events(session, log.seats, [draft], hand.device)
        session.events.filter(pk=paper.id).update(created=hand.created)
        del session.log
        _store_unchanged(session)


def _store_unchanged(session: Session) -> None:
    changed = session.changed
    store_session(session)
    Session.objects.filter(pk=session.pk).update(changed=changed)
    session.changed = changed
