"""Adding, renaming and merging players."""

from typing import Any

from django import forms

from games.forms.base import Form
from games.forms.league.fields import PlayerChoice, name_field
from games.forms.name_lists import split_names
from games.models import League, Player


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
    name = name_field()


class MergeForm(Form):
    into = PlayerChoice("Is really")

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        others = player.league.players.people().exclude(pk=player.pk)
        self.fields["into"].queryset = others  # type: ignore[attr-defined]
