"""The view decorator that finds the tournament named in the URL."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.models import Role
from games.models.tournament import Tournament
from games.views.access.role_decorators import GET, View, Visit, in_league

TournamentView = Callable[Concatenate[HttpRequest, Visit, Tournament, ...], HttpResponse]


def in_tournament(role: Role, methods: tuple[str, ...] = GET) -> Callable[[TournamentView], View]:
    """`in_league`, for a route with `<tournament_id>` too. The view gets the tournament."""

    def decorate(view: TournamentView) -> View:
        @in_league(role, methods)
        @wraps(view)
        def enter(request: HttpRequest, visit: Visit, tournament_id: str, **ids: Any) -> Any:
            tournament = get_object_or_404(visit.league.tournaments, pk=tournament_id)
            return view(request, visit, tournament, **ids)

        return enter

    return decorate
