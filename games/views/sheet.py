"""Looking back over a game: its sheet, chart, history and rules."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import Sheet, Step
from games.engine.checking import event_label
from games.engine.events import players_in
from games.engine.explaining import explain_event, explain_step
from games.engine.teaching import teach
from games.models import Device, Event, Role, Session
from games.models.log import load_versions
from games.views.charts import Series, line_chart
from games.views.roles import GameVisit, in_game
from games.views.scoreboard import entry_of


@dataclass(frozen=True)
class Cell:
    points: int | None
    total: int | None
    mark: str


@dataclass(frozen=True)
class Happening:
    """A line of the history: an event entered, corrected, restored or undone."""

    when: datetime
    who: str
    verb: str
    label: str
    event: Event
    text: str = ""
    entries: str = ""


@in_game(Role.VIEWER)
def sheet(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    log = visit.session.log
    lines = [
        {
            "event_id": log.versions[step.index].id,
            "step": step,
            "text": explain_step(step, log.sheet.rules),
            "cells": [_cell(player.name, step) for player in log.sheet.players],
        }
        for step in log.sheet.steps
    ]
    columns = [(log.seats[player.name].player, player) for player in log.sheet.players]
    context = {"session": visit.session, "sheet": log.sheet, "columns": columns, "lines": lines}
    return render(request, "game/sheet.html", context)


@in_game(Role.VIEWER)
def chart(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    log = visit.session.log
    players = sorted(log.sheet.players, key=lambda player: player.place)
    series = [Series(log.seats[p.name].player, _totals_by_hand(p.name, log.sheet)) for p in players]
    totals = ", ".join(f"{player.name} {player.total}" for player in players)
    summary = f"Totals hand by hand. After {len(log.sheet.hands)}: {totals}."
    context = {
        "session": visit.session,
        "sheet": log.sheet,
        "chart": line_chart(series, summary, log.sheet.rules.threshold),
        "players": [(log.seats[player.name].player, player) for player in players],
    }
    return render(request, "game/chart.html", context)


@in_game(Role.VIEWER)
def history(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    context = {"session": visit.session, "happenings": _happenings(visit.session)}
    return render(request, "game/history.html", context)


@in_game(Role.VIEWER)
def rules(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    sections = teach(visit.session.sheet().rules)
    return render(request, "game/rules.html", {"session": visit.session, "sections": sections})


def _cell(name: str, step: Step) -> Cell:
    result, mark = step.result, ""
    if result and result.fault and name == result.caller:
        mark = "caught"
    elif result and name in result.winners:
        mark = "won"
    return Cell(step.points.get(name), step.totals.get(name), mark)


def _totals_by_hand(name: str, sheet: Sheet) -> list[tuple[int, int]]:
    player = sheet.player(name)
    totals = {step.hands: step.totals[name] for step in sheet.steps if name in step.totals}
    if sheet.steps and name in sheet.steps[0].totals:
        totals = {0: 0} | totals
    last = player.stopped_after if player else None
    return [(hand, total) for hand, total in totals.items() if last is None or hand <= last]


def _happenings(session: Session) -> list[Happening]:
    log = session.log
    events = list(session.events.select_related("device", "undone_by").order_by("pk"))
    versions, states = load_versions(session), {event.pk: event.state for event in events}
    names = session.league.device_names()

    def who(device: Device | None) -> str:
        return names.get(device.pk, device.label) if device else ""

    found = []
    for event in events:
        _, place, said = versions[event.pk]
        label = event_label(event.kind, sum(hand.place < place for hand in log.hands))
        verbs = {None: "entered", Event.State.UNDONE: "restored"}
        verb = verbs.get(states.get(event.replaces_id or 0), "corrected")  # type: ignore[arg-type]
        listed = players_in(said) if event.kind == "hand" else ()
        entries = " · ".join(f"{name} {entry_of(name, said, log.record.rules)}" for name in listed)
        text = explain_event(said, log.record.rules)
        found.append(Happening(event.created, who(event.device), verb, label, event, text, entries))
        if event.undone:
            found.append(Happening(event.undone, who(event.undone_by), "undone", label, event))
    return sorted(found, key=lambda happening: happening.when)[::-1]
