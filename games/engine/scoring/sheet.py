"""The sheet: what a replay finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from games.engine.rules.house_rules import Rules
from games.engine.scoring.events import Event, Paper
from games.engine.scoring.hand import HandResult
from games.engine.text import Message

Status = Literal["in", "out", "left"]
Ending = Literal["last_one_in", "hands_played", "first_out", "ended", "paper"]


@dataclass(frozen=True, slots=True)
class SheetPlayer:
    """`stopped_after` is how many hands were counted when they went out or left."""

    name: str
    total: int
    status: Status
    place: int
    stopped_after: int | None
    re_entries: int = 0


@dataclass(frozen=True, slots=True)
class Step:
    """What one counted event did.

    `index` is its position in the record, and `hands` counts the hands up to and including it.
    `points` has what each player who was in got from it, before any milestone; `totals`
    has everyone's total afterwards; `dropped` has what a milestone took off.
    """

    index: int
    event: Event
    hands: int
    result: HandResult | None
    points: Mapping[str, int]
    totals: Mapping[str, int]
    dropped: Mapping[str, int]
    went_out: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    """`players` is in starting order, joiners last; `seating` is clockwise, as they sit now."""

    rules: Rules
    players: tuple[SheetPlayer, ...]
    steps: tuple[Step, ...]
    seating: tuple[str, ...]
    dealer: str
    ending: Ending | None
    warnings: tuple[Message, ...]

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def hands(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.result)

    @property
    def paper(self) -> Paper | None:
        """The paper result that the game ended on."""
        last = self.steps[-1].event if self.steps else None
        return last if isinstance(last, Paper) else None

    @property
    def hands_played(self) -> int:
        """How many hands there were, those on paper too."""
        return self.steps[-1].hands if self.steps else 0

    @property
    def participants(self) -> tuple[SheetPlayer, ...]:
        """Those who are listed in a counted hand, or on the paper result."""
        listed = {name for step in self.steps if step.result for name in step.result.points}
        listed.update(self.paper.totals if self.paper else ())
        return tuple(player for player in self.players if player.name in listed)

    @property
    def totals(self) -> dict[str, int]:
        return {player.name: player.total for player in self.players}

    @property
    def still_in(self) -> tuple[str, ...]:
        """Those still playing, in seating order."""
        playing = {player.name for player in self.players if player.status == "in"}
        return tuple(name for name in self.seating if name in playing)

    @property
    def winners(self) -> tuple[str, ...]:
        """The best placed of those who played, once the game has finished."""
        played = self.participants if self.finished else ()
        best = min((player.place for player in played), default=None)
        return tuple(player.name for player in played if player.place == best)

    def player(self, name: str) -> SheetPlayer | None:
        return next((player for player in self.players if player.name == name), None)

    def seat_of(self, name: str) -> int:
        """For sorting into seating order. Someone who joined after the finish comes last."""
        return self.seating.index(name) if name in self.seating else len(self.seating)

    def as_json(self) -> dict[str, Any]:
        return {
            "finished": self.finished,
            "players": [
                {"name": p.name, "total": p.total, "status": p.status, "place": p.place}
                for p in self.players
            ],
            "hands": [
                {"outcome": step.result.outcome, "points": dict(step.points)}
                for step in self.steps
                if step.result
            ],
            "warnings": list(self.warnings),
        }
