"""Changing a game's date, or moving it to another league."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from games.engine.dates import in_range, storable
from games.forms.base import Form
from games.models import League


class RedateForm(Form):
    started = forms.DateTimeField(
        label="Started",
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text="It decides the game's night and season, and the order of ratings.",
        error_messages=dict.fromkeys(("required", "invalid"), "Enter a date and a time."),
    )

    def clean_started(self) -> datetime:
        started: datetime = self.cleaned_data["started"]
        if not in_range(started) or started > timezone.now() + timedelta(minutes=5):
            raise forms.ValidationError("Enter a time that has passed, and check the year.")
        return storable(started)


class MoveForm(Form):
    to = forms.ChoiceField(
        label="Move it to",
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "Choose a league in which this phone can start games."
        ),
    )
    keep_to = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, leagues: Iterable[League], data: Any) -> None:
        super().__init__(data)
        self.leagues = {league.pk: league for league in leagues}
        self.fields["to"].choices = list(self.leagues.items())  # type: ignore[attr-defined]

    def clean_to(self) -> League:
        return self.leagues[self.cleaned_data["to"]]
