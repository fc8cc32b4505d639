"""Setting up a league before its first game."""

from typing import Any

from django import forms
from django.conf import settings

from games.forms.league.settings import LeagueForm


class NewLeagueForm(LeagueForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"timezone": "UTC"})
        if settings.PASSPHRASE:
            self.fields["passphrase"] = forms.CharField(
                label="This server's passphrase", required=False, widget=forms.PasswordInput
            )
