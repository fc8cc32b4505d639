"""The JSON shape of a game record, for strict reading and for the API's description."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from games.engine.errors import BadRecord, quote


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class EventShape(Shape):
    id: str | int | None = Field(None, description="Given by the server; the scorer ignores it.")


class HandShape(EventShape):
    """Either `shown` (cards or a total for each player) with a `caller`, or `points`."""

    type: Literal["hand"]
    caller: str | None = None
    shown: dict[str, int | list[str]] | None = None
    wild: str | None = None
    declared: int | None = None
    miscount: bool = False
    points: dict[str, int] | None = None


class PenaltyShape(EventShape):
    type: Literal["penalty"]
    player: str
    points: int
    reason: str


class PlayerEventShape(EventShape):
    type: Literal["peek", "join", "leave"]
    player: str


class RulesShape(EventShape):
    type: Literal["rules"]
    rules: dict[str, Any] = Field(description="Any of threshold, hands, decks and hand_size.")


class ReseatShape(EventShape):
    type: Literal["reseat"]
    players: list[str]
    dealer: str | None = None


class EndShape(EventShape):
    type: Literal["end"]


class PaperShape(EventShape):
    """The final totals and the number of hands in all, whatever came before. It ends the game."""

    type: Literal["paper"]
    totals: dict[str, int]
    hands: int


class RecordShape(Shape):
    format: int
    rules: dict[str, Any] = Field(description="A preset, and any house rules that differ.")
    players: list[str]
    events: list[Any]
    started: str | None = None
    dealer: str | None = None
    rated: bool = True


AnyEventShape = Annotated[
    HandShape | PenaltyShape | PlayerEventShape | RulesShape | ReseatShape | EndShape | PaperShape,
    Field(discriminator="type"),
]

EVENT_SHAPES: dict[str, type[EventShape]] = {
    "hand": HandShape,
    "penalty": PenaltyShape,
    "peek": PlayerEventShape,
    "join": PlayerEventShape,
    "leave": PlayerEventShape,
    "rules": RulesShape,
    "reseat": ReseatShape,
    "end": EndShape,
    "paper": PaperShape,
}

_EXPECTED = {
    "int_type": "a whole number",
    "string_type": "text",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "an object",
}
_S = TypeVar("_S", bound=Shape)


def read_shape(shape: type[_S], data: object) -> _S:
    """Validate JSON data against a shape, refusing with one plain sentence."""
    if not isinstance(data, dict):
        raise BadRecord("Expected a JSON object, in curly brackets.")
    try:
        return shape.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
    key, *inner = error["loc"] or ("",)
    if error["type"] == "extra_forbidden":
        raise BadRecord(f"{quote(key)} is not a known key. Check its spelling.")
    if error["type"] == "missing":
        raise BadRecord(f"{quote(key)} is missing.")
    if error["type"] == "string_unicode":
        raise BadRecord("Some of the text has a character that cannot be shown.")
    expected = _EXPECTED.get(error["type"], "something else")
    if key == "shown" and inner:
        expected = "a whole number or a list of cards"
    where = f" for {quote(inner[0])}" if inner and key in ("shown", "points", "totals") else ""
    each = "Each of " if inner and key == "players" else ""
    raise BadRecord(f"{each}{quote(key)}{where} must be {expected}.")
