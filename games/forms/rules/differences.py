"""How two sets of house rules differ, in the words of their form."""

from contextlib import suppress
from typing import Any, NamedTuple

from django import forms

from games.engine import HouseRules, Refusal
from games.forms.rules.house_rules import HouseRulesForm


class RuleChange(NamedTuple):
    label: str
    was: str
    now: str


def rule_changes(old: HouseRules, new: HouseRules, players: int | None = None) -> list[RuleChange]:
    """For rules of one game. With `players`, an automatic deal is compared as it comes out."""
    if players:
        with suppress(Refusal):
            new = new.for_players(players)
    before = HouseRulesForm(old).fields
    return [
        RuleChange(
            f"Card {field.label}" if name.startswith("value_") else str(field.label),
            _in_words(before[name]),
            _in_words(field),
        )
        for name, field in HouseRulesForm(new).fields.items()
        if before[name].initial != field.initial
    ]


def _in_words(field: forms.Field) -> str:
    value: Any = field.initial
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if value is None or value == "":
        return "Blank"
    return str(dict(getattr(field, "choices", ())).get(str(value), value))
