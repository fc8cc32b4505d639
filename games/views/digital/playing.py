"""The card table: what a device is shown of a digital game, and its moves."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.engine import Refusal
from games.engine.bots import hint
from games.engine.explaining import explain_ending
from games.engine.play import Golf, read_move
from games.engine.play.telling import name_move
from games.forms.digital import posted_number
from games.models import Role, Session
from games.models.card_table import CardTable
from games.models.digital import Deal, DigitalChair
from games.services.deals import deal_next, make_move, move_bots
from games.services.errors import Conflict, status_of
from games.views.digital.felt import lay_out
from games.views.digital.hands import showdown
from games.views.digital.lobby import card_table, lobby_context
from games.views.roles import POST, GameVisit, in_game


@in_game(Role.VIEWER)
def play(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    return _page(request, visit, request.GET.get("as", ""))


@in_game(Role.PLAYER, POST)
def move(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    deal, place, made = (posted_number(request.POST, name) for name in ("deal", "place", "made"))
    try:
        chosen = read_move(request.POST.get("move", ""))
        make_move(visit.session, deal, place, made, chosen, visit.stamp)
    except Refusal as refusal:
        visit.session.refresh_from_db()
        return _page(request, visit, request.POST.get("as", ""), refusal)
    return _back_to_cards(request, visit)


@in_game(Role.PLAYER, POST)
def bots(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    deal, seen = posted_number(request.POST, "deal"), posted_number(request.POST, "seen")
    # Every open page asks, and all but the first are too late.
    with suppress(Conflict):
        move_bots(visit.session, deal, seen, visit.stamp)
    return _back_to_cards(request, visit)


@in_game(Role.PLAYER, POST)
def next_hand(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    deal_next(visit.session, posted_number(request.POST, "after"), visit.stamp)
    return redirect("play", visit.session.pk)


def _back_to_cards(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    """On a shared phone, the cards that were uncovered stay so."""
    uncovered = request.POST.get("as", "")[:40]
    query = f"?{urlencode({'as': uncovered})}" if uncovered else ""
    return redirect(reverse("play", args=[visit.session.pk]) + query)


def _page(
    request: HttpRequest, visit: GameVisit, uncovered: str, refusal: Refusal | None = None
) -> HttpResponse:
    table, sheet = card_table(visit), visit.session.sheet()
    own = table.held_by(visit.device) if visit.role >= Role.PLAYER else []
    if table.latest is None and not sheet.finished and not visit.session.discarded:
        scene = {"scene": "lobby", **lobby_context(visit, table)}
    elif table.deal and not (unseen := _unseen_result(table, table.deal, own)):
        scene = _hand_in_play(visit, table, table.deal, own, uncovered)
    else:
        scene = _between_hands(table, unseen if table.deal else table.latest)
    context = {
        "session": visit.session,
        "sheet": sheet,
        "rules": sheet.rules,
        "seated": bool(own),
        "problem": refusal and refusal.message,
    }
    status = status_of(refusal) if refusal else 200
    return render(request, "digital/play.html", context | scene, status=status)


def _unseen_result(table: CardTable, current: Deal, own: list[DigitalChair]) -> Deal | None:
    """The hand before this one, if a player here was in it and has not yet moved on."""
    last = table.session.deals.filter(pk__lt=current.pk, finished=True).order_by("pk").last()
    if last and any(chair.seen < last.pk and chair.seat.number in last.order for chair in own):
        return last
    return None


def _between_hands(table: CardTable, deal: Deal | None) -> dict[str, Any]:
    session = table.session
    return {
        "scene": "showdown",
        "scene_key": deal.pk if deal else 0,
        "hand": deal,
        "showdown": showdown(table, deal) if deal and deal.finished else None,
        "only_bots": all(chair.seat.player.bot for chair in table.still_in),
        "ending": explain_ending(session.sheet()),
        "rematch": session.finished and Session.objects.kept().filter(rematch_of=session).first(),
    }


def _hand_in_play(
    visit: GameVisit, table: CardTable, deal: Deal, own: list[DigitalChair], uncovered: str
) -> dict[str, Any]:
    state, waiting = deal.state, table.waiting_for()
    places = [
        deal.order.index(chair.seat.number) for chair in own if chair.seat.number in deal.order
    ]
    place, cover = (places[0] if len(places) == 1 else None), None
    due = [place for place in waiting if place in places]
    if len(places) > 1 and due:
        # A shared phone shows a seat's cards only at an address that holds for this one turn.
        look = isinstance(state, Golf) and state.look and state.look.first
        token = f"{deal.pk}-{due[0]}-{'look' if look else state.turns}"
        if uncovered == token:
            place = due[0]
        else:
            cover = {"player": waiting[due[0]].seat.player, "token": token}
    players = [table.seats[number].player for number in deal.order]
    scene: dict[str, Any] = {
        "scene": "felt",
        "scene_key": f"{deal.pk}-{place}",
        "hand": {"pk": deal.pk, "number": deal.number, "moves": len(deal.played)},
        "felt": lay_out(state.view(place), players, table.session.sheet().totals),
        "cover": cover,
        "bot_due": visit.can_score and any(chair.level for chair in waiting.values()),
        "absent": [
            str(chair) for chair in waiting.values() if not chair.level and chair not in own
        ],
        "given_up": [
            chair.seat
            for chair in table.still_in
            if chair.away and chair.device_id == visit.device.pk and visit.can_score
        ],
    }
    if place is not None:
        scene |= {"place": place, "made": deal.moves_by(place), "uncovered": uncovered}
    if place in waiting:
        advice = hint(state, place)
        scene["hint"] = {"move": name_move(advice.move, state.terms), "why": advice.why}
    return scene
