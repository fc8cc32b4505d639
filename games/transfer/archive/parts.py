"""What the archive's sections share: the kinds of value, and the league being restored."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, TypeVar

from pydantic import AfterValidator, AwareDatetime, Field

from games.engine import BadRecord
from games.engine.errors import quote
from games.engine.names import clean_name
from games.engine.shapes import Shape
from games.models import Device, League, Player, Session
from games.services.imports import Progress

__all__ = ["Count", "Day", "Id", "Moment", "Restoring", "Shape"]

_When = TypeVar("_When", bound=date)


def _in_our_time(when: _When) -> _When:
    if not 1900 <= when.year <= 2999:
        raise ValueError("the year must be from 1900 to 2999")
    return when


Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,10}$")]
Count = Annotated[int, Field(ge=0, le=32_767)]
Day = Annotated[date, Field(strict=False)]
Moment = Annotated[AwareDatetime, Field(strict=False), AfterValidator(_in_our_time)]


@dataclass
class Restoring:
    """What the sections so far have stored, for the later ones to point at."""

    league: League
    progress: Progress
    players: dict[str, Player] = field(default_factory=dict)
    devices: dict[int, Device] = field(default_factory=dict)
    sessions: dict[str, Session] = field(default_factory=dict)

    def player(self, name: str) -> Player:
        name = clean_name(name)
        if name not in self.players:
            raise BadRecord(f"{quote(name)} is not among the archive's players.")
        return self.players[name]

    def session(self, id: str) -> Session:
        if id not in self.sessions:
            raise BadRecord(f"{quote(id)} is not among the archive's games.")
        return self.sessions[id]
