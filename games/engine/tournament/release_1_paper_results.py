"""Finding a paper result as release 1 stored it, for its databases and its archives.

It was a hand of points that made up the totals, with a penalty before it for anyone whom a
milestone would have dropped, and perhaps an `end` after it. Its tournament table said which hand
that was (`line`) and how many it stood for (`hands`).
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.scoring.events import End, Paper, Penalty, PointsHand, Record
from games.engine.scoring.replay import replay

_REASON = "reported on paper"


class OldPaper(NamedTuple):
    """`paper` takes the place of the event at index `hand`, and those at `others` go with it."""

    paper: Paper
    hand: int
    others: list[int]


def find_old_paper(
    record: Record, line: int, hands: int, hands_undone: Sequence[int]
) -> OldPaper | None:
    """It keeps the totals that the game ended on. `hands_undone` counts, for each event, the
    hands before it that have been undone. A result that was undone at the table is not found."""
    sheet, events = replay(record), record.events
    if not (sheet.finished and sheet.hands and hands):
        return None
    last = sheet.hands[-1]
    numbers = range(last.hands, last.hands + hands_undone[last.index] + 1)
    if not isinstance(last.event, PointsHand) or line not in numbers:
        return None
    penalties = {
        index: event.player
        for index, event in enumerate(events[: last.index])
        if isinstance(event, Penalty) and event.reason == _REASON
    }
    listed = {*last.points, *penalties.values()}
    totals = {name: total for name, total in sheet.totals.items() if name in listed}
    end = [step.index for step in sheet.steps[-1:] if isinstance(step.event, End)]
    return OldPaper(Paper(totals, line - 1 + hands), last.index, [*penalties, *end])
