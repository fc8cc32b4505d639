"""The host's forms for a tournament."""

from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine import HouseRules, Refusal
from games.engine.limits import MAX_NAME
from games.engine.tournament.schedule import USUAL_MINUTES, Schedule
from games.forms.base import Form, WholeNumber
from games.forms.game.start import FEATURED, games_on_offer
from games.forms.tournament.entrants import NamesForm
from games.models import League
from games.models.tournament import Tournament
from games.queries.league.results import load_league_results
from games.queries.tournament.state import TournamentState

SCHEDULES = (60, 90, 120, 180, 240)
_RATED = "Its games count in the standings"


def _name() -> forms.CharField:
    return forms.CharField(
        max_length=MAX_NAME, initial="Finals night", error_messages={"required": "Give it a name."}
    )


def _game(offered: dict[str, tuple[str, HouseRules]], **options: Any) -> forms.ChoiceField:
    choices = [(key, title) for key, (title, _) in offered.items()]
    return forms.ChoiceField(choices=choices, **options)


class TournamentForm(NamesForm):
    name = _name()
    minutes = forms.TypedChoiceField(
        label="How long have you got?",
        choices=[(minutes, f"{minutes / 60:g} h".replace(".5", "½")) for minutes in SCHEDULES],
        coerce=int,
        initial=USUAL_MINUTES,
        widget=forms.RadioSelect,
    )
    top = WholeNumber(label="The season's top", required=False, min_value=1)
    rated = forms.BooleanField(label=_RATED, required=False, initial=True)

    def __init__(self, league: League, data: QueryDict | None = None) -> None:
        super().__init__(league, data)
        self.offered = games_on_offer(league)
        self.fields["game"] = _game(self.offered, initial=FEATURED[0])
        league_results = load_league_results(league)
        season = league_results.season_on(league.tonight) or next(
            iter(league_results.seasons), None
        )
        rows = [standing.row for standing in league_results.table(season)]
        self.ranked = [
            row for row in rows if row.place and not league_results.players[row.player].retired
        ]
        self.fields["top"].label = f"The top players of {season or 'all time'}"
        self.fields["top"].help_text = f"How many, of {len(self.ranked)}. Equals all come in."

    def entrants(self) -> list[str]:
        top = self.ranked[: self.cleaned_data["top"] or 0]
        places = {row.place for row in top}
        leaders = [row.player for row in self.ranked if row.place in places]
        return [*leaders, *self.cleaned_data["names"]]

    def rules(self) -> HouseRules:
        return self.offered[self.cleaned_data["game"]][1]


class PlanForm(Form):
    use_required_attribute = False
    rounds = WholeNumber(label="Rounds")
    hands = WholeNumber(label="Hands in each", required=False, help_text="Empty: a whole game.")
    smallest = WholeNumber(label="Smallest table")
    largest = WholeNumber(label="Largest table")
    final_size = WholeNumber(
        label="Players in the final", required=False, help_text="0 for no final."
    )
    seating = forms.ChoiceField(
        choices=Tournament.Seating.choices,
        widget=forms.RadioSelect,
        help_text="Mixed avoids repeat meetings. By standings puts the leaders together.",
    )
    name = _name()
    rated = forms.BooleanField(label=_RATED, required=False)

    def __init__(self, state: TournamentState, data: QueryDict | None = None) -> None:
        tournament = state.tournament
        initial = {name: getattr(tournament, name) for name in ("name", "seating", "rated")}
        super().__init__(data, initial=initial | asdict(state.plan))
        own = tournament.house_rules
        self.offered = {"": (f"{own.title}, as set", own), **games_on_offer(tournament.league)}
        self.fields["game"] = _game(self.offered, required=False)

    def plan(self) -> Schedule | None:
        """The plan, if the host has changed it."""
        names = [field.name for field in fields(Schedule)]
        if set(names).isdisjoint(self.changed_data):
            return None
        given = {name: self.cleaned_data[name] for name in names}
        return Schedule(**given | {"final_size": given["final_size"] or 0})

    def settings(self) -> dict[str, Any]:
        given = {name: self.cleaned_data[name] for name in ("name", "seating", "rated")}
        return given | {"rules": self.offered[self.cleaned_data["game"]][1]}

    def refuse(self, refusal: Refusal) -> None:
        if refusal.field == "table":
            refusal.field = "largest"
        super().refuse(refusal)
