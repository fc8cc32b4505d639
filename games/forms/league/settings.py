"""The organiser's forms: the league, its seasons and house rules, its people, and filing a game."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from games.engine import HouseRules
from games.engine.dates import in_range, storable
from games.engine.limits import MAX_NAME, MAX_POINTS, MAX_REASON
from games.engine.names.cleaning import fold_name
from games.forms.base import DecimalNumber, Form, WholeNumber
from games.forms.name_lists import split_names
from games.forms.rules.house_rules import HouseRulesForm
from games.models import League, Player
from games.models.league.seasons import Season
from games.services.league.leagues import time_zones


def _name_field(label: str = "Name", example: str = "", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "placeholder": example or False})
    missing = {"required": "Type a name."}
    return forms.CharField(
        label=label, max_length=MAX_NAME, widget=widget, error_messages=missing, **options
    )


class NightField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_error_messages = {"invalid": "Enter a date, as 2026-03-14.", "required": "Pick a date."}

    def validate(self, value: date) -> None:
        super().validate(value)
        if not in_range(value):
            raise forms.ValidationError("Check the year.")


class Someone(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, label: str, **options: Any) -> None:
        missing = dict.fromkeys(("required", "invalid_choice"), "Choose a player.")
        nobody = Player.objects.none()
        super().__init__(
            nobody, label=label, empty_label="Choose…", error_messages=missing, **options
        )


class LeagueForm(Form):
    name = _name_field("League name", "Maple Hall")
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


class SeasonForm(Form):
    name = _name_field(example="Autumn term")
    first = NightField(label="First night")
    last = NightField(label="Last night")
    score = forms.ChoiceField(
        label="Rank by",
        choices=Season.Score.choices,
        widget=forms.RadioSelect,
        help_text="Average is fair to those who play less. Total rewards turning up. "
        "Rating weighs whom you beat.",
    )
    minimum_games = WholeNumber(
        label="Games needed to be ranked", min_value=0, max_value=10_000, required=False
    )

    def clean_minimum_games(self) -> int:
        return int(self.cleaned_data["minimum_games"] or 1)


class AdjustmentForm(Form):
    player = Someone("Player")
    points = DecimalNumber(
        label="League points",
        help_text="A minus takes points away.",
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        decimal_places=2,
        error_messages=dict.fromkeys(("required", "invalid"), "Enter a number, like 2 or -1.5."),
    )
    reason = forms.CharField(
        max_length=MAX_REASON, error_messages={"required": "Say why: everyone sees the reason."}
    )

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(data)
        self.fields["player"].queryset = league.players.people()  # type: ignore[attr-defined]


class RuleSetForm(HouseRulesForm):
    """`base` is the game that new rules start from, or the rules being edited."""

    name = _name_field(example="Friday rules")

    def __init__(self, base: HouseRules, name: str, data: Any) -> None:
        super().__init__(base, data)
        self.initial["name"] = name

    def changes(self) -> dict[str, Any]:
        return {rule: value for rule, value in super().changes().items() if rule != "name"}

    def card_values(self) -> list[forms.BoundField]:
        return [field for field in super().card_values() if field.name != "name"]


class NewPlayersForm(Form):
    names = forms.CharField(
        label="Names",
        help_text="One on each line, or with commas between.",
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "spellcheck": "false"}),
        error_messages={"required": "Type a name, or paste a list."},
    )

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(data)
        self.league = league

    def clean_names(self) -> list[str]:
        known = self.league.players.values_list("name", flat=True)
        if names := split_names(self.cleaned_data["names"], known):
            return names
        raise forms.ValidationError(self.fields["names"].error_messages["required"])


class RenameForm(Form):
    name = _name_field()


class MergeForm(Form):
    into = Someone("Is really")

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        others = player.league.players.people().exclude(pk=player.pk)
        self.fields["into"].queryset = others  # type: ignore[attr-defined]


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
