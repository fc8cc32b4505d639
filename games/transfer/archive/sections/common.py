"""What the archive's sections share: the kinds of value, and the league being restored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, Protocol, TypeVar

from pydantic import AfterValidator, AwareDatetime, Field

from games.engine import BadRecord
from games.engine.dates import YEARS, in_range, nearest_day, storable
from games.engine.errors import quote
from games.engine.names.cleaning import clean_name
from games.engine.record.schema import Shape
from games.models import League, Player
from games.services.jobs.queue import Progress

__all__ = ["Count", "Day", "Id", "Items", "Moment", "Restoring", "Shape"]

_Item_co = TypeVar("_Item_co", covariant=True)


def _in_our_time(when: datetime) -> datetime:
    if not in_range(when):
        raise ValueError(f"it must be in {YEARS}")
    return storable(when)


Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,10}$")]
Count = Annotated[int, Field(ge=0, le=32_767)]
# The first release accepted any date. Clamping it to the range affects no game.
Day = Annotated[date, Field(strict=False), AfterValidator(nearest_day)]
Moment = Annotated[AwareDatetime, Field(strict=False), AfterValidator(_in_our_time)]


class Items(Protocol[_Item_co]):
    """A section's entries, which may be too many to hold. Each loop reads them afresh."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[_Item_co]: ...


@dataclass
class Restoring:
    """What the sections so far have stored, for the later ones to point at.

    `devices` has each one's new id, by its id in the archive.
    """

    league: League
    progress: Progress
    players: dict[str, Player] = field(default_factory=dict)
    devices: dict[int, int] = field(default_factory=dict)
    games: set[str] = field(default_factory=set)

    def player(self, name: str) -> Player:
        name = clean_name(name)
        if name not in self.players:
            raise BadRecord(f"{quote(name)} is not among the archive's players.")
        return self.players[name]

    def game(self, id: str) -> str:
        if id not in self.games:
            raise BadRecord(f"{quote(id)} is not among the archive's games.")
        return id
