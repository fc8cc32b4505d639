"""Starting a digital game, and playing it again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.engine import Refusal
from games.forms.digital.setup import SetUpForm
from games.models import Device, Grant, Role, Session
from games.models.digital import DigitalChair
from games.queries.digital.state import DigitalState
from games.services.database.league_writes import Actor, league_transaction
from games.services.digital.deals_and_moves import deal_next
from games.services.digital.seats import open_table, play_again
from games.services.errors import status_of
from games.services.game.sessions import start_session
from games.views.access.device_cookie import device_digest, renew_cookie
from games.views.access.role_decorators import (
    FORM,
    POST,
    GameVisit,
    Visit,
    in_game,
    in_league,
    public,
)
from games.views.game.rematch import before_rematch, wants_new_rules
from games.views.game.start import found_league, start_page, wanted_game


@public(FORM)
def set_up_first(request: HttpRequest) -> HttpResponse:
    """With no league yet, one is created. A returning device plays in its own."""
    held = Grant.objects.filter(device__digest=device_digest(request), link__session=None)
    grant = held.filter(link__role__gte=Role.PLAYER).order_by("created").last()
    if grant and not request.POST:
        return redirect("play-new", grant.link.league_id)
    form = SetUpForm(None, request.POST or None)
    if record := wanted_game(request, form):
        try:
            session, _ = found_league(request, record)
            actor = Actor(Role.HOST, device=Device.objects.get(digest=device_digest(request)))
            response = _sit_down(open_table(session, actor, form.bot_levels), actor)
        except Refusal as refusal:
            form.refuse(refusal)
            return start_page(request, form, status_of(refusal))
        renew_cookie(request, response)
        return response
    return start_page(request, form)


@in_league(Role.PLAYER, FORM)
def set_up(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = SetUpForm(visit.league, request.POST or None)
    if record := wanted_game(request, form):
        try:
            with league_transaction(visit.league):
                session = start_session(visit.league, record, visit.actor, form.rule_set)
                return _sit_down(open_table(session, visit.actor, form.bot_levels), visit.actor)
        except Refusal as refusal:
            form.refuse(refusal)
    return start_page(request, form, own_name=_own_name(visit))


@in_game(Role.PLAYER, POST)
def rematch(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    if question := before_rematch(request, visit):
        return question
    if not visit.session.digital:
        return redirect(visit.session)
    return _sit_down(play_again(visit.session, visit.actor, wants_new_rules(request)), visit.actor)


def _sit_down(session: Session, actor: Actor) -> HttpResponse:
    """With nobody to wait for, there is no need for a lobby."""
    table = DigitalState(session)
    if all(chair.level or chair.held_by(actor.device) for chair in table.still_in):
        deal_next(session, 0, actor)
    return redirect("play", session.pk)


def _own_name(visit: Visit) -> str:
    """Whoever last set a game up on this device; or else its owner."""
    sat = DigitalChair.objects.filter(device=visit.device, seat__session__league=visit.league)
    last = sat.order_by("-seat__session__started", "seat__number").first()
    owner = visit.device.owners.filter(league=visit.league).first()
    player = last.seat.player if last else owner and owner.player
    return player.name if player and not player.removed else ""
