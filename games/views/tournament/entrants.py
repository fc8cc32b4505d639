"""Check-in, late entry, withdrawal and substitutes."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from games.engine import BadRecord
from games.engine.names import join_names
from games.forms.tournament import NamesForm, SubstituteForm
from games.models import Role
from games.models.night import shared_night
from games.models.tournaments import Entrant, Tournament
from games.services.tournaments import entrants as services
from games.views.flash import flash
from games.views.roles import FORM, POST, Visit
from games.views.tournament.entry import go_to, in_tournament, page

_NAMED_IN_A_FLASH = 3


@in_tournament(Role.VIEWER)
def players(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    return page(request, "players", shared_night(tournament))


@in_tournament(Role.HOST, FORM)
def add(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    form = NamesForm(visit.league, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            names = form.cleaned_data["names"]
            if not names:
                raise BadRecord("Tap a name, or type one.", field="names")
            services.enter_players(tournament, names)
            who = join_names(names) if len(names) <= _NAMED_IN_A_FLASH else f"{len(names)} players"
            flash(request, f"Checked in {who}.")
            return go_to("tournament-players", tournament)
    night = shared_night(tournament)
    form.leave_out(night.entrants)
    return page(request, "add", night, form=form)


@in_tournament(Role.HOST, POST)
def check_in_everyone(request: HttpRequest, visit: Visit, tournament: Tournament) -> HttpResponse:
    services.check_in_everyone(tournament)
    return go_to("tournament-players", tournament)


@in_tournament(Role.HOST, FORM)
def entrant(
    request: HttpRequest, visit: Visit, tournament: Tournament, entrant_id: int
) -> HttpResponse:
    """What can happen to one entrant. Posted to, it puts a substitute in their place."""
    form = SubstituteForm(request.POST or None)
    night = shared_night(tournament)
    leaver = services.find_entrant(night, entrant_id)
    if form.is_valid():
        with form.showing_refusals():
            name = form.cleaned_data["name"]
            newcomer = services.substitute(tournament, entrant_id, name, visit.stamp)
            flash(request, f"{newcomer} takes the place of {leaver}.")
            return go_to("tournament-players", tournament)
    seated = night.current.table_of if night.current and not night.current.finished else {}
    return page(
        request,
        "entrant",
        night,
        form=form,
        entrant=leaver,
        table=seated.get(leaver.player),
        playing=services.game_in_hand(night, leaver),
        has_sat=night.has_sat(leaver),
        others=[p for p in visit.league.players.active().order_by("folded") if p not in seated],
    )


@in_tournament(Role.HOST, POST)
def mark(
    request: HttpRequest, visit: Visit, tournament: Tournament, entrant_id: int
) -> HttpResponse:
    status = request.GET.get("status", "")
    if status not in Entrant.Status.values:
        raise BadRecord("An entrant is expected, present or withdrawn.")
    marked = services.mark_entrant(tournament, entrant_id, Entrant.Status(status))
    if status == Entrant.Status.WITHDRAWN:
        back = urlencode({"status": Entrant.Status.PRESENT})
        undo = f"{tournament.address('mark-entrant', entrant_id)}?{back}"
        flash(request, f"{marked} has withdrawn. Results already earned stand.", undo=undo)
    return go_to("tournament-players", tournament)


@in_tournament(Role.HOST, POST)
def leave_now(
    request: HttpRequest, visit: Visit, tournament: Tournament, entrant_id: int
) -> HttpResponse:
    leaver = services.leave_now(tournament, entrant_id, visit.stamp)
    flash(request, f"{leaver} has withdrawn and left their table, where Undo brings them back.")
    return go_to("tournament-players", tournament)


@in_tournament(Role.HOST, POST)
def remove(
    request: HttpRequest, visit: Visit, tournament: Tournament, entrant_id: int
) -> HttpResponse:
    flash(request, f"{services.remove_entrant(tournament, entrant_id)} is off the list.")
    return go_to("tournament-players", tournament)
