"""Founding a league, with its first game or before it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine import Refusal
from games.forms.league.new_league import NewLeagueForm
from games.models import League, Role
from games.services.database.league_writes import atomically
from games.services.errors import status_of
from games.services.league.leagues import admit_founder, create_league, time_zones
from games.views.access.device_cookie import client_address, remember
from games.views.access.role_decorators import FORM, public
from games.views.common.flash_messages import flash


@public(FORM)
def new_league(request: HttpRequest) -> HttpResponse:
    form = NewLeagueForm(request.POST or None)
    status = 422 if form.is_bound else 200
    if form.is_valid():
        try:
            with founding(request, form.cleaned_data["name"]) as league:
                importing = "import" in request.POST
                response = redirect("import-sheet" if importing else "host-link", league.pk)
                make_host(request, response, league)
        except Refusal as refusal:
            form.refuse(refusal)
            status = status_of(refusal)
        else:
            if importing:
                flash(request, f"You are the host of {league}. Keep its host link, under Invite.")
            return response
    return render(request, "league/new_league.html", {"form": form}, status=status)


@contextmanager
def founding(request: HttpRequest, name: str = "") -> Iterator[League]:
    """A new league, which is kept only if the block ends well."""
    admit_founder(client_address(request), request.POST.get("passphrase", ""))
    zone = request.POST.get("timezone", "")
    with atomically():
        yield create_league(name, zone if zone in time_zones() else "UTC")


def make_host(request: HttpRequest, response: HttpResponse, league: League) -> None:
    remember(request, response, league.links.get(role=Role.HOST))
