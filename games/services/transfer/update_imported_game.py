"""Correcting a whole game to what a file now has, and taking that back."""

from collections.abc import Sequence
from itertools import count, takewhile

from games import engine
from games.engine.scoring.events import players_in
from games.models import Session
from games.queries.game.event_log import Version, load_versions
from games.services.game.event_rows import Draft
from games.services.game.plan_corrections import Correction

# These only mark where play stops, so they are added and removed without moving other events.
_STOPS = (engine.Leave, engine.End)
# A fraction of a slot, small enough for every player to join, or to leave, between two events.
_NUDGE = 1 / 256


def plan_rewrite(session: Session, events: Sequence[engine.Event]) -> Correction:
    """Make these the game's events, leaving alone those that it has. Newcomers start with it."""
    old = session.log.versions
    in_place, stops = _in_place(old, events), _stops(old)
    at_the_end = ((position, 0) for position in count(session.last_position() + 1))
    first = in_place[0].place if in_place else next(at_the_end)
    added = [
        Draft((first[0], first[1] - 1 / 4 + number * _NUDGE), engine.Join(name))
        for number, name in enumerate(_newcomers(session, events))
    ]
    kept: set[int] = set()
    before, last = 0, added[-1].place if added else (first[0], first[1] - 1 / 4)
    for event in events:
        if isinstance(event, _STOPS):
            standing = stops.get((before, event)) if before <= len(in_place) else None
            standing = standing if standing and standing.place > last else None
        else:
            standing = in_place[before] if before < len(in_place) else None
            before += 1
        if standing:
            last = standing.place
        else:
            last = (last[0], last[1] + _NUDGE) if before < len(in_place) else next(at_the_end)
        if standing and standing.event == event:
            kept.add(standing.id)
        else:
            added.append(Draft(last, event, standing.id if standing else None))
    return Correction(session, [version for version in old if version.id not in kept], added)


def indexes_of(correction: Correction) -> tuple[list[int], list[int]]:
    """The versions that it will take out and put in, by index in the history, as in an archive."""
    history = list(correction.session.events.order_by("pk").values_list("pk", flat=True))
    gone = {version.id for version in correction.removed}
    removed = [index for index, id in enumerate(history) if id in gone]
    return removed, list(range(len(history), len(history) + len(correction.added)))


def plan_undoing(session: Session, removed: list[int], added: list[int]) -> Correction:
    """Take a rewrite back. Any correction made since to what it put in goes with it."""
    history = [version for _, version in sorted(load_versions(session).items())]
    places = {history[index].place for index in (*removed, *added)}
    standing = {it.place: it for it in session.log.versions if it.place in places}
    back = [
        Draft(old.place, old.event, standing.get(old.place, old).id, cause=old.cause)
        for old in map(history.__getitem__, removed)
    ]
    return Correction(session, list(standing.values()), back, taking_back=True)


def _in_place(old: Sequence[Version], events: Sequence[engine.Event]) -> list[Version]:
    """The leading versions whose types match the new events' one for one, ignoring `_STOPS`."""
    olds = (version for version in old if not isinstance(version.event, _STOPS))
    news = (event for event in events if not isinstance(event, _STOPS))
    pairs = zip(olds, news, strict=False)
    return [version for version, _ in takewhile(lambda it: it[0].event.type == it[1].type, pairs)]


def _newcomers(session: Session, events: Sequence[engine.Event]) -> list[str]:
    joining = {event.player for event in events if isinstance(event, engine.Join)}
    named = dict.fromkeys(name for event in events for name in players_in(event))
    return [name for name in named if name not in {*session.record().players, *joining}]


def _stops(versions: Sequence[Version]) -> dict[tuple[int, engine.Event], Version]:
    """Each leave or end, by how many other events come before it and what it says."""
    stops: dict[tuple[int, engine.Event], Version] = {}
    before = 0
    for version in versions:
        if isinstance(version.event, _STOPS):
            stops[before, version.event] = version
        else:
            before += 1
    return stops
