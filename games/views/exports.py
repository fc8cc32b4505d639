"""Data out: the standings, one game, or the whole league."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import PRESETS
from games.engine.history import night_of
from games.models import Role
from games.models.ledger import ledger_of
from games.transfer.archive import archive_file
from games.transfer.exports import game_table, record_file, standings_table
from games.views.downloads import download, download_spreadsheet
from games.views.roles import GameVisit, Visit, in_game, in_league


@in_league(Role.VIEWER)
def league_exports(request: HttpRequest, visit: Visit) -> HttpResponse:
    ledger = ledger_of(visit.league)
    context = {
        "ledger": ledger,
        "presets": {name: PRESETS[name].title for name in ledger.presets},
        "season": ledger.season_named(request.GET.get("season", "")),
    }
    return render(request, "transfer/exports.html", context)


@in_league(Role.VIEWER)
def standings(request: HttpRequest, visit: Visit) -> HttpResponse:
    league, wanted, game = visit.league, request.GET.get("season", ""), request.GET.get("game", "")
    season = ledger_of(league).season_named(wanted)
    if (wanted and not season) or (game and game not in PRESETS):
        raise Http404
    title = f"{league} {season or ''} {game} standings"
    tabs = {"Standings": standings_table(league, season, game)}
    return download_spreadsheet(title, request.GET.get("as", "csv"), tabs)


@in_league(Role.HOST)
def archive(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    return download(f"{league} archive {league.tonight}", *archive_file(league))


@in_game(Role.VIEWER)
def game(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    session = visit.session
    title = f"{session} {night_of(session.started, visit.league.zone)} {session.pk}"
    match request.GET.get("as"):
        case None:
            return render(request, "transfer/game_exports.html", {"session": session})
        case "json":
            return download(title, "json", record_file(session))
        case extension:
            return download_spreadsheet(title, str(extension), {"Scores": game_table(session)})
