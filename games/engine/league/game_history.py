"""A league's history: its counted games in the order in which they started, night by night."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from games.engine.league.standings import Earned

DAY_TURNS_AT = time(5)


@dataclass(frozen=True, slots=True)
class Played:
    """One counted game. `id` is whatever finds it again; `game` is its preset."""

    id: str
    game: str
    unit: str
    night: date
    earned: tuple[Earned, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(line.player for line in self.earned if line.win)

    @property
    def by_place(self) -> list[Earned]:
        return sorted(self.earned, key=lambda line: line.place)

    def line(self, player: str) -> Earned | None:
        return next((line for line in self.earned if line.player == player), None)


History = Sequence[Played]
# One player's games, each with their own line.
Career = list[tuple[Played, Earned]]


def night_of(started: datetime, zone: tzinfo) -> date:
    """The night to which a game belongs: one started at 01:30 is the evening before's."""
    local = started.astimezone(zone)
    return local.date() - timedelta(days=local.time() < DAY_TURNS_AT)


def between(history: Iterable[Played], first: date, last: date) -> list[Played]:
    """The games of the nights from `first` to `last`, both included."""
    if (first, last) == (date.min, date.max):
        return list(history)
    return [played for played in history if first <= played.night <= last]


def latest_night(history: History, tonight: date) -> date | None:
    """The last night with a game, leaving out any that is dated in the future."""
    return next((played.night for played in reversed(history) if played.night <= tonight), None)
