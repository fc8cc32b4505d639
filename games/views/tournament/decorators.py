"""Finding the tournament that an address names, and rendering its pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.models import Role
from games.models.tournament import Tournament
from games.queries.tournament.state import TournamentState
from games.views.access.role_decorators import GET, View, Visit, in_league
from games.views.tournament.presenters import describe_plan, stage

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


def go_to(name: str, tournament: Tournament, *ids: int) -> HttpResponse:
    return redirect(tournament.address(name, *ids))


def page(
    request: HttpRequest, template: str, state: TournamentState, **context: Any
) -> HttpResponse:
    """One of the tournament's pages. A posted one is shown again only when it was refused."""
    context |= {"state": state, "tournament": state.tournament}
    context |= {"stage": stage(state), "plan_in_words": describe_plan(state)}
    status = 422 if request.method == "POST" else 200
    return render(request, template, context, status=status)


def numbers(texts: list[str]) -> list[int]:
    """The ids or counts among some posted values."""
    return [int(text) for text in texts if text.isascii() and text.isdecimal() and len(text) < 19]
