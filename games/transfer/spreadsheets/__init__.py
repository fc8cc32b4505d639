"""Spreadsheets as people keep them: from tabs of cells to games.

`find_headings` finds each table, `column_meanings` what its columns hold, `read_rows` and `layouts`
its hands, `split_games` its games, and `running_totals` whether its numbers are cumulative.
`game_record` makes each game a record.
"""

from collections.abc import Iterator

from games import engine
from games.engine.errors import quote
from games.engine.limits import MAX_IMPORT_GAMES
from games.engine.scoring.validation import check_starters
from games.transfer.grids.grid import Grid
from games.transfer.questions import Question, Questions
from games.transfer.spreadsheets import heading_words
from games.transfer.spreadsheets.column_meanings import Columns, map_columns
from games.transfer.spreadsheets.dates import DateReader, Spot, looks_like_date
from games.transfer.spreadsheets.find_headings import Block, find_blocks
from games.transfer.spreadsheets.game_record import SheetGame, about_game
from games.transfer.spreadsheets.layouts import read_lines, seating
from games.transfer.spreadsheets.read_rows import LineReader, Spellings
from games.transfer.spreadsheets.running_totals import as_points, mark_bare_total
from games.transfer.spreadsheets.skip_bad_games import excused
from games.transfer.spreadsheets.split_games import Group, group_lines

__all__ = ["SheetGame", "read_sheets"]

TABS = {"skip": "Leave out", "read": "Read"}
MAX_GAMES = 20_000
# A title's date is in no column of its table.
_TITLE = -1


def read_sheets(grids: list[Grid], questions: Questions) -> list[SheetGame]:
    blocks = [block for grid in grids for block in _blocks(grid, len(grids) > 1, questions)]
    questions.layout = heading_words.layout(
        cell for it in blocks for cell in it.headings.cells.values()
    )
    mapped = [(block, map_columns(block, questions)) for block in blocks]
    cells = {spot: cell for block, columns in mapped for spot, cell in _dates(block, columns)}
    dates, names = DateReader(cells, questions), Spellings(questions)
    readers = [LineReader(block, columns, dates, names, questions) for block, columns in mapped]
    found = [_groups(reader) for reader in readers]
    if (count := sum(map(len, found))) > MAX_GAMES:
        raise engine.TooLarge(
            f"A file can have at most {MAX_GAMES:,} games, and an import {MAX_IMPORT_GAMES:,}."
        )
    if not count:
        raise engine.BadSheet(
            "No scores were found. A sheet needs a row of players' names, with numbers under them."
        )
    tables = [[group for group in groups if _is_sound(group, questions)] for groups in found]
    if not any(tables):
        first = _mistake(next(filter(None, found))[0], questions)
        raise engine.BadSheet(f"Every game has a mistake, so none is left. {first}")
    seatings = ({name: column for column, name in seating(it).items()} for it in readers)
    return [
        _game(group, seats, questions)
        for groups, seats in zip(as_points(tables, questions), seatings, strict=True)
        for group in groups
    ]


def _dates(block: Block, columns: Columns) -> Iterator[tuple[Spot, str]]:
    if block.date:
        yield (block.grid.tab, block.headings.number, _TITLE), block.date
    for row in (block.headings, *block.rows):
        alone = len(row.cells) == 1 or row is block.headings
        for column, cell in row.cells.items():
            if column in columns["date"] or (alone and looks_like_date(cell)):
                yield (block.grid.tab, row.number, column), cell


def _groups(reader: LineReader) -> list[Group]:
    block, questions, lines = reader.block, reader.questions, read_lines(reader)
    if not reader.columns["names"]:
        mark_bare_total(lines, block.grid, questions)
    groups = group_lines(lines, block.grid, questions)
    for group in groups:
        if block.date and not any(line.when for line in group.lines):
            when = reader.dates.read(block.date, block.grid, block.headings.number, _TITLE)
            group.lines[0].when = when
    if not groups:
        questions.note(f"The table at {block.grid.place(block.headings.number)} has no scores.")
    return groups


def _is_sound(group: Group, questions: Questions) -> bool:
    if mistake := _mistake(group, questions):
        place = group.grid.place(group.scored[0].row)
        questions.note(f"The game from {place} was left out. {mistake}")
    return not mistake


def _mistake(group: Group, questions: Questions) -> str:
    """What is wrong with a game, as a sentence. It is refused instead, unless that is excused."""
    mistake = next(filter(None, (line.mistake for line in group.scored)), "")
    try:
        with about_game(group.grid.place(group.scored[0].row)):
            check_starters(_players(group))
    except engine.Refusal as refusal:
        mistake = mistake or excused(refusal, questions)
    return mistake[:1].upper() + mistake[1:]


def _players(group: Group) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for line in group.scored for name in line.points))


def _blocks(grid: Grid, one_of_many: bool, questions: Questions) -> list[Block]:
    found = Questions()
    blocks = find_blocks(grid, found)
    if one_of_many and grid.rows:
        tab = quote(grid.tab)
        summary = not heading_words.SUMMARY_TAB.isdisjoint(heading_words.word(grid.tab).split())
        usual = "skip" if grid.hidden or not blocks else None if summary else "read"
        text = f"does tab {tab} have games of its own, or only add up the others?"
        question = Question("tab", text, TABS, usual, grid.tab)
        if questions.ask(question) == "skip":
            if usual and not questions.answer(question):
                why = "is hidden" if blocks else "has no table of scores"
                questions.note(f"Tab {tab} {why}, so it was left out.")
            return []
    questions.notes |= found.notes
    return blocks


def _game(group: Group, seats: dict[str, int], questions: Questions) -> SheetGame:
    lines = group.scored
    for line in lines:
        if line.kind == "hand" and len(line.points) == 1:
            questions.note(
                f"{group.grid.place(line.row)} has one score, so it counts as a penalty."
            )
    when = next((line.when for line in lines if line.when), None)
    players = tuple(sorted(_players(group), key=lambda name: seats.get(name, 0)))
    return SheetGame(group.grid.place(lines[0].row), when, players, lines, group.whole)
