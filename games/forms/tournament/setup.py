"""The host's forms for a tournament night."""

from collections.abc import Collection
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine import HouseRules, Refusal
from games.engine.limits import MAX_LEAGUE_PLAYERS, MAX_NAME
from games.engine.tournament.schedule import USUAL_MINUTES, Schedule
from games.forms.base import Form, PlayerName, WholeNumber
from games.forms.game.start import FEATURED, games_on_offer
from games.forms.name_lists import split_names
from games.forms.typed_names import TypedName, read_names
from games.models import League, Player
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


class NamesForm(Form):
    """People chosen from the league's players, or typed."""

    use_required_attribute = False
    names = forms.CharField(
        label="New names",
        required=False,
        help_text="One on each line, or with commas between.",
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words", "spellcheck": "false"}),
    )

    def __init__(self, league: League, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.known = list(league.players.filter(bot=False).order_by("folded"))
        self.picked = set(data.getlist("players")) if data else set()
        self.typed: list[TypedName] = []

    def clean_names(self) -> list[str]:
        typed = split_names(self.cleaned_data["names"], (player.name for player in self.known))
        if len(typed) > MAX_LEAGUE_PLAYERS:
            raise forms.ValidationError(f"There is room for {MAX_LEAGUE_PLAYERS:,} at most.")
        chosen = [player.name for player in self.known if str(player.pk) in self.picked]
        answers = {key: self.data[key] for key in self.data}
        self.typed = read_names([*chosen, *typed], self.known, answers)[len(chosen) :]
        if not all(line.name for line in self.typed):
            raise forms.ValidationError("Check the names below.")
        return [*chosen, *(line.name for line in self.typed)]

    def leave_out(self, names: Collection[str]) -> None:
        """Offer no chips for these."""
        self.known = [player for player in self.known if player.name not in names]

    def chips(self) -> list[tuple[Player, bool]]:
        return [(p, str(p.pk) in self.picked) for p in self.known if not p.retired]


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


class SubstituteForm(Form):
    """With no `way`, as from the first release's page, the substitute takes their own seat."""

    PLAYS_ON, OWN_SEAT = "plays-on", "own-seat"

    use_required_attribute = False
    name = PlayerName(
        label="Who steps in?",
        error_messages={"required": "Type or choose a name."},
        widget=forms.TextInput({"list": "known-names", "autocomplete": "off"}),
    )
    way = forms.ChoiceField(choices=[(way, way) for way in (PLAYS_ON, OWN_SEAT)], required=False)
    on_paper = forms.BooleanField(label="This table has played hands on paper", required=False)

    def __init__(self, league: League, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"way": self.PLAYS_ON})
        self.known = list(league.players.filter(bot=False))
        self.typed = TypedName()

    def clean_name(self) -> str:
        answers = {key: self.data[key] for key in self.data}
        [self.typed] = read_names([self.cleaned_data["name"]], self.known, answers)
        # The first release's page took a name as typed, and its posts expect no question.
        if "way" not in self.data and self.typed.near_miss:
            return self.typed.typed
        if not self.typed.name:
            raise forms.ValidationError("Check the name below.")
        return self.typed.name
