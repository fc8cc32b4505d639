"""One game of a spreadsheet as a record, with what its blanks say about who left."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from games import engine
from games.engine.names.cleaning import clean_reason
from games.engine.scoring.validation import check_starters
from games.transfer.spreadsheets.read_rows import Line

REASON = "From the score sheet"


@dataclass(frozen=True)
class SheetGame:
    """`when` is midnight for a date with no time. `as_totals` numbers have had their milestones."""

    place: str
    when: datetime | None
    players: tuple[str, ...]
    lines: list[Line]
    as_totals: bool

    def record(self, rules: engine.HouseRules) -> engine.Record:
        players = self.players
        if self.as_totals:
            rules = rules.model_copy(update={"milestone_every": None})
        with about_game(self.place):
            events = (*self._events(), engine.End())
            check_starters(players)
            record = engine.Record(rules.for_players(len(players)), players, events, self.when)
            engine.check_record(record)
        return without_idle_leaves(record)

    def _events(self) -> Iterator[engine.Event]:
        leaving = self._leaving()
        for index, line in enumerate(self.lines):
            yield from line_events(line)
            yield from (engine.Leave(name) for name in leaving if leaving[name] == index)

    def _leaving(self) -> dict[str, int]:
        """Those whose last hands are blank, and the line that each leaves after."""
        lines = self.lines
        last = {name: index for index, line in enumerate(lines) for name in line.points}
        hands = [index for index, line in enumerate(lines) if _is_hand(line)]
        if not hands:
            return {}
        leaving = {name: index for name, index in last.items() if index < hands[-1]}
        # The last but one ends the game by leaving, so the other's lone scores are counted first.
        pair = lines[hands[-1]].points.keys()
        lone = [
            n for n, line in enumerate(lines) if line.hand is not None and len(line.points) == 1
        ]
        played_on = {name for index in lone for name in lines[index].points}
        if len(pair) == 2 and len(played_on) == 1 and lone[0] > hands[-1] and played_on < pair:
            leaving |= dict.fromkeys(pair - played_on, len(lines) - 1)
        return leaving


@contextmanager
def about_game(place: str) -> Iterator[None]:
    """A refusal inside is about the game that starts there."""
    try:
        yield
    except engine.Refusal as refusal:
        kind = engine.BadSheet if isinstance(refusal, engine.BadRecord) else type(refusal)
        raise kind(f"the game from {place}: {refusal.message}") from None


def line_events(line: Line) -> Iterator[engine.Event]:
    if _is_hand(line):
        yield engine.PointsHand(line.points)
        return
    reason = clean_reason(line.label or REASON)
    yield from (engine.Penalty(name, n, reason) for name, n in line.points.items() if n)


def without_idle_leaves(record: engine.Record) -> engine.Record:
    """Blanks after someone went out, or after the game was over, need no explaining."""
    if not any(isinstance(event, engine.Leave) for event in record.events):
        return record
    sheet = engine.replay(record)
    left = {player.name for player in sheet.players if player.status == "left"}
    kept = (it for it in record.events if not isinstance(it, engine.Leave) or it.player in left)
    return replace(record, events=tuple(kept))


def remarks_on_blanks(sheet: engine.Sheet) -> Iterator[str]:
    """For a game that came from a spreadsheet: where its blanks bear on the result."""
    for player in sheet.players:
        if player.status == "left":
            when = f"after hand {player.stopped_after}" if player.stopped_after else "before hand 1"
            yield f"{player.name} is taken to have left {when}, having no score in a later one."
    hands = [step.event for step in sheet.hands if isinstance(step.event, engine.PointsHand)]
    for name in sheet.winners:
        if missed := sum(name not in hand.points for hand in hands):
            yield f"{name} wins, but missed {missed} of the {len(hands)} hands."


def _is_hand(line: Line) -> bool:
    return line.kind == "hand" and len(line.points) > 1
