"""A league's home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games import live
from games.models import Role, load_logs
from games.services.leagues import name_league
from games.views.roles import POST, Visit, in_league

GAMES_SHOWN = 20


@in_league(Role.VIEWER)
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    games = list(visit.league.sessions.kept().order_by("-changed")[:GAMES_SHOWN])
    load_logs(games)
    return render(request, "league/home.html", {"games": games})


@in_league(Role.VIEWER)
def stream(request: HttpRequest, visit: Visit) -> HttpResponse:
    return live.open_stream(visit.league, visit.link)


@in_league(Role.HOST, POST)
def name(request: HttpRequest, visit: Visit) -> HttpResponse:
    name_league(visit.league, request.POST.get("name", ""))
    return redirect("league-invite", visit.league.pk)
