"""Storing the games from a file, all or none, and taking them out again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from games.engine import Event, Record, limits
from games.engine.names import fold_name
from games.models import League, Seat, Session
from games.models.batches import GAMES_AT_ONCE, batches
from games.models.imports import Import, ImportedChange, ImportedGame, Upload
from games.services.clearing import UPLOADS_LAST
from games.services.errors import Conflict, NotFound
from games.services.people import drop_unused
from games.services.results import standings_changed
from games.services.rewriting import rewrite, undo_rewrite
from games.services.room import require_file_room, require_one_more
from games.services.sessions import start_session
from games.services.writing import Stamp, atomically, writing

Progress = Callable[[int, int], None]
UPLOADS_KEPT = 5


class Incoming(NamedTuple):
    record: Record
    fingerprint: str
    dated: bool = False


class Change(NamedTuple):
    """A stored game of which a file has another version. With no `events`, it stays as it is."""

    session: Session
    fingerprint: str
    events: Sequence[Event] | None


@dataclass(frozen=True)
class Lessons:
    """For next time: each layout's `answers`, and the player for each of the `names`, by digest."""

    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)


def keep_upload(league: League, name: str, content: bytes) -> Upload:
    with atomically():
        Upload.objects.filter(created__lt=timezone.now() - UPLOADS_LAST).delete()
        newest_first = league.uploads.order_by("-created").values_list("pk", flat=True)
        Upload.objects.filter(pk__in=list(newest_first)[UPLOADS_KEPT - 1 :]).delete()
        require_file_room(len(content))
        return league.uploads.create(name=name, content=content)


def drop_upload(upload: Upload) -> None:
    with atomically():
        upload.delete()


def store_import(
    league: League,
    games: Sequence[Incoming],
    stamp: Stamp,
    progress: Progress,
    changes: Sequence[Change] = (),
    lessons: Lessons | None = None,
) -> Import:
    stamp, lessons = replace(stamp, key=""), lessons or Lessons()
    with writing(league):
        require_one_more(league.imports.all(), limits.MAX_IMPORTS, "imports")
        newest = league.players.aggregate(newest=Max("pk", default=0))["newest"]
        source = league.imports.create(answers=lessons.answers)
        rows = []
        for done, (record, fingerprint, dated) in enumerate(games, start=1):
            session = start_session(league, record, stamp)
            rows.append(
                ImportedGame(
                    source=source, session_id=session.pk, fingerprint=fingerprint, dated=dated
                )
            )
            progress(done, len(games))
        ImportedGame.objects.bulk_create(rows)
        for session, fingerprint, events in changes:
            removed, added = rewrite(session, events, stamp) if events else ([], [])
            source.changes.create(
                session=session, fingerprint=fingerprint, removed=removed, added=added
            )
        source.newcomers = list(league.players.filter(pk__gt=newest).values_list("pk", flat=True))
        source.names = _seats_of(league, lessons.names)
        source.save(update_fields=["newcomers", "names"])
    return source


class Undone(NamedTuple):
    games: int
    corrections: int


def undo_import(league: League, import_id: int) -> Undone:
    """Delete an import's games and any player whom only they brought, and undo its corrections."""
    with writing(league):
        source = league.imports.filter(pk=import_id).first()
        if source is None:
            raise NotFound("This league has no such import. It may have been undone already.")
        corrections = _undo_changes(source)
        games = list(league.sessions.filter(imported__source=source).values_list("pk", flat=True))
        # Those who joined one of these games in a later import may have no other.
        later = league.imports.filter(changes__session__imported__source=source)
        newcomers = {player for row in (source, *later) for player in row.newcomers}
        for some in batches(games, GAMES_AT_ONCE):
            Session.objects.filter(pk__in=some).delete()
        source.delete()
        _drop_or_hand_on(league, newcomers)
        standings_changed(league)
    return Undone(len(games), corrections)


def _undo_changes(source: Import) -> int:
    corrections = ImportedChange.objects.made()
    made = corrections.filter(source=source, session__league=source.league)
    if corrections.filter(source__gt=source.pk, session__in=made.values("session")).exists():
        raise Conflict("A later import has changed one of the same games. Undo that one first.")
    for change in made.select_related("session__league"):
        undo_rewrite(change.session, change.removed, change.added)
    return made.count()


def _drop_or_hand_on(league: League, newcomers: set[int]) -> None:
    """Those who are still in other imports' games go with the last of them."""
    ours = league.players.values_list("pk", flat=True)
    drop_unused(newcomers.intersection(ours))
    staying = newcomers.intersection(ours.all())
    for other in league.imports.all() if staying else ():
        seated = Seat.objects.filter(session__imported__source=other).values_list(
            "player", flat=True
        )
        other.newcomers = sorted(staying.intersection(seated).union(other.newcomers))
        other.save(update_fields=["newcomers"])


def _seats_of(league: League, names: Mapping[str, str]) -> dict[str, tuple[str, int]]:
    """A seat stays its player's through renames, merges and removals, with no name kept here."""
    latest = league.players.annotate(seat=Max("seats")).values_list("folded", "seat")
    seat_ids = {folded: seat for folded, seat in latest if seat}
    wanted = {key: seat_ids.get(fold_name(name)) for key, name in names.items()}
    seats = Seat.objects.in_bulk(list(filter(None, wanted.values())))
    return {key: (seats[id].session_id, seats[id].number) for key, id in wanted.items() if id}
