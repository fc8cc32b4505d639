"""House rules: what may be chosen, and the deal that follows from the number of players."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from games.engine.cards import JOKER, RANKS, read_rank
from games.engine.errors import BadCard, BadRules, quote
from games.engine.limits import MAX_UNIT
from games.engine.rules.presets import PRESETS, Family, Words

MAX_DECKS = 8
LAYOUT_SIZES = (4, 6, 8)
CHANGEABLE = ("threshold", "hands", "decks", "hand_size")

Decks = Annotated[int, Field(ge=1, le=MAX_DECKS)]
HandSize = Annotated[int, Field(ge=1, le=13)]


class HouseRules(BaseModel):
    """A preset with every rule spelt out. The deal may still be `auto`."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    preset: str
    values: dict[str, Annotated[int, Field(ge=-10, le=50)]]
    decks: Decks | Literal["auto"]
    jokers: Annotated[int, Field(ge=0, le=4)]
    hand_size: HandSize | Literal["auto"]
    wild: bool
    pairs_cancel: bool
    scoring: Literal["hand", "difference"]
    tie: Literal["caller_wins", "shared", "caller_loses"]
    call_limit: Annotated[int, Field(ge=0, le=100)] | None
    false_call_times: Annotated[int, Field(ge=0, le=5)]
    false_call_points: Annotated[int, Field(ge=0, le=500)]
    false_call_on: Literal["base", "value"]
    winner_scores: Literal["zero", "hand"]
    catcher_scores: Literal["zero", "hand"]
    sit_out: Literal["highest", "zero"]
    miscount: Literal["cards_count", "false_call"]
    hand_cap: Annotated[int, Field(ge=1, le=500)] | None
    peek_points: Annotated[int, Field(ge=0, le=50)]
    threshold: Annotated[int, Field(ge=1, le=100_000)] | None
    out_when: Literal["above", "at_or_above"]
    ends_at_first_out: bool
    hands: Annotated[int, Field(ge=1, le=1000)] | None
    milestone_every: Annotated[int, Field(ge=10, le=1000)] | None
    milestone_drop: Annotated[int, Field(ge=1, le=1000)] | Literal["half"]
    late_join: Literal["highest", "zero"]
    re_entries: Annotated[int, Field(ge=0, le=9)]
    unit: Annotated[str, Field(max_length=MAX_UNIT)]
    set_discard: Literal["next_turn", "same_turn"]
    take_discard: bool

    @property
    def family(self) -> Family:
        return PRESETS[self.preset].family

    @property
    def takes_cards(self) -> bool:
        """Whether hands are dealt from known decks, so that cards can be entered and checked."""
        return self.family != "points"

    @property
    def has_caller(self) -> bool:
        """Whether a hand ends with someone's call. If not, only its points are entered."""
        return self.family != "points"

    @property
    def has_layout(self) -> bool:
        """Whether each player's cards lie in rows, always the same number of them."""
        return self.family == "layout"

    @property
    def cancels_pairs(self) -> bool:
        """Whether a hand can be worth less than its cards add up to."""
        return self.pairs_cancel and self.has_layout

    @property
    def direction(self) -> Literal[1, -1]:
        """The step from one seat to the next, in play and in dealing. 1 is clockwise."""
        return -1 if self.family == "layout" else 1

    @property
    def title(self) -> str:
        return PRESETS[self.preset].title

    @property
    def words(self) -> Words:
        return PRESETS[self.preset].words

    @property
    def ranks(self) -> tuple[str, ...]:
        """The ranks that are in the deck."""
        return tuple(rank for rank in RANKS if rank != JOKER or self.jokers)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump()

    def for_players(self, players: int) -> "Rules":
        """These rules with `auto` resolved. Refuses a deal that does not fit."""
        usual_decks, usual_size = _usual_deal(self.family, players)
        hand_size = usual_size if self.hand_size == "auto" else self.hand_size
        decks = self.decks
        if decks == "auto":
            decks = max(usual_decks, _decks_needed(players, hand_size, self.jokers))
        rules = Rules(**{**vars(self), "decks": decks, "hand_size": hand_size})
        rules.require_fit(players)
        return rules


