"""Rows and columns that a workbook does not show. They count, as they do in its own sums."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from games.engine.errors import quote
from games.engine.names.cleaning import join_names
from games.transfer.grids.grid import Grid, Row, letters
from games.transfer.questions import Question, Questions

HIDDEN = {"read": "Read", "skip": "Leave out"}
_QUESTION = Question("hidden", "hidden rows and columns", HIDDEN, "read")
_MOST_NAMED = 5


def mind_hidden(grid: Grid, rows: list[range], columns: list[range], questions: Questions) -> Grid:
    """Say which of them have anything in them, and take them out if that is the answer."""
    hidden_rows = _within(rows, (row.number for row in grid.rows))
    hidden_columns = _within(columns, (column for row in grid.rows for column in row.cells))
    if grid.hidden or not (hidden_rows or hidden_columns):
        return grid
    skip = questions.ask(_QUESTION) == "skip"
    listed = [
        _listed("row", list(map(str, sorted(hidden_rows)))),
        _listed("column", list(map(letters, sorted(hidden_columns)))),
    ]
    verb = "was" if len(hidden_rows) + len(hidden_columns) == 1 else "were"
    questions.note(
        f"Tab {quote(grid.tab)}: hidden {' and '.join(filter(None, listed))} {verb} "
        + ("left out." if skip else "read like the rest.")
    )
    if not skip:
        return grid
    shown = (
        Row(row.number, {n: cell for n, cell in row.cells.items() if n not in hidden_columns})
        for row in grid.rows
        if row.number not in hidden_rows
    )
    return replace(grid, rows=[row for row in shown if row.cells])


def _within(spans: list[range], numbers: Iterable[int]) -> set[int]:
    """A span may run to the end of the sheet, so only what is filled is counted."""
    filled = sorted(set(numbers)) if spans else []
    found: set[int] = set()
    done = 0
    for span in sorted(spans, key=lambda span: span.start):
        start, stop = bisect_left(filled, span.start), bisect_left(filled, span.stop)
        found.update(filled[max(start, done) : stop])
        done = max(done, stop)
    return found


def _listed(kind: str, names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"]
    return f"{kind}{'s' * (len(names) > 1)} {join_names(names)}" if names else ""
