"""A hand as the table page sends it: for each seat a total, cards, or "sat out"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from games import engine
from games.engine.cards import read_rank
from games.engine.errors import quote
from games.engine.scoring.explain import headline
from games.engine.scoring.validation import check_declared
from games.models import Seat
from games.queries.game.event_log import EventLog

_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,9}")


@dataclass
class Line:
    """One player's part of the form. A caller with cards and a total has declared that total."""

    seat: Seat
    total: str = ""
    cards: str = ""
    sat_out: bool = False
    error: str = ""
    mismatch: bool = False
    value: int | None = None

    @property
    def name(self) -> str:
        return self.seat.player.name

    @property
    def blank(self) -> bool:
        return not (self.total or self.cards or self.sat_out)

    def ranks(self) -> list[str]:
        return self.cards.replace(",", " ").split()

    def number(self) -> int:
        text = self.total.replace("−", "-")
        if not _WHOLE_NUMBER.fullmatch(text):
            message = f"{quote(self.total)} is not a whole number. Enter {self.name}'s total."
            raise engine.BadRecord(message, player=self.name)
        return int(text)


class HandForm:
    def __init__(self, table: engine.Table, lines: Iterable[Line]) -> None:
        self.table, self.rules = table, table.rules
        self.lines = list(lines)
        self.as_points = not table.rules.has_caller
        self.caller: Line | None = None
        self.wild = ""
        self.miscount = False
        self.errors: dict[str, str] = {}

    @classmethod
    def empty(cls, log: EventLog) -> "HandForm":
        playing = () if log.sheet.finished else log.sheet.still_in
        return cls(log.table, (Line(log.seats[name]) for name in playing))

    @classmethod
    def missed(cls, log: EventLog, index: int) -> "HandForm":
        """A hand to go ahead of the event at `index`, for those who were in then."""
        then = replace(log.record, events=log.record.events[:index])
        playing = engine.replay(then).still_in
        return cls(engine.table_at(then), (Line(log.seats[name]) for name in playing))

    @classmethod
    def posted(cls, log: EventLog, table: engine.Table, data: QueryDict) -> "HandForm":
        """The seats are those that the phone showed, whoever has come or gone since."""
        seats = {str(seat.number): seat for seat in log.seats.values()}
        lines = {
            n: Line(
                seats[n],
                total=data.get(f"total_{n}", "").strip(),
                cards=data.get(f"cards_{n}", "").strip(),
                sat_out=bool(data.get(f"sat_out_{n}")),
            )
            for n in data.getlist("seats")
            if n in seats
        }
        form = cls(table, lines.values())
        form.as_points |= bool(data.get("as_points"))
        form.caller = lines.get(data.get("caller", ""))
        form.wild, form.miscount = data.get("wild", ""), bool(data.get("miscount"))
        return form

    @classmethod
    def stored(cls, log: EventLog, index: int, hand: engine.Hand) -> "HandForm":
        """A past hand, to be corrected."""
        table = engine.table_at(log.record, index)
        held = hand.shown if isinstance(hand, engine.ShownHand) else hand.points
        lines = {}
        for name in sorted(table.players, key=log.sheet.seat_of):
            lines[name] = line = Line(log.seats[name], sat_out=name not in held)
            holding = held.get(name)
            if isinstance(holding, tuple) and holding:
                line.cards = " ".join(holding)
            elif holding is not None:
                line.total = str(holding or 0)
        form = cls(table, lines.values())
        form.as_points = isinstance(hand, engine.PointsHand)
        if isinstance(hand, engine.ShownHand):
            form.caller, form.wild = lines[hand.caller], hand.wild or ""
            if form.caller.cards and hand.declared is not None:
                form.caller.total, form.miscount = str(hand.declared), hand.miscount
        return form

    def event(self) -> dict[str, Any] | None:
        """The hand as in a game record; or None, with the reasons left beside their rows."""
        for line in self.lines:
            if line.blank:
                line.error = f"Enter {line.name}'s total, or mark them as sat out."
        try:
            event = self._event()
            if not any(line.blank for line in self.lines):
                engine.read_event(event, self.table)
                return event
        except engine.Refusal as refusal:
            self.refuse(refusal)
        return None

    def preview(self) -> str:
        """The outcome so far, from the real scorer. A row not yet entered is no error."""
        try:
            self._count_cards()
            if not any(line.blank for line in self.lines):
                hand = engine.read_event(self._event(), self.table)
                assert isinstance(hand, engine.ShownHand | engine.PointsHand)
                return headline(engine.score_hand(hand, self.rules), self.rules)
            if (caller := self.caller) and caller.value is not None and caller.total:
                shown = {caller.name: caller.value}
                alone = engine.ShownHand(caller.name, shown, None, caller.number(), self.miscount)
                check_declared(alone, self.rules)
                return "Noted as a miscount" if self.miscount else "The cards agree"
        except engine.Refusal as refusal:
            self.refuse(refusal)
        return ""

    def refuse(self, refusal: engine.Refusal) -> None:
        for line in self.lines:
            if line.name == refusal.player:
                line.error = refusal.message
                line.mismatch = isinstance(refusal, engine.DeclaredMismatch)
                return
        self.errors["wild" if refusal.field == "wild" else "hand"] = refusal.message

    def _event(self) -> dict[str, Any]:
        lines = [line for line in self.lines if not (line.blank or line.sat_out)]
        if self.as_points:
            return {"type": "hand", "points": {line.name: line.number() for line in lines}}
        event: dict[str, Any] = {
            "type": "hand",
            "caller": self.caller and self.caller.name,
            "shown": {line.name: line.ranks() if line.cards else line.number() for line in lines},
        }
        for line in lines:
            if line.cards and line.total and line is not self.caller:
                message = f"Give {line.name}'s cards or their total, not both."
                raise engine.BadRecord(message, player=line.name)
        if self.caller and self.caller.cards and self.caller.total:
            event.update(declared=self.caller.number(), miscount=self.miscount)
        if self.wild:
            event["wild"] = self.wild
        return event

    def _count_cards(self) -> None:
        wild = read_rank(self.wild) if self.wild else None
        for line in self.lines:
            ranks = tuple(read_rank(card, line.name) for card in line.ranks())
            if ranks and (not self.rules.has_layout or len(ranks) == self.rules.hand_size):
                line.value = engine.hand_value(ranks, self.rules, wild)


def keeping_miscount(hand: dict[str, Any], old: engine.Hand) -> dict[str, Any]:
    """A record may have a miscount beside a bare total, for which the form has no field."""
    if isinstance(old, engine.ShownHand) and old.miscount and hand.get("caller") == old.caller:
        held = hand["shown"][old.caller]
        if isinstance(held, int) and held == old.shown[old.caller]:
            return {**hand, "declared": old.declared, "miscount": True}
    return hand
