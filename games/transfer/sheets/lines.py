"""Turning a table of any shape into lines: one for each hand, with everyone's number in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from games.engine import BadSheet, Refusal
from games.engine.limits import MAX_POINTS
from games.engine.names import clean_name, fold_name, require_distinct
from games.transfer.grids.grid import Row, shown
from games.transfer.inquiry import Inquiry
from games.transfer.sheets import words
from games.transfer.sheets.blocks import Block
from games.transfer.sheets.columns import Columns
from games.transfer.sheets.dates import DateReader, looks_like_date
from games.transfer.sheets.numbers import is_error, is_number, read_number, read_score, sat_out
from games.transfer.sheets.words import numbered, word


@dataclass(slots=True)
class Line:
    """An `aside` is a penalty or the like, with its `label`. A `break` parts two games."""

    row: int
    kind: Literal["hand", "aside", "total", "break"] = "hand"
    points: dict[str, int] = field(default_factory=dict)
    when: datetime | None = None
    game: str = ""
    hand: int | None = None
    label: str = ""


class Spellings(dict[str, str]):
    """Each cell's name, as the file first spelt it."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.first: dict[str, str] = {}
        self.bare: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        name = clean_name(cell)
        self[cell] = name = self.first.setdefault(fold_name(name), name)
        bare = "".join(filter(str.isalnum, fold_name(name))) or name
        if (other := self.bare.setdefault(bare, name)) != name:
            self.inquiry.note(f"{other} and {name} were read as two people.")
        return name


