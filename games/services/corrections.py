"""Correcting the past. A change is planned first, so that a page can show it before it is made."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Max
from django.utils import timezone

from games import engine
from games.engine import amending
from games.engine.checking import event_label
from games.models import Event, Penalty, Session
from games.models.log import Place, Version, load_versions
from games.services.errors import Conflict, NotFound
from games.services.events import EventData
from games.services.rows import Draft, seat_joiners, store_events
from games.services.sessions import change_session
from games.services.writing import HOST, Stamp, validate


@dataclass(frozen=True)
class Amendment:
    """Versions to take out of a session, and events to put in."""

    session: Session
    removed: Sequence[Version]
    added: Sequence[Draft] = ()

    @cached_property
    def _events(self) -> list[tuple[Place, engine.Event]]:
        gone = {version.id for version in self.removed}
        kept = [(v.place, v.event) for v in self.session.log.versions if v.id not in gone]
        return sorted([*kept, *(draft[:2] for draft in self.added)], key=lambda pair: pair[0])

    @cached_property
    def sheet(self) -> engine.Sheet:
        """The sheet afterwards. Refuses if any later event would fail its check."""
        record = replace(self.session.record(), events=tuple(event for _, event in self._events))
        engine.check_record(record)
        return engine.replay(record)

    @property
    def difference(self) -> amending.Difference:
        return amending.compare(self.session.sheet(), self.sheet)

    @property
    def brought_back(self) -> dict[str, Place]:
        """Those who were out, would now be in, and have missed hands since; and from where."""
        log, found = self.session.log, {}
        for name, index in amending.went_out_at(log.sheet).items():
            place = log.versions[index].place
            start = sum(other <= place for other, _ in self._events)
            if amending.misses_hands(name, self.sheet, start):
                found[name] = place
        return found

    @property
    def rewrites_history(self) -> bool:
        """Whether it changes who is out or who won, other than by undoing or redoing the latest."""
        last = self.session.log.versions[-1:]
        undoes_latest = not self.added and tuple(self.removed) == last
        redoes_latest = not self.removed and all(v.place < self.added[0].place for v in last)
        if undoes_latest or redoes_latest:
            return False
        return self.difference.serious or bool(self.brought_back)

    def keeping_out(self, names: Collection[str]) -> "Amendment":
        """The same, with those named recorded as leaving where they had gone out."""
        leaving = {name: place for name, place in self.brought_back.items() if name in names}
        if not leaving:
            return self
        slot = self.session.events.aggregate(last=Max("slot"))["last"]
        follows = self.removed[0].id if self.removed else None
        leaves = [
            Draft((position, slot + number), engine.Leave(name), follows=follows)
            for number, (name, (position, _)) in enumerate(leaving.items(), start=1)
        ]
        return replace(self, added=[*self.added, *leaves])


Plan = Callable[[Session], Amendment]


def plan_correction(session: Session, event_id: int, data: EventData) -> Amendment:
    log, index = session.log, _live_index(session, event_id)
    try:
        event = engine.read_event(data, engine.table_at(log.record, index))
    except engine.Refusal as refusal:
        hands = sum(earlier.type == "hand" for earlier in log.record.events[:index])
        raise refusal.at(index, event_label(log.record.events[index].type, hands)) from None
    old = log.versions[index]
    return Amendment(session, [old], [Draft(old.place, event, replaces=old.id)])


def plan_undo(session: Session, event_id: int) -> Amendment:
    return Amendment(session, [session.log.versions[_live_index(session, event_id)]])


def plan_restore(session: Session, event_id: int) -> Amendment:
    """Bring back an undone or replaced version, in place of whatever stands there now."""
    old = load_versions(session).get(event_id)
    if old is None:
        raise NotFound("This game has no such entry.")
    live = session.log.versions
    standing = [version for version in live if version.place == old.place]
    if standing and standing[0].event == old.event:
        raise Conflict("That entry is already back.")
    followers = set(session.events.filter(follows=event_id).values_list("pk", flat=True))
    removed = [*standing, *(version for version in live if version.id in followers)]
    replaces = standing[0].id if standing else old.id
    return Amendment(session, removed, [Draft(old.place, old.event, replaces)])


def plan_swap(session: Session, one: str, other: str, first_hand: int) -> Amendment:
    """Give two players each other's scores, from a hand on."""
    log = session.log
    earlier = log.hands[: first_hand - 1]
    start = log.index_at(earlier[-1].place) + 1 if earlier else 0
    swapped = amending.swap_columns(log.record.events, one, other, start)
    if not swapped:
        raise engine.BadRecord("Swapping those two columns would change nothing.")
    removed = [log.versions[index] for index in swapped]
    added = [
        Draft(old.place, new, old.id) for old, new in zip(removed, swapped.values(), strict=True)
    ]
    return Amendment(session, removed, added)


def amend_session(
    session: Session, plan: Plan, stamp: Stamp = HOST, asked: tuple[object, ...] = ()
) -> Session:
    """Make the plan under the lock, and carry it out. `asked` tells one request from another."""
    return change_session(session, stamp, asked, lambda current: _apply(plan(current), stamp))


def correct_event(session: Session, event_id: int, data: EventData, stamp: Stamp = HOST) -> Session:
    asked = ("correct", event_id, data)
    return amend_session(session, lambda now: plan_correction(now, event_id, data), stamp, asked)


def undo_event(session: Session, event_id: int, stamp: Stamp = HOST) -> Session:
    return amend_session(session, lambda now: plan_undo(now, event_id), stamp, ("undo", event_id))


def _apply(amendment: Amendment, stamp: Stamp) -> None:
    session = amendment.session
    amendment.sheet  # noqa: B018 (refuses before anything is written)
    removed = {version.id for version in amendment.removed}
    replaced = removed & {draft.replaces for draft in amendment.added}
    session.events.filter(pk__in=replaced).update(state=Event.State.REPLACED)
    session.events.filter(pk__in=removed - replaced).update(
        state=Event.State.UNDONE, undone=timezone.now(), undone_by=stamp.device
    )
    Penalty.objects.filter(hand__in=removed).delete()
    store_events(session, *seat_joiners(session, amendment.added), stamp.device)
    del session.log
    validate(session)


def _live_index(session: Session, event_id: int) -> int:
    index = session.log.index_of(event_id)
    if index is not None:
        return index
    state = session.events.filter(pk=event_id).values_list("state", flat=True).first()
    if state is None:
        raise NotFound("This game has no such entry.")
    done = "undone" if state == Event.State.UNDONE else "corrected"
    raise Conflict(f"That entry has already been {done}. Look at the sheet again.")
