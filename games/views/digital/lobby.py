"""The lobby, which is also where seats change hands during a game."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine import Refusal
from games.engine.rules.explain import describe_deal
from games.forms.digital.setup import NewSeatForm, posted_level
from games.models import Role
from games.models.digital import Level
from games.queries.digital.state import DigitalState
from games.services.digital.seats import add_seat, claim_seat, free_seat
from games.services.errors import status_of
from games.services.game.settings import rate_session
from games.views.access.role_decorators import FORM, POST, GameVisit, in_game


def card_table(visit: GameVisit) -> DigitalState:
    if not visit.session.digital:
        raise Http404
    return DigitalState(visit.session)


def lobby_context(visit: GameVisit, table: DigitalState) -> dict[str, Any]:
    return {
        "session": visit.session,
        "chairs": [(chair, chair.held_by(visit.device)) for chair in table.still_in],
        "seated": bool(table.held_by(visit.device)),
        "empty": [str(seat) for seat in table.empty],
        "between_hands": not table.deal and not visit.session.finished,
        "deal": describe_deal(visit.session.sheet().rules),
        "levels": Level,
        "form": NewSeatForm(),
    }


@in_game(Role.VIEWER)
def seats(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    table = card_table(visit)
    if table.latest is None:
        return redirect("play", visit.session.pk)
    return render(request, "digital/seats.html", lobby_context(visit, table))


@in_game(Role.PLAYER, POST)
def claim(request: HttpRequest, visit: GameVisit, number: int) -> HttpResponse:
    try:
        claim_seat(visit.session, number, visit.actor)
    except Refusal as refusal:
        return _refused(request, visit, refusal, refused_seat=number)
    return redirect("play", visit.session.pk)


@in_game(Role.PLAYER, POST)
def free(request: HttpRequest, visit: GameVisit, number: int) -> HttpResponse:
    level = posted_level(request.POST)
    try:
        free_seat(visit.session, number, visit.actor, level)
    except Refusal as refusal:
        return _refused(request, visit, refusal, refused_seat=number)
    return redirect("play" if level else "play-seats", visit.session.pk)


@in_game(Role.PLAYER, FORM)
def add(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    card_table(visit)
    if not request.POST:
        return redirect("play-seats", visit.session.pk)
    form, level = NewSeatForm(request.POST), posted_level(request.POST)
    if level:
        add_seat(visit.session, visit.actor, level=level)
        return redirect("play-seats", visit.session.pk)
    if form.is_valid():
        with form.showing_refusals():
            add_seat(visit.session, visit.actor, form.cleaned_data["name"])
            return redirect("play-seats", visit.session.pk)
    context = lobby_context(visit, card_table(visit)) | {"form": form}
    return render(request, "digital/seats.html", context, status=422)


@in_game(Role.HOST, POST)
def rate(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    rate_session(card_table(visit).session, request.POST.get("rated") == "yes", visit.actor)
    return redirect("play-seats", visit.session.pk)


def _refused(
    request: HttpRequest, visit: GameVisit, refusal: Refusal, refused_seat: int
) -> HttpResponse:
    table = card_table(visit)
    if refused_seat not in [chair.seat.number for chair in table.still_in]:
        raise refusal
    context = lobby_context(visit, table) | {
        "refused_seat": refused_seat,
        "problem": refusal.message,
    }
    return render(request, "digital/seats.html", context, status=status_of(refusal))
