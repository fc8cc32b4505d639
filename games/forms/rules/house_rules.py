"""House rules as form fields. Their bounds are the engine's."""

from functools import cache
from typing import Any

from django import forms

from games.engine import HouseRules, read_rules
from games.engine.cards import JOKER, RANKS
from games.engine.rules.house_rules import LAYOUT_SIZES
from games.forms.base import Form, WholeNumber
from games.forms.rules.labels import RULE_WORDS, UP_FRONT


class HouseRulesForm(Form):
    """Every rule that bears on `base`'s game, starting from its values."""

    use_required_attribute = False

    def __init__(self, base: HouseRules, data: Any = None) -> None:
        super().__init__(data)
        self.base = base
        for name, words in RULE_WORDS.items():
            if base.family in words.families:
                self.fields[name] = rule_field(name, base)
        if base.family != "points":
            bounds = _schema("values")["additionalProperties"]
            for rank in RANKS:
                self.fields[f"value_{rank}"] = WholeNumber(
                    label="Joker" if rank == JOKER else rank,
                    initial=base.values[rank],
                    min_value=bounds["minimum"],
                    max_value=bounds["maximum"],
                )

    def changes(self) -> dict[str, Any]:
        """The rules that a valid form has changed from its base."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        values = {
            rank: changed.pop(f"value_{rank}") for rank in RANKS if f"value_{rank}" in changed
        }
        if changed.get("milestone_drop", "half") is None:
            changed["milestone_drop"] = "half"
        return {**changed, "values": values}

    def house_rules(self, onto: HouseRules | None = None) -> HouseRules:
        """The base, or another game's rules, with this form's changes. May refuse."""
        start, changes = onto or self.base, self.changes()
        return read_rules(
            {**start.as_json(), **changes, "values": start.values | changes["values"]}
        )

    def up_front(self) -> list[forms.BoundField]:
        return [self[name] for name in UP_FRONT[self.base.family]]

    def folded(self) -> list[forms.BoundField]:
        shown = UP_FRONT[self.base.family]
        return [field for field in self if field.name in RULE_WORDS and field.name not in shown]

    def card_values(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in RULE_WORDS]

    def folded_errors(self) -> bool:
        return any(field.errors for field in (*self.folded(), *self.card_values()))


def rule_field(name: str, rules: HouseRules, auto: bool = True) -> forms.Field:
    """A field for one rule, starting from its value in `rules`."""
    words, schema, value = RULE_WORDS[name], _schema(name), getattr(rules, name)
    spoken = {"caller": rules.words.caller, "false_call": rules.words.false_call}
    label = words.label.format(**spoken).capitalize()
    if name == "threshold" and rules.out_when == "at_or_above":
        label = "Out at"
    shared: dict[str, Any] = {
        "label": label,
        "help_text": words.sentence.format(**spoken),
        "initial": None if name == "milestone_drop" and value == "half" else value,
    }
    if words.choices:
        choices = [(key, text.format(**spoken)) for key, text in words.choices.items()]
        return forms.ChoiceField(choices=choices, **shared)
    if schema.get("type") == "boolean":
        return forms.BooleanField(required=False, **shared)
    if schema.get("type") == "string":
        return forms.CharField(max_length=schema["maxLength"], required=False, **shared)
    number, *otherwise = schema.get("anyOf", [schema])
    least, most = number["minimum"], number["maximum"]
    if name in ("decks", "hand_size"):
        layout = name == "hand_size" and rules.family == "layout"
        counts = [(str(n), str(n)) for n in (LAYOUT_SIZES if layout else range(least, most + 1))]
        choices = [("auto", "Auto")] * auto + counts
        return forms.TypedChoiceField(choices=choices, coerce=_number_or_auto, **shared)
    widget = forms.TextInput({"placeholder": "–"} if otherwise else {})
    return WholeNumber(
        min_value=least, max_value=most, required=not otherwise, widget=widget, **shared
    )


def _number_or_auto(text: str) -> int | str:
    return text if text == "auto" else int(text)


@cache
def _schema(name: str) -> dict[str, Any]:
    return dict(HouseRules.model_json_schema()["properties"][name])
