"""Correcting the past: what a change to a record would change on its sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.engine.events import (
    Event,
    Join,
    Leave,
    Peek,
    Penalty,
    PointsHand,
    Record,
    Reseat,
    ShownHand,
    players_in,
)
from games.engine.sheet import Sheet, SheetPlayer


@dataclass(frozen=True, slots=True)
class Change:
    """One player's line before and after. None means that they are not on that sheet."""

    name: str
    before: SheetPlayer | None
    after: SheetPlayer | None


@dataclass(frozen=True, slots=True)
class Difference:
    changes: tuple[Change, ...]
    winners_before: tuple[str, ...]
    winners_after: tuple[str, ...]

    @property
    def serious(self) -> bool:
        """Whether it changes who is out, or who won."""
        return self.winners_before != self.winners_after or any(
            _is_out(change.before) != _is_out(change.after) for change in self.changes
        )


def compare(before: Sheet, after: Sheet) -> Difference:
    names = dict.fromkeys([*before.totals, *after.totals])
    lines = [Change(name, before.player(name), after.player(name)) for name in names]
    changes = tuple(line for line in lines if _standing(line.before) != _standing(line.after))
    return Difference(changes, before.winners, after.winners)


def went_out_at(sheet: Sheet) -> dict[str, int]:
    """For each player who is out, the index of the event that last put them out."""
    out = {player.name for player in sheet.players if player.status == "out"}
    return {name: step.index for step in sheet.steps for name in step.went_out if name in out}


def misses_hands(name: str, sheet: Sheet, start: int) -> bool:
    """Whether a player is in for a hand, from index `start` on, that does not list them."""
    return any(
        name in step.points and name not in players_in(step.event)
        for step in sheet.hands
        if step.index >= start
    )


def renamed(event: Event, names: Mapping[str, str]) -> Event:
    """The same event with some names exchanged for others."""

    def new(name: str) -> str:
        return names.get(name, name)

    match event:
        case ShownHand():
            shown = {new(name): held for name, held in event.shown.items()}
            return replace(event, caller=new(event.caller), shown=shown)
        case PointsHand():
            return PointsHand({new(name): points for name, points in event.points.items()})
        case Penalty() | Peek() | Join() | Leave():
            return replace(event, player=new(event.player))
        case Reseat():
            return Reseat(tuple(map(new, event.players)), event.dealer and new(event.dealer))
        case _:
            return event


def swap_columns(events: Sequence[Event], one: str, other: str, start: int) -> dict[int, Event]:
    """The scores from index `start` on that change if two players' columns are swapped."""
    swapped = {
        index: renamed(event, {one: other, other: one})
        for index, event in enumerate(events)
        if index >= start and event.type in ("hand", "penalty", "peek")
    }
    return {index: event for index, event in swapped.items() if event != events[index]}


def everyone_in(record: Record) -> tuple[str, ...]:
    """The starters, and then the joiners."""
    joiners = (event.player for event in record.events if isinstance(event, Join))
    return tuple(dict.fromkeys([*record.players, *joiners]))


def _standing(player: SheetPlayer | None) -> tuple[int, str] | None:
    return (player.total, player.status) if player else None


def _is_out(player: SheetPlayer | None) -> bool:
    return player is not None and player.status == "out"