class Rules(HouseRules):
    """The rules in force at one point of a session."""

    decks: Decks
    hand_size: HandSize

    @property
    def total_range(self) -> tuple[int, int]:
        """The least and the most that one hand can add up to."""
        values = [value for rank, value in self.values.items() if rank != JOKER or self.jokers]
        return min(0, self.hand_size * min(values)), self.hand_size * max(values)

    def copies(self, rank: str) -> int:
        return self.decks * (self.jokers if rank == JOKER else 4)

    def fits(self, players: int) -> bool:
        return self.decks >= _decks_needed(players, self.hand_size, self.jokers)

    def fitted(self, players: int) -> "Rules":
        """These rules, with decks added until the deal fits."""
        needed = _decks_needed(players, self.hand_size, self.jokers)
        return self.changed({"decks": max(self.decks, needed)})

    def with_one_more(self, playing: int, known: int) -> "Rules":
        """The deal for when someone joins `playing` others, making `known` players in all."""
        was, usual = (read_rules(self.preset).for_players(n) for n in (playing, playing + 1))
        size = usual.hand_size if self.hand_size == was.hand_size else self.hand_size
        decks = self.decks if usual.decks == was.decks else max(self.decks, usual.decks)
        return self.changed({"decks": decks, "hand_size": size}).fitted(known)

    def require_fit(self, players: int) -> None:
        if not self.fits(players):
            needed = _decks_needed(players, self.hand_size, self.jokers)
            raise BadRules(
                f"{players} players with {self.hand_size} cards each need {needed} decks, "
                f"not {self.decks}. Add a deck or deal fewer cards.",
                field="decks",
            )

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        """These rules after a `rules` event."""
        for name in changes:
            if name not in CHANGEABLE:
                raise BadRules(
                    f"{quote(name)} cannot change during a game; only {', '.join(CHANGEABLE)} can."
                )
        return _validate(Rules, {**vars(self), **changes})


_R = TypeVar("_R", bound=HouseRules)


def read_rules(data: object) -> HouseRules:
    """House rules from a preset's name, or from `{"preset": ..., rule: value, ...}`."""
    given = {"preset": data} if isinstance(data, str) else data
    if not isinstance(given, dict):
        raise BadRules('The rules must look like {"preset": "temperature"}.')
    name = given.get("preset")
    if not isinstance(name, str) or name not in PRESETS:
        problem = "The rules name no preset" if name is None else f"{quote(name)} is not a preset"
        raise BadRules(f"{problem}. Choose from {', '.join(PRESETS)}.", field="preset")
    preset = PRESETS[name]
    rules = {**preset.rules, **given}
    if rules.pop("family", preset.family) != preset.family:
        raise BadRules(f"The family is fixed by the preset: {name} is always {preset.family}.")
    if "values" in given:
        rules["values"] = {**preset.rules["values"], **_read_values(given["values"])}
    return _validate(HouseRules, rules)


def allowed_values(rule: str) -> str:
    """What a rule may be set to, in words."""
    schema = HouseRules.model_json_schema()["properties"][rule]
    return " or ".join(_describe(choice) for choice in schema.get("anyOf", [schema]))


def _describe(schema: dict[str, Any]) -> str:
    if "const" in schema or "enum" in schema:
        return " or ".join(schema.get("enum") or [schema["const"]])
    match schema["type"]:
        case "integer":
            return f"a whole number from {schema['minimum']} to {schema['maximum']}"
        case "object":
            return f"{_describe(schema['additionalProperties'])} for each rank"
        case "boolean":
            return "true or false"
        case "string":
            return f"a label of up to {schema['maxLength']} characters"
        case _:
            return "null"


def _validate(kind: type[_R], data: dict[str, Any]) -> _R:
    for name in data:
        if name not in kind.model_fields:
            close = get_close_matches(str(name)[:40], kind.model_fields, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise BadRules(f"{quote(name)} is not a house rule.{hint}")
    try:
        rules = kind.model_validate(data)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        allowed = allowed_values(name)
        if kind is Rules:
            allowed = allowed.removesuffix(" or auto")
        raise BadRules(f"The rule {name} must be {allowed}.", field=name) from None
    if rules.has_layout and rules.hand_size not in (*LAYOUT_SIZES, "auto"):
        raise BadRules(f"{rules.title} is played with 4, 6 or 8 cards each.", field="hand_size")
    if not rules.unit.isprintable():
        raise BadRules("The unit has a character that cannot be shown.", field="unit")
    return rules


def _read_values(given: object) -> dict[str, object]:
    if not isinstance(given, dict):
        raise BadRules('Card values must look like {"K": 0}.', field="values")
    try:
        values = {read_rank(str(rank)): value for rank, value in given.items()}
    except BadCard as refusal:
        raise BadRules(f"In the card values, {refusal.message}", field="values") from None
    if len(values) < len(given):
        raise BadRules("The card values give one rank twice.", field="values")
    return values


def _usual_deal(family: Family, players: int) -> tuple[int, int]:
    """Decks, and cards each."""
    if family == "layout":
        return (1 if players <= 8 else 2), 4
    if players <= 5:
        return 1, 5
    return (2 if players <= 10 else 3), 7


def _decks_needed(players: int, hand_size: int, jokers: int) -> int:
    # Beyond the hands: one draw each, the wild marker and the open card.
    cards = players * hand_size + players + 2
    return -(-cards // (52 + jokers))
