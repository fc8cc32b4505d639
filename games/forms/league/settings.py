"""The host's forms for a league's name and time zone, and for deleting it."""

from typing import Any

from django import forms

from games.engine.names.cleaning import fold_name
from games.forms.base import Form
from games.forms.league.fields import name_field
from games.models import League
from games.services.league.leagues import time_zones


class LeagueForm(Form):
    name = name_field("League name", "Maple Hall")
    timezone = forms.ChoiceField(
        label="Time zone",
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
        required=False,
        help_text="A night lasts until 05:00 here, so a game at 01:30 is still the evening's.",
    )


class DeleteLeagueForm(Form):
    name = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}), required=False)

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(data)
        self.league = league
        self.fields["name"].label = f"Type “{league}” to be sure"

    def clean_name(self) -> None:
        if fold_name(self.cleaned_data["name"]) != fold_name(str(self.league)):
            raise forms.ValidationError("That is not the league's name. Nothing was deleted.")
