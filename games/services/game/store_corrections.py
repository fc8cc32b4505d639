"""Changes to what is stored of a game: planned with no lock held, and then stored in bulk."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from django.utils import timezone

from games.batches import IDS_AT_ONCE, batches
from games.models import Device, Event, Penalty
from games.queries.game.event_log import Log, Place, Version
from games.services.game.event_rows import EventRows, Past, insert_events, make_room, seat_joiners
from games.services.limits import require_room_was_left

if TYPE_CHECKING:
    from games.services.game.corrections import Amendment


def store_amendments(amendments: Sequence["Amendment"], device: Device | None) -> None:
    """Store amendments that are `final`, and give each session its new log, to be saved."""
    _take_out(amendments, device)
    past, rows, laid = Past(timezone.now(), device.pk if device else None), [], []
    for amendment in amendments:
        session = amendment.session
        moved = make_room(session, amendment.added)
        drafts = [draft._replace(place=moved(draft.place)) for draft in amendment.added]
        seats, drafts = seat_joiners(session, drafts)
        results = {id(step.event): step.result for step in amendment.sheet.hands}
        rows += [EventRows(session, seats, it, past, results.get(id(it.event))) for it in drafts]
        laid.append((amendment, moved, seats))
    if added := insert_events(rows):
        taking_back = all(amendment.taking_back for amendment in amendments)
        require_room_was_left(amendments[0].session.league, added[-1].id, taking_back)
    stored = iter(added)
    for amendment, moved, seats in laid:
        versions = [*_kept(amendment, moved), *(next(stored) for _ in amendment.added)]
        versions.sort(key=lambda version: version.place)
        record = replace(amendment.record, events=tuple(version.event for version in versions))
        amendment.session.log = log = Log(record, tuple(versions), seats)
        # Unless a newcomer has taken the league's spelling.
        if record == amendment.record:
            vars(log)["sheet"] = amendment.sheet


def _take_out(amendments: Sequence["Amendment"], device: Device | None) -> None:
    removed = {version.id for it in amendments for version in it.removed}
    replaced = removed & {draft.replaces for it in amendments for draft in it.added}
    undone = {"state": Event.State.UNDONE, "undone": timezone.now(), "undone_by": device}
    for ids, columns in ((replaced, {"state": Event.State.REPLACED}), (removed - replaced, undone)):
        for some in batches(ids, IDS_AT_ONCE):
            Event.objects.filter(pk__in=some).update(**columns)
            Penalty.objects.filter(hand__in=some).delete()


def _kept(amendment: "Amendment", moved: Callable[[Place], Place]) -> list[Version]:
    gone = {version.id for version in amendment.removed}
    versions = amendment.session.log.versions
    return [it._replace(place=moved(it.place)) for it in versions if it.id not in gone]
