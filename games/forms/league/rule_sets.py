"""Saving house rules under a name."""

from typing import Any

from django import forms

from games.engine import HouseRules
from games.forms.league.fields import name_field
from games.forms.rules.house_rules import HouseRulesForm


class RuleSetForm(HouseRulesForm):
    """`base` is the game that new rules start from, or the rules being edited."""

    name = name_field(example="Friday rules")

    def __init__(self, base: HouseRules, name: str, data: Any) -> None:
        super().__init__(base, data)
        self.initial["name"] = name

    def changes(self) -> dict[str, Any]:
        return {rule: value for rule, value in super().changes().items() if rule != "name"}

    def card_values(self) -> list[forms.BoundField]:
        return [field for field in super().card_values() if field.name != "name"]
