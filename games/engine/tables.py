"""What a tournament does to one table's game: a result on paper, a substitute, a last hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.engine.events import (
    End,
    Event,
    Join,
    Leave,
    Penalty,
    PointsHand,
    Record,
    Reseat,
    RulesChange,
)
from games.engine.replay import replay
from games.engine.sheet import Sheet
from games.engine.standings import Earned, earnings

ON_PAPER = "reported on paper"


@dataclass(frozen=True, slots=True)
class Paper:
    """Final totals from paper are one hand, number `line`, which stands for `hands` hands."""

    line: int
    hands: int

    def stands_in(self, record: Record) -> bool:
        hands = [event for event in record.events if event.type == "hand"]
        return 0 < self.line == len(hands) and isinstance(hands[-1], PointsHand)


def paper_events(record: Record, totals: Mapping[str, int]) -> list[Event]:
    """What ends an unfinished game on exactly these totals, for those who are still in."""
    sheet = replay(record)
    points = {name: totals[name] - sheet.totals[name] for name in sheet.still_in}
    # The paper has had its milestones already, and a penalty never meets one.
    dropped = _after(record, [PointsHand(points)]).steps[-1].dropped
    events: list[Event] = [Penalty(name, points[name], ON_PAPER) for name in dropped]
    events.append(PointsHand(points | dict.fromkeys(dropped, 0)))
    return events if _after(record, events).finished else [*events, End()]


def before_paper(record: Record, paper: Paper | None) -> Record:
    """The game as it stood before its paper result, or before it was ended by hand."""
    events = list(record.events)
    if paper:
        del events[max(index for index, event in enumerate(events) if event.type == "hand") :]
    while events and _closes(events[-1]):
        events.pop()
    return replace(record, events=tuple(events))


def table_earnings(sheet: Sheet, paper: Paper | None) -> tuple[Earned, ...]:
    """What a table earned its players, with a paper result counted as the hands that it covers."""
    lines = earnings(sheet)
    if not paper or not lines:
        return lines
    reported = sheet.hands[-1].points
    return tuple(
        replace(line, hands=line.hands + paper.hands - 1) if line.player in reported else line
        for line in lines
    )


def substitution(sheet: Sheet, leaver: str, substitute: str) -> list[Event]:
    """One player takes another's chair. Joining comes first, so that a game of two goes on."""
    seating = tuple(substitute if name == leaver else name for name in sheet.seating)
    dealer = substitute if sheet.dealer == leaver else sheet.dealer
    return [Join(substitute), Reseat(seating, dealer), Leave(leaver)]


def last_hand(sheet: Sheet) -> list[Event]:
    """What makes the hand being played the last. Nothing, if it already is."""
    last = len(sheet.hands) + 1
    return [] if sheet.rules.hands == last else [RulesChange({"hands": last})]


def _after(record: Record, events: list[Event]) -> Sheet:
    return replay(replace(record, events=(*record.events, *events)))


def _closes(event: Event) -> bool:
    return isinstance(event, End) or (isinstance(event, Penalty) and event.reason == ON_PAPER)
