"""The standings page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.models import Role
from games.views.access.role_decorators import Visit, in_league
from games.views.league.standings_presenter import Board


@in_league(Role.VIEWER)
def standings(request: HttpRequest, visit: Visit) -> HttpResponse:
    board = Board.picked(request, visit.league, current=True)
    table = board.league_results.shared_text(
        (board.query, visit.league.tonight),
        lambda: render_to_string("league/partials/full_standings.html", {"board": board}),
    )
    return render(request, "league/standings.html", {"board": board, "table": table})
