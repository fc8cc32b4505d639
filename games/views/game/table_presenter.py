"""A sheet, arranged for the table page."""

from dataclasses import dataclass
from typing import Any

from games.engine import Event, PointsHand, Rules, SheetPlayer, ShownHand, Step, explain_step
from games.engine.limits import MAX_POINTS
from games.engine.scoring.events import players_in
from games.engine.scoring.explain import amount, explain_event
from games.forms.game.hand import HandForm, Line
from games.models import Player, Seat
from games.queries.game.event_log import EventLog


@dataclass(frozen=True)
class Row:
    """`fill` is how much of the thermometer is full, in per cent."""

    seat: Seat
    standing: SheetPlayer | None
    line: Line | None
    fill: int = 0
    heat: str = ""
    gained: int | None = None


@dataclass(frozen=True)
class Latest:
    """The last thing that happened. In a game of differences, `drinks` says who owes what."""

    event_id: int
    text: str
    step: Step | None
    drinks: list[tuple[Player, str]]


def rows(log: EventLog, form: HandForm) -> list[Row]:
    sheet = log.sheet
    lines = {line.name: line for line in form.lines}
    top = sheet.rules.threshold or max(1, *sheet.totals.values())
    last_points = sheet.steps[-1].points if sheet.steps and not sheet.paper else {}
    found = []
    for name in dict.fromkeys([*sheet.seating, *lines]):
        standing = sheet.player(name)
        fill = max(0, min(100, round(100 * standing.total / top))) if standing else 0
        heat = "hot" if fill >= 80 else "warm" if fill >= 50 else "cool"
        heat = heat if sheet.rules.threshold else "plain"
        found.append(
            Row(log.seats[name], standing, lines.get(name), fill, heat, last_points.get(name))
        )
    if sheet.finished:
        return sorted(found, key=lambda row: row.standing.place if row.standing else len(found))
    return sorted(found, key=lambda row: row.seat.player.name not in sheet.still_in)


def latest(log: EventLog) -> Latest | None:
    if not log.versions:
        return None
    version, rules = log.versions[-1], log.sheet.rules
    step = log.sheet.steps[-1]
    if step.index < len(log.versions) - 1:
        text = f"{explain_event(version.event, rules)} Kept, but not counted: the game was over."
        return Latest(version.id, text, None, [])
    parts = log.sheet.steps[-len(log.entered_with(step.index)) :]
    owing = sorted(step.points.items(), key=lambda item: -item[1])
    drinks = [
        (log.seats[name].player, amount(points, rules))
        for name, points in owing
        if points > 0 and step.result and rules.scoring == "difference"
    ]
    return Latest(version.id, " ".join(explain_step(part, rules) for part in parts), step, drinks)


def pad_facts(rules: Rules, as_points: bool) -> dict[str, Any]:
    """All that the pad knows of the rules: which keys to offer, and what each card is worth."""
    least, most = (-MAX_POINTS, MAX_POINTS) if as_points else rules.total_range
    return {
        "asPoints": as_points,
        "least": least,
        "most": most,
        "ranks": rules.ranks,
        "values": rules.values,
        "addsUp": not rules.cancels_pairs,
        "wild": rules.wild,
        "square": rules.has_layout,
        "handSize": rules.hand_size,
    }


def side_by_side(theirs: Event, ours: Event, rules: Rules) -> list[tuple[str, str, str]]:
    """Two versions of a hand: each player's name, and what each version has for them."""
    names = dict.fromkeys([*players_in(theirs), *players_in(ours)])
    return [(name, entry_of(name, theirs, rules), entry_of(name, ours, rules)) for name in names]


def entry_of(name: str, hand: Event, rules: Rules) -> str:
    """What was entered for one player: `12`, or `A 2 7, declared`."""
    if isinstance(hand, ShownHand) and name in hand.shown:
        held = hand.shown[name]
        shown = str(held) if isinstance(held, int) else " ".join(held) or "no cards"
        wild = f", {hand.wild} wild" if hand.wild else ""
        return f"{shown}, {rules.words.called}{wild}" if name == hand.caller else shown
    if isinstance(hand, PointsHand) and name in hand.points:
        return str(hand.points[name])
    return "sat out"
