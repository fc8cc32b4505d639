"""The import page: a file's columns, its open questions, its names and its rules."""

import hashlib
from datetime import date
from functools import cached_property
from urllib.parse import quote, unquote

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.text import capfirst

from games.engine import BadSheet, Refusal
from games.engine.names import fold_name
from games.forms.base import Form
from games.forms.starting import games_on_offer
from games.models.imports import Upload
from games.services.imports import Incoming
from games.services.leagues import require_league_room
from games.transfer import importing
from games.transfer.files import Archive, Game, read_file
from games.transfer.inquiry import Inquiry, Question, Unanswered
from games.transfer.repeats import not_yet_in
from games.transfer.sheets import SheetGame
from games.transfer.sheets.columns import ROLES

# Django takes 1,000 fields in a form. Past these, the file's own word stands.
MOST_COLUMNS, MOST_NAMES = 400, 300
_MOST_CHOICES = 20_000


def read_games(name: str, content: bytes, inquiry: Inquiry) -> list[Game]:
    found = read_file(content, inquiry, name)
    if isinstance(found, Archive):
        raise BadSheet(
            "This is a whole league's archive. Use “Bring a league from another Scorekeeper”."
        )
    require_league_room(len(importing.Cast(found).names))
    return found


class ImportForm(Form):
    """Reads the file afresh with the answers so far. `problem` is what stops it, if anything."""

    use_required_attribute = False

    def __init__(self, upload: Upload, data: QueryDict | None) -> None:
        super().__init__(data)
        self.league = upload.league
        posted = data.dict() if data else {}
        self.inquiry = Inquiry({unquote(name): str(value) for name, value in posted.items()})
        self.games: list[Game] = []
        self.prepared: list[Incoming] | None = None
        self.problem = ""
        try:
            self.games = read_games(upload.name, bytes(upload.content), self.inquiry)
        except Unanswered:
            pass
        except Refusal as refusal:
            self.problem = capfirst(refusal.message)
        self._add_questions()
        self._add_names()
        self._add_rules()
        if self.games and not self.unanswered and not self.errors:
            self._prepare()

    def add_prefix(self, field_name: str) -> str:
        # A heading or a name may have spaces and quotes, and an id may not.
        return quote(field_name, safe=":")

    @property
    def unanswered(self) -> int:
        return sum(not self[name].value() for name in self.to_answer)

    @cached_property
    def fresh(self) -> list[Incoming]:
        return not_yet_in(self.league, [self.prepared or []])

    @property
    def repeats(self) -> int:
        return len(self.games) - len(self.fresh)

    @cached_property
    def preview(self) -> importing.Preview:
        return importing.preview(self.league, self.fresh)

    @property
    def digest(self) -> str:
        """Stands for the games as they were previewed, so that no others are imported unseen."""
        return hashlib.sha256(repr(self.prepared).encode()).hexdigest()

    def notes(self) -> list[str]:
        """Only the first few are in view, and a column that was left out matters least."""
        return sorted(self.inquiry.notes, key=lambda note: note.startswith("Column "))

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.to_answer if not name.startswith("name:")]

    def readings(self) -> list[forms.BoundField]:
        """What the file made plain, to be overruled."""
        return [self[key] for key in self.inquiry.asked if key in self.settled]

    def overruled(self) -> bool:
        return any(field.value() for field in self.readings())

    def near_misses(self) -> list[forms.BoundField]:
        return [self[name] for name in self.to_answer if name.startswith("name:")]

    def newcomers(self) -> list[forms.BoundField]:
        named = (name for name in self.fields if name.startswith("name:"))
        return [self[name] for name in named if name not in self.to_answer]

    def renaming(self) -> bool:
        return any(field.value() for field in self.newcomers())

    def _add_questions(self) -> None:
        self.to_answer: list[str] = []
        self.settled: set[str] = set()
        open_first = sorted(self.inquiry.asked.values(), key=lambda asked: bool(asked.usual))
        for question in open_first[:MOST_COLUMNS]:
            self.fields[question.key] = _question_field(question)
            if question.usual:
                self.settled.add(question.key)
            else:
                self.to_answer.append(question.key)

    def _add_names(self) -> None:
        cast = importing.Cast(self.games)
        in_league = dict(self.league.players.people().values_list("folded", "name"))
        new = {folded: name for folded, name in cast.names.items() if folded not in in_league}
        self.known = [name for folded, name in in_league.items() if folded in cast.names]
        self.spellings = new | in_league
        listed = list(in_league.values()) if len(new) * len(in_league) < _MOST_CHOICES else []
        for folded, name in list(new.items())[:MOST_NAMES]:
            if likely := cast.near_misses(folded, in_league):
                choices = [*_same_as(likely), (folded, "Someone new")]
                field = _choice(f"Who is {name}?", choices, forms.RadioSelect)
                self.to_answer.append(f"name:{folded}")
            else:
                others = _same_as(cast.near_misses(folded, new) + listed)
                field = _choice(name, [("", "A new player"), *others], forms.Select)
            self.fields[f"name:{folded}"] = field

    def _add_rules(self) -> None:
        self.offered = games_on_offer(self.league)
        if any(isinstance(game, SheetGame) for game in self.games):
            titles = {"points": "Any game: points as written"}
            titles |= {key: title for key, (title, _) in self.offered.items() if key != "points"}
            self.fields["rules"] = forms.ChoiceField(
                label="The rules that applied",
                choices=list(titles.items()),
                required=False,
                help_text="They say who went out, and which table the games count in.",
            )
        if undated := sum(map(importing.is_undated, self.games)):
            self.fields["night"] = forms.DateField(
                label="Played on",
                required=False,
                validators=[
                    MinValueValidator(date(1901, 1, 1)),
                    MaxValueValidator(date(2998, 1, 1)),
                ],
                widget=forms.DateInput({"type": "date", "hx-preserve": True}),
                help_text=f"For the {'game' if undated == 1 else f'{undated} games'} with no date. "
                "Left blank, it is tonight.",
            )

    def _prepare(self) -> None:
        answers = self.cleaned_data if self.is_bound else {}
        chosen = {
            key.removeprefix("name:"): folded
            for key, folded in answers.items()
            if key.startswith("name:") and folded
        }
        # A slip may be matched to a name that is itself matched to a player.
        names = {old: self.spellings[chosen.get(new, new)] for old, new in chosen.items()}
        choices = importing.Choices(
            rules=self.offered[answers.get("rules") or "points"][1],
            night=answers.get("night") or self.league.tonight,
            names=names,
        )
        try:
            self.prepared = importing.prepare(self.league, self.games, choices)
        except Refusal as refusal:
            field = f"name:{fold_name(refusal.player or '')}"
            if refusal.code == "duplicate_player" and field in self.fields:
                self.add_error(field, refusal.message)
            else:
                self.problem = capfirst(refusal.message)


def _question_field(question: Question) -> forms.ChoiceField:
    """What the file made plain is sent as a blank, so that only a real choice overrules it."""
    choices = [
        ("" if key == question.usual else key, text) for key, text in question.choices.items()
    ]
    label = capfirst(question.text)
    if question.usual and question.subject:
        label = question.subject if question.topic == "column" else f"Tab {question.subject}"
    if question.usual:
        return _choice(label, choices, forms.Select, question.sample)
    if len(choices) > len(ROLES):
        return _choice(label, [("", "Choose"), *choices], forms.Select)
    return _choice(
        label, choices, forms.RadioSelect, question.sample and f"It has {question.sample}…"
    )


def _same_as(names: list[str]) -> list[tuple[str, str]]:
    return [(fold_name(name), f"Same as {name}") for name in names]


def _choice(
    label: str, choices: list[tuple[str, str]], widget: type[forms.Widget], hint: str = ""
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, widget=widget, help_text=hint, required=False
    )
