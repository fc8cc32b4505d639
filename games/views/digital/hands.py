"""Finished hands, with every card face up: the result, and stepping through the moves."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.engine import explain_step, hand_value, score_hand
from games.engine.explaining import explain_event
from games.engine.play import State
from games.engine.play.deck import ranks_of
from games.engine.play.telling import tell
from games.models import Role
from games.models.card_table import CardTable
from games.models.digital import Deal
from games.views.digital.lobby import card_table
from games.views.roles import GameVisit, in_game


def showdown(table: CardTable, deal: Deal) -> dict[str, Any]:
    """Everyone's cards, lowest first, and why they scored as they did."""
    log, state = table.session.log, deal.state
    rules, shown = state.terms.rules, state.shown(table.names(deal))
    result = score_hand(shown, rules)
    index = log.index_of(deal.event_id or 0)
    step = next((step for step in log.sheet.steps if step.index == index), None)
    rows = _rows(table, deal, state)
    for row in rows:
        name = row["player"].name
        row["points"], row["total"] = result.points[name], step.totals[name] if step else None
        row["called"], row["won"] = name == shown.caller, name in result.winners
        row["out"] = step and name in step.went_out
    return {
        "terms": state.terms,
        "rows": sorted(rows, key=lambda row: (row["worth"], not row["won"])),
        "reason": explain_step(step, rules) if step else explain_event(shown, rules),
        "caught": result.fault is not None,
        "timed_out": state.log[-1].kind == "timeout",
        "counted": step is not None,
    }


@in_game(Role.VIEWER)
def hands(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    log = card_table(visit).session.log
    told = {
        log.versions[step.index].id: explain_step(step, log.sheet.rules) for step in log.sheet.hands
    }
    deals = visit.session.deals.filter(finished=True).order_by("-pk")
    lines = [
        {"pk": pk, "number": number, "reason": told.get(event, "Since corrected or undone.")}
        for pk, number, event in deals.values_list("pk", "number", "event")
    ]
    return render(request, "digital/hands.html", {"session": visit.session, "hands": lines})


@in_game(Role.VIEWER)
def step_through(request: HttpRequest, visit: GameVisit, deal_id: int) -> HttpResponse:
    table = card_table(visit)
    deal = get_object_or_404(visit.session.deals, pk=deal_id, finished=True)
    # One step for each thing that the table saw: the last state with each length of log.
    steps = list({len(state.log): state for state in deal.states()}.values())
    given, last = request.GET.get("step", ""), len(steps) - 1
    step = min(int(given[:6]), last) if given.isdecimal() else 0
    state = steps[step]
    rows = _rows(table, deal, state)
    if step:
        rows[state.log[len(steps[step - 1].log)].seat] |= {"moving": True, "drawn": state.drawn}
    context = {
        "session": visit.session,
        "number": deal.number,
        "terms": state.terms,
        "rows": rows,
        "stock": len(state.stock),
        "pile": state.pile[-1:],
        "told": tell(state.log, table.names(deal), state.terms)[-2:] or ["The cards are dealt."],
        "reason": showdown(table, deal)["reason"] if step == last else "",
        "step": step,
        "last": last,
        "back": max(0, step - 1),
        "on": min(last, step + 1),
    }
    return render(request, "digital/step_through.html", context)


def _rows(table: CardTable, deal: Deal, state: State) -> list[dict[str, Any]]:
    terms = state.terms
    return [
        {
            "player": table.seats[number].player,
            "cards": cards,
            "worth": hand_value(ranks_of(cards), terms.rules, terms.wild),
        }
        for number, cards in zip(deal.order, state.hands, strict=True)
    ]