@dataclass
class LineReader:
    block: Block
    columns: Columns
    dates: DateReader
    names: Spellings
    inquiry: Inquiry

    def __post_init__(self) -> None:
        self.scores = set(self.columns["player"] + self.columns["points"])
        leading = [n for role in ("date", "game", "hand", "names") for n in self.columns[role]]
        self.labels = {*leading, min(self.block.headings.cells), 0}
        self.players: dict[int, str] = {}
        # What most of a column's labels have before their number: `Round`, or nothing.
        self.counted: dict[int, str | None] = {}
        for column in self.columns["game"] + self.columns["hand"]:
            cells = (row.cells[column] for row in self.block.rows if column in row.cells)
            prefixes = Counter(map(_prefix, cells))
            self.counted[column] = max(prefixes, key=prefixes.__getitem__, default=None)

    def lines(self) -> list[Line]:
        if not self.columns["names"]:
            return list(self._player_in_each_column())
        if len(self.columns["points"]) > 1 and not self.columns["hand"]:
            return list(self._hand_in_each_column())
        return self._player_in_each_row()

    def _player_in_each_column(self) -> Iterator[Line]:
        block, players = self.block, self.players
        for column in self.columns["player"]:
            with block.at(block.headings, column):
                players[column] = self.names[block.headings.cells.get(column, "")]
                if len(set(players.values())) < len(players):
                    require_distinct(players.values())
        for row, line in self._rows():
            for column in row.cells:
                if column in players and (score := self._score(row, column, line)) is not None:
                    line.points[players[column]] = score
            # A row with no scores may still give the date, or the game, of those below it.
            yield line

    def _player_in_each_row(self) -> list[Line]:
        lines: list[Line] = []
        filling: dict[tuple[object, ...], Line] = {}
        above = Line(0)
        for row, line in self._rows():
            if line.kind in ("total", "break"):
                continue
            above = line = _filled_down(line, above)
            score = self._score(row, self.columns["points"][0], line)
            if score is None:
                continue
            name = self._name(row)
            key = (line.when and line.when.date(), line.game, line.hand, line.label)
            if key in filling and name in filling[key].points:
                if line.hand is not None and filling[key] is lines[-1]:
                    twice = BadSheet(f"{name} has two scores in hand {line.hand}.")
                    raise self.block.placed(twice, row, self.columns["names"][0])
                filling.clear()
            if key not in filling:
                lines.append(filling.setdefault(key, line))
            filling[key].points[name] = score
        return lines

    def _hand_in_each_column(self) -> Iterator[Line]:
        headings = self.block.headings.cells
        totals = [n for n in self.columns["ignore"] if word(headings.get(n, "")) in words.TOTAL]
        hands = {column: n for n, column in enumerate(self.columns["points"] + totals[:1], start=1)}
        lines: dict[int, Line] = {}
        seen: set[str] = set()
        above = Line(0)
        for row, line in self._rows():
            if line.kind != "hand" or self.scores.isdisjoint(row.cells):
                continue
            line, name = _filled_down(line, above), self._name(row)
            if name in seen or (line.when, line.game) != (above.when, above.game):
                yield from (lines[column] for column in sorted(lines, key=hands.__getitem__))
                yield Line(row.number, "break")
                lines, seen = {}, set()
            above = line
            seen.add(name)
            for column in filter(hands.__contains__, row.cells):
                if column not in lines:
                    lines[column] = self._column_line(line, column, hands[column], totals)
                if (score := self._score(row, column, lines[column])) is not None:
                    lines[column].points[name] = score
        yield from (lines[column] for column in sorted(lines, key=hands.__getitem__))

    def _column_line(self, line: Line, column: int, hand: int, totals: list[int]) -> Line:
        heading = self.block.headings.cells.get(column, "")
        line = replace(line, points={}, kind="total" if column in totals else "hand")
        if looks_like_date(heading):
            with self.block.at(self.block.headings, column):
                return replace(line, when=self.dates.read(heading), game=str(hand))
        if (label := numbered(heading)) and label[0] in words.GAME:
            return replace(line, game=str(hand))
        return replace(line, hand=hand)

    def _rows(self) -> Iterator[tuple[Row, Line]]:
        """Each row that may have scores, with a line that says what it is and has none yet."""
        for row in self.block.rows:
            cells = (row.cells.get(column, "") for column in self.labels)
            labels = {word(cell) for cell in cells if cell and not is_number(cell)}
            if "final" in (word(row.cells.get(column, "")) for column in self.columns["game"]):
                labels.discard("final")
            lone = next(iter(row.cells.values())) if len(row.cells) == 1 else ""
            if labels & words.TOTAL or any(label.startswith("total ") for label in labels):
                yield row, Line(row.number, "total")
            elif lone and looks_like_date(lone):
                with self.block.at(row, min(row.cells)):
                    yield row, Line(row.number, "break", when=self.dates.read(lone))
            elif (label := numbered(lone)) and label[0] in words.GAME:
                yield row, Line(row.number, "break")
            elif (labels and labels <= words.SUMMARY) or (
                lone and not self._may_be_a_score(row, lone)
            ):
                if not is_number(lone):
                    place = self.block.grid.place(row.number)
                    self.inquiry.note(f"{place} is not a hand, so it was not read.")
            else:
                yield row, self._line(row)

    def _line(self, row: Row) -> Line:
        block, line = self.block, Line(row.number)
        if block.grid.spaced and len(row.cells) != len(block.headings.cells):
            raise BadSheet(
                f"{block.grid.place(row.number)} has {len(row.cells)} cells under "
                f"{len(block.headings.cells)} headings. Put a dash where someone sat out, "
                "or part the cells with commas."
            )
        for role in ("date", "game", "hand"):
            for column in self.columns[role]:
                if (cell := row.cells.get(column)) and not (sat_out(cell) and len(cell) == 1):
                    try:
                        self._label(line, role, cell, self.counted.get(column))
                    except Refusal as refusal:
                        raise block.placed(refusal, row, column) from None
        return line

    def _label(self, line: Line, role: str, cell: str, prefix: str | None) -> None:
        if role == "date":
            line.when = self.dates.read(cell)
        elif role == "hand" and words.ASIDE.intersection(word(cell).split()[:1]):
            line.kind, line.label = "aside", cell
        elif role == "game" and cell.replace(" ", "").isalpha() and not is_error(cell):
            line.game += f"{fold_name(cell)};"
        elif is_error(cell) or (prefix is not None and _prefix(cell) not in (prefix, "", role)):
            raise BadSheet(f"{shown(cell)} is not a {role}'s number.")
        elif role == "game":
            label = numbered(cell)
            line.game += f"{label[0]} {label[1]};" if label else f"{self._plain(cell)};"
        elif label := numbered(cell) or numbered(self._plain(cell)):
            line.hand = label[1]

    def _plain(self, cell: str) -> str:
        return f"{read_number(cell, self.inquiry):f}" if is_number(cell) else fold_name(cell)

    def _may_be_a_score(self, row: Row, lone: str) -> bool:
        return min(row.cells) in self.scores and (len(lone) < 6 or is_number(lone))

    def _score(self, row: Row, column: int, line: Line) -> int | None:
        cell = row.cells.get(column, "")
        if line.kind == "break" or (line.kind == "total" and not is_number(cell)):
            return None
        try:
            return read_score(cell, self.inquiry, None if line.kind == "total" else MAX_POINTS)
        except Refusal as refusal:
            raise self.block.placed(refusal, row, column) from None

    def _name(self, row: Row) -> str:
        column = self.columns["names"][0]
        try:
            return self.names[row.cells.get(column, "")]
        except Refusal as refusal:
            raise self.block.placed(refusal, row, column) from None


def _prefix(cell: str) -> str | None:
    label = numbered(cell)
    return label[0] if label else "" if is_number(cell) else None


def _filled_down(line: Line, above: Line) -> Line:
    """People write a date, a game or a hand once, on its first row."""
    if not (line.when or line.game or line.label) and line.hand is None:
        return replace(above, row=line.row, points={})
    return replace(line, when=line.when or above.when, game=line.game or above.game)
