"""Fields that several of a league's forms use."""

from typing import Any

from django import forms

from games.engine.limits import MAX_NAME
from games.models import Player


def name_field(label: str = "Name", example: str = "", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "placeholder": example or False})
    missing = {"required": "Type a name."}
    return forms.CharField(
        label=label, max_length=MAX_NAME, widget=widget, error_messages=missing, **options
    )


class PlayerChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, label: str, **options: Any) -> None:
        missing = dict.fromkeys(("required", "invalid_choice"), "Choose a player.")
        nobody = Player.objects.none()
        super().__init__(
            nobody, label=label, empty_label="Choose…", error_messages=missing, **options
        )
