"""What each column of a table holds."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from games.engine import BadSheet, TooLarge
from games.transfer.inquiry import MAX_QUESTIONS, Inquiry, Question
from games.transfer.sheets import words
from games.transfer.sheets.blocks import Block
from games.transfer.sheets.dates import looks_like_date
from games.transfer.sheets.numbers import is_number, meant_as_number, sat_out
from games.transfer.sheets.words import numbered, word

ROLES = {
    "ignore": "Leave out",
    "player": "A player",
    "date": "The date",
    "game": "Which game",
    "hand": "Which hand",
    "names": "Players' names",
    "points": "Their points",
}
_GAME_COLUMNS = 4
# The columns that have each role, from the left.
Columns = defaultdict[str, list[int]]


def map_columns(block: Block, inquiry: Inquiry) -> Columns:
    cells = _cells_by_column(block)
    headings = {n: block.headings.cells.get(n, "") for n in sorted({*cells, *block.headings.cells})}
    if len(headings) > MAX_QUESTIONS:
        raise TooLarge(f"A table can have at most {MAX_QUESTIONS:,} columns.")
    named = _named_roles(headings, cells)
    taken = set(named.values())
    columns: Columns = defaultdict(list)
    # The two likeliest answers come first.
    by_row = "names" in taken
    roles = dict.fromkeys(("ignore", "points" if by_row else "player"), "") | ROLES
    whose = "the points" if by_row else "a player's scores"
    for column, heading in headings.items():
        name, values = block.heading(column), cells[column]
        usual = named.get(column) or _role_by_content(heading, values, taken)
        if heading or values:
            text = f"column {name} has numbers: are they {whose}?"
            sample = ", ".join(list(dict.fromkeys(values))[:3])
            choices = roles if usual else {key: roles[key] for key in roles if key != "names"}
            question = Question("column", text, choices, usual, name, sample)
            role = inquiry.ask(question)
            columns[role].append(column)
            if usual == "ignore" and values and not inquiry.answer(question):
                _note_left_out(name, word(heading), values, inquiry)
    _require_one_shape(block, columns)
    return columns


def _cells_by_column(block: Block) -> defaultdict[int, list[str]]:
    cells: defaultdict[int, list[str]] = defaultdict(list)
    totals: defaultdict[int, list[str]] = defaultdict(list)
    for row in block.rows:
        summing = not words.TOTAL.isdisjoint(map(word, row.cells.values()))
        for column, cell in row.cells.items():
            if not sat_out(cell):
                (totals if summing else cells)[column].append(cell)
    # A row of totals says nothing of a column, unless it is all that the column has.
    for column in totals.keys() - cells.keys():
        cells[column] = list(filter(is_number, totals[column]))
    return cells


def _named_roles(headings: dict[int, str], cells: dict[int, list[str]]) -> dict[int, str]:
    """The roles that the headings themselves give."""
    if tuple(headings.values())[:3] == words.EXPORT:
        own = dict(zip(headings, ("date", "hand", "ignore"), strict=False))
        return dict.fromkeys(headings, "player") | own

    def under(vocabulary: frozenset[str]) -> list[int]:
        return [column for column, heading in headings.items() if word(heading) in vocabulary]

    roles = dict.fromkeys(under(words.BESIDE | words.COUNTER | words.DATE), "ignore")
    dates = under(words.DATE) or [n for n in headings if _mostly(looks_like_date, cells[n])]
    roles |= dict.fromkeys(dates[:1], "date")
    # Of `Round` and `Hand` together, one round has many hands.
    hands = sorted(under(words.HAND), key=lambda column: word(headings[column]) == "hand")
    roles |= dict.fromkeys(under(words.GAME) + hands[:-1], "game")
    counters = [
        column
        for column in headings
        if (word(headings[column]) in words.COUNTER or not headings[column])
        and _counts_hands(cells[column], alone=not {"date", "game"} & {*roles.values()})
    ]
    roles |= dict.fromkeys(hands[-1:] or counters[:1], "hand")
    if names := [column for column in under(words.NAMES) if not _mostly(is_number, cells[column])]:
        across = [n for n, heading in headings.items() if _names_a_hand(heading) and n not in roles]
        points = across or under(words.POINTS)[:1] or under(words.TOTAL)[:1]
        roles |= {names[0]: "names"} | dict.fromkeys(points, "points")
    return roles


def _role_by_content(heading: str, values: list[str], taken: set[str]) -> str | None:
    """None for a column of numbers that may not be a player's."""
    if not any(char.isdigit() for value in values for char in value):
        return "ignore"
    if "names" in taken:
        return "ignore" if "points" in taken else None
    if not any(map(meant_as_number, values)):
        return "ignore" if len(values) > 1 else None
    doubtful = (
        not any(char.isalpha() for char in heading)
        or not (words.DOUBTFUL | words.POINTS).isdisjoint(word(heading).split())
        or not _mostly(meant_as_number, values)
        or (len(values) > 2 and _counts_hands(values, alone=True) and len(set(values)) > 2)
        or (len(values) > 3 and len(set(values)) == 1 and values[0] != "0")
    )
    return None if doubtful else "player"


def _note_left_out(name: str, heading: str, values: list[str], inquiry: Inquiry) -> None:
    if _mostly(is_number, values):
        if heading not in words.TOTAL:
            inquiry.note(f"Column {name} has numbers, but was not read as a player.")
    elif heading not in words.BESIDE and name not in words.EXPORT:
        inquiry.note(f"Column {name} has no scores, so it was left out.")


def _counts_hands(values: list[str], alone: bool) -> bool:
    """Whether they run 1, 2, 3. Beside dates or games they must start again, or they count rows."""
    labels = [label[1] for label in map(numbered, values) if label]
    steps = [after == before + 1 or after == 1 for before, after in pairwise(labels)]
    counting = labels[:1] == [1] and 2 * len(labels) > len(values) and all(steps)
    return counting and (alone or labels.count(1) > 1)


def _names_a_hand(heading: str) -> bool:
    return bool(numbered(heading)) or looks_like_date(heading)


def _mostly(test: Callable[[str], bool], values: list[str]) -> bool:
    return bool(values) and 2 * sum(map(test, values)) >= len(values)


def _require_one_shape(block: Block, columns: Columns) -> None:
    place = block.grid.place(block.headings.number)
    for role in ("date", "hand", "names"):
        if len(columns[role]) > 1:
            one, other = map(block.heading, columns[role][:2])
            raise BadSheet(f"{place}: columns {one} and {other} cannot both hold the {role}.")
    if len(columns["game"]) > _GAME_COLUMNS:
        raise BadSheet(f"{place}: at most {_GAME_COLUMNS} columns can say which game a row is in.")
    if bool(columns["names"]) != bool(columns["points"]) or (
        columns["names"] and columns["player"]
    ):
        raise BadSheet(
            f"{place}: a table has either a column for each player, "
            "or one column of names with their points beside it."
        )
