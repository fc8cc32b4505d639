"""What everyone at a tournament reads: the tables, the order and the printed sheets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.engine.short_names import short_names
from games.models import Role
from games.models.night import Night, shared_night
from games.models.tournaments import Round, Tournament
from games.services.access import name_owner
from games.services.exporting import as_it_stands
from games.transfer.tournaments import tournament_tabs
from games.views.downloads import download_spreadsheet
from games.views.roles import POST, Visit
from games.views.tournament import boards
from games.views.tournament.entry import in_tournament, numbers, page

PAPER_LINES = 20


@in_tournament(Role.VIEWER)
def tonight(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    return tables_page(request, visit, shared_night(tournament))


@in_tournament(Role.VIEWER)
def past_round(
    request: HttpRequest, visit: Visit, tournament: Tournament, number: int
) -> HttpResponse:
    night = shared_night(tournament)
    if not 0 < number <= len(night.rounds):
        raise Http404
    return tables_page(request, visit, night, night.rounds[number - 1])


@in_tournament(Role.VIEWER)
def order(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    night = shared_night(tournament)
    return page(request, "order", night, lines=boards.order_lines(night))


@in_tournament(Role.VIEWER)
def sheets(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    night = shared_night(tournament)
    published = [round_ for round_ in night.rounds if round_.published]
    playing = night.current if night.current and night.current.playing else None
    planned = playing.rules.hands if playing and playing.rules else None
    return page(
        request,
        "print",
        night,
        lines=boards.order_lines(night) if night.has_results else [],
        results=[(round_, boards.table_cards(round_)) for round_ in published if round_ != playing],
        playing=playing,
        directory=boards.directory(playing) if playing else [],
        hands=range(1, min(planned or PAPER_LINES, PAPER_LINES) + 1),
    )


@in_tournament(Role.VIEWER)
def spreadsheet(
    request: HttpRequest, visit: Visit, tournament: Tournament, extension: str
) -> HttpResponse:
    with as_it_stands(visit.league):
        tabs = tournament_tabs(tournament)
    return download_spreadsheet(tournament.name, extension, tabs)


@in_tournament(Role.PLAYER, POST)
def this_is_me(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    entrant = tournament.entrants.filter(pk__in=numbers(request.POST.getlist("entrant"))).first()
    name_owner(visit.device, visit.league, entrant.player if entrant else None)
    return redirect(tournament)


def tables_page(
    request: HttpRequest, visit: Visit, night: Night, round_: Round | None = None, error: str = ""
) -> HttpResponse:
    """A round's tables; by default the current round's, with what the host can do next."""
    round_ = round_ or night.current
    owner = visit.device.owners.filter(league=visit.league).select_related("player").first()
    player = owner.player if owner else None
    me = (night.plays_for(player) or night.entrants.get(player.name)) if player else None
    lines = boards.order_lines(night)
    shown = round_ is not None and (round_.published is not None or visit.is_host)
    return page(
        request,
        "tables",
        night,
        round=round_,
        cards=boards.table_cards(round_) if round_ and shown else [],
        repeats=night.repeats(round_) if round_ and not (round_.final or round_.published) else [],
        clock=boards.clock(night) if round_ == night.current else None,
        podium=boards.podium(night, lines),
        me=me,
        my_line=next((line for line in lines if line.entrant == me), None),
        tied=[night.entrants[name] for name in night.tie.tied] if night.at_the_cut else [],
        passed_over=[(night.entrants[p.player], p.place) for p in night.passed_over],
        short_names=short_names(night.entrants),
        picked=numbers(request.POST.getlist("drawn")),
        error=error,
    )
