"""A game's history: every entry, correction and undo, with the way to take each back."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.checking import event_label
from games.engine.events import players_in
from games.engine.explaining import explain_event, explain_step
from games.models import Device, Event, Role, Session
from games.models.log import Place, load_versions
from games.views.roles import GameVisit, in_game
from games.views.scoreboard import entry_of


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
def history(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    context = {"session": visit.session, "happenings": _happenings(visit.session)}
    return render(request, "game/history.html", context)


def _happenings(session: Session) -> list[Happening]:
    log, rules = session.log, session.record().rules
    events = list(session.events.select_related("device", "undone_by").order_by("pk"))
    versions, names = load_versions(session), session.league.device_names()
    steps = {log.versions[step.index].id: step for step in log.sheet.steps}

    def who(device: Device | None) -> str:
        return names.get(device.pk, device.label) if device else ""

    found, earlier = [], dict[Place, Event]()
    for event in events:
        _, place, said, _ = versions[event.pk]
        label = event_label(event.kind, sum(hand.place < place for hand in log.hands))
        verb = _verb(event, earlier.get(place))
        earlier[place] = event
        listed = players_in(said) if event.kind == "hand" else ()
        entries = " · ".join(f"{name} {entry_of(name, said, rules)}" for name in listed)
        step = steps.get(event.pk)
        text = explain_step(step, rules) if step else explain_event(said, rules)
        found.append(Happening(event.created, who(event.device), verb, label, event, text, entries))
        if event.undone:
            found.append(Happening(event.undone, who(event.undone_by), "undone", label, event))
    return sorted(found, key=lambda happening: happening.when)[::-1]


def _verb(event: Event, before: Event | None) -> str:
    """`before` is the version that last stood in its place."""
    if event.replaces_id is None or before is None:
        return "entered"
    return "restored" if before.undone else "corrected"
