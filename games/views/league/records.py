"""The league's records and past champions."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.league.records import Kind, LeagueRecord
from games.models import Player, Role
from games.views.access.role_decorators import Visit, in_league
from games.views.league.standings_presenter import Board


@dataclass(frozen=True)
class Title:
    """A kind of record, in words. `own` is its name on one player's page."""

    kind: Kind
    name: str
    own: str
    unit: str
    icon: str


TITLES = (
    Title("streak", "Longest streak", "Longest streak", "wins in a row", "trophy"),
    Title("false_declares", "Most false declares", "False declares", "times", "thermometer"),
    Title("comeback", "Biggest comeback", "Biggest comeback", "behind, and won", "chart"),
    Title("clubhouse", "Most trips to the clubhouse", "Trips to the clubhouse", "times", "flag"),
)


@in_league(Role.VIEWER)
def records(request: HttpRequest, visit: Visit) -> HttpResponse:
    board = Board.picked(request, visit.league)
    held = board.league_results.records(board.season, board.game)

    def holders(feats: list[LeagueRecord]) -> list[tuple[Player, str]]:
        players = [board.league_results.players[feat.player] for feat in feats]
        return [(player, board.games_url(player)) for player in players]

    context = {
        "board": board,
        "records": [
            (title, feats[0].value if feats else 0, holders(feats))
            for title in TITLES
            for feats in [held.get(title.kind, [])]
        ],
        "crowned": [
            (season, champions)
            for season in board.league_results.seasons
            if (champions := board.league_results.champions(season))
        ],
    }
    return render(request, "league/records.html", context)
