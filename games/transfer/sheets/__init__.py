"""Score sheets as people keep them: from tabs of cells to games.

`blocks` finds each table, `columns` what its columns hold, `lines` its hands, `grouping` its
games, and `totals` whether its numbers run on.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from games import engine
from games.engine.checking import check_starters
from games.engine.errors import quote
from games.engine.names import clean_reason
from games.transfer.grids.grid import Grid
from games.transfer.inquiry import Inquiry, Question
from games.transfer.sheets import words
from games.transfer.sheets.blocks import Block, find_blocks
from games.transfer.sheets.columns import map_columns
from games.transfer.sheets.dates import DateReader, looks_like_date
from games.transfer.sheets.grouping import Group, group_lines
from games.transfer.sheets.lines import Line, LineReader, Spellings
from games.transfer.sheets.totals import as_points, mark_bare_total

TABS = {"skip": "Leave out", "read": "Read"}
MAX_GAMES = 20_000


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
        try:
            events = (*(event for line in self.lines for event in _events(line)), engine.End())
            check_starters(players)
            record = engine.Record(rules.for_players(len(players)), players, events, self.when)
            engine.check_record(record)
        except engine.Refusal as refusal:
            kind = engine.BadSheet if isinstance(refusal, engine.BadRecord) else type(refusal)
            raise kind(f"the game from {self.place}: {refusal.message}") from None
        return record


def read_sheets(grids: list[Grid], inquiry: Inquiry) -> list[SheetGame]:
    blocks = [block for grid in grids for block in _blocks(grid, len(grids) > 1, inquiry)]
    mapped = [(block, map_columns(block, inquiry)) for block in blocks]
    cells = [
        cell
        for block, columns in mapped
        for row in (block.headings, *block.rows)
        for column, cell in row.cells.items()
        if column in columns["date"]
        or ((len(row.cells) == 1 or row is block.headings) and looks_like_date(cell))
    ]
    dates, names = (
        DateReader([*cells, *(block.date for block in blocks)], inquiry),
        Spellings(inquiry),
    )
    tables, seatings = [], []
    for block, columns in mapped:
        reader = LineReader(block, columns, dates, names, inquiry)
        lines = reader.lines()
        seatings.append({name: column for column, name in reader.players.items()})
        if not columns["names"]:
            mark_bare_total(lines, block.grid, inquiry)
        groups = group_lines(lines, block.grid, inquiry)
        for group in groups:
            if block.date and not any(line.when for line in group.lines):
                group.lines[0].when = dates.read(block.date)
        if not groups:
            inquiry.note(f"The table at {block.grid.place(block.headings.number)} has no scores.")
        tables.append(groups)
    if (count := sum(map(len, tables))) > MAX_GAMES:
        raise engine.TooLarge(f"A file can have at most {MAX_GAMES:,} games.")
    if not count:
        raise engine.BadSheet(
            "No scores were found. A sheet needs a row of players' names, with numbers under them."
        )
    return [
        _game(group, seating, inquiry)
        for groups, seating in zip(as_points(tables, inquiry), seatings, strict=True)
        for group in groups
    ]


def _blocks(grid: Grid, one_of_many: bool, inquiry: Inquiry) -> list[Block]:
    found = Inquiry()
    blocks = find_blocks(grid, found)
    if one_of_many and grid.rows:
        tab = quote(grid.tab)
        summary = not words.SUMMARY_TAB.isdisjoint(words.word(grid.tab).split())
        usual = "skip" if grid.hidden or not blocks else None if summary else "read"
        text = f"does tab {tab} have games of its own, or only add up the others?"
        question = Question("tab", text, TABS, usual, grid.tab)
        if inquiry.ask(question) == "skip":
            if usual and not inquiry.answer(question):
                why = "is hidden" if blocks else "has no table of scores"
                inquiry.note(f"Tab {tab} {why}, so it was left out.")
            return []
    inquiry.notes |= found.notes
    return blocks


def _game(group: Group, seating: dict[str, int], inquiry: Inquiry) -> SheetGame:
    lines = group.scored
    for line in lines:
        if line.kind == "hand" and len(line.points) == 1:
            inquiry.note(f"{group.grid.place(line.row)} has one score, so it counts as a penalty.")
    when = next((line.when for line in lines if line.when), None)
    named = dict.fromkeys(name for line in lines for name in line.points)
    players = tuple(sorted(named, key=lambda name: seating.get(name, 0)))
    return SheetGame(group.grid.place(lines[0].row), when, players, lines, group.whole)


def _events(line: Line) -> Iterator[engine.Event]:
    if line.kind == "hand" and len(line.points) > 1:
        yield engine.PointsHand(line.points)
        return
    reason = clean_reason(line.label or "From the score sheet")
    yield from (engine.Penalty(name, n, reason) for name, n in line.points.items() if n)
