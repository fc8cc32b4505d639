"""The same weeks of play, written in every shape of sheet that can be read."""

from datetime import date, timedelta
from typing import NamedTuple

from tests.transfer.make_workbooks import ods, xlsx

# Each week is a list of hands. Dev is new in the third, which Chen misses.
WEEKS = [
    [{"Asha": 15, "Ben": 2, "Chen": 8}, {"Asha": 0, "Ben": 7, "Chen": 3}],
    [{"Asha": 4, "Ben": 13, "Chen": 1}, {"Asha": 2, "Ben": 1, "Chen": 6}],
    [{"Asha": 19, "Ben": 6, "Dev": 5}, {"Asha": 1, "Ben": 4, "Dev": 2}],
    [{"Asha": 3, "Ben": 12, "Chen": 4, "Dev": 9}, {"Asha": 8, "Ben": 0, "Chen": 2, "Dev": 1}],
]


class Shape(NamedTuple):
    """`rows` makes the sheet of some weeks. In `one_game`, a week adds hands and not a game."""

    rows: object
    answers: dict = {}
    one_game: bool = False
    book: object = None

    def file(self, weeks):
        rows = self.rows(weeks)
        if self.book:
            return self.book(rows if isinstance(rows, dict) else {"Scores": rows})
        lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
        return "\n".join(lines).encode()


def names(weeks):
    return list(dict.fromkeys(name for week in weeks for hand in week for name in hand))


def summed(hands):
    return {name: sum(hand.get(name, 0) for hand in hands) for name in names([hands])}


def night(number):
    return date(2025, 12, 12) + timedelta(weeks=number)


def _hands(weeks):
    """Each with its week's number, its own in the week, and its own among them all."""
    hands = [(w, h, it) for w, week in enumerate(weeks, 1) for h, it in enumerate(week, 1)]
    return [(w, h, n, it) for n, (w, h, it) in enumerate(hands, 1)]


def wide(headings, labels, order=list):
    def rows(weeks):
        body = [[*labels(w, h, n), *map(it.get, names(weeks))] for w, h, n, it in _hands(weeks)]
        return [[*headings, *names(weeks)], *order(body)]

    return rows


def long(headings, labels, order=list):
    def rows(weeks):
        body = [[*labels(w, h, n), *cell] for w, h, n, it in _hands(weeks) for cell in it.items()]
        return [[*headings, "Player", "Points"], *order(body)]

    return rows


def across(heading):
    def rows(weeks):
        hands = _hands(weeks)
        body = [[name, *(it.get(name) for *_, it in hands)] for name in names(weeks)]
        totals = summed([it for *_, it in hands])
        top = ["Player", *(heading(w, n) for w, _, n, _ in hands), "Total"]
        return [top, *([*row, totals[row[0]]] for row in body)]

    return rows


def as_totals(rows):
    return lambda weeks: rows([[summed(week)] for week in weeks])


def running(rows):
    def so_far(weeks):
        hands = [it for *_, it in _hands(weeks)]
        return rows([[{k: summed(hands[:n])[k] for k in it} for n, it in enumerate(hands, 1)]])

    return so_far


def divided(divider):
    def rows(weeks):
        found = [names(weeks)]
        for number, week in enumerate(weeks, 1):
            found += [[divider(number)], *([*map(it.get, names(weeks))] for it in week)]
        return found

    return rows


def tables_across(weeks):
    rows = [
        [number, name, *(hand[name] for hand in week)]
        for number, week in enumerate(weeks, 1)
        for name in names([week])
    ]
    return [["Game", "Player", "H1", "H2"], *sorted(rows, key=lambda row: row[1])]


BY_HAND = wide(["Hand"], lambda w, h, n: [h])
GAMES, EACH_HAND = {"rows": "games"}, {"scores": "each-hand"}
SHAPES = {
    "dates, games and hands": Shape(
        wide(["Date", "Game", "Hand"], lambda w, h, n: [night(w), 1, h])
    ),
    "newest first": Shape(wide(["Date", "Hand"], lambda w, h, n: [night(w), h], reversed)),
    "hands that start again": Shape(BY_HAND),
    "numbered games": Shape(wide(["Game"], lambda w, h, n: [w])),
    "a dated row for each game": Shape(
        as_totals(wide(["Date"], lambda w, h, n: [night(w)])), GAMES
    ),
    "no year": Shape(
        as_totals(wide(["Date"], lambda w, h, n: [f"{night(w):%d %b}"])), GAMES | {"year": "2025"}
    ),
    "a row for each week": Shape(as_totals(wide(["Week"], lambda w, h, n: [w])), GAMES),
    "a column for each week": Shape(as_totals(across(lambda w, n: f"Week {w}")), GAMES),
    "a column for each date": Shape(as_totals(across(lambda w, n: night(w))), book=xlsx),
    "numbered columns as games": Shape(as_totals(across(lambda w, n: w)), GAMES),
    "week dividers": Shape(divided("Week {}".format), {"rows": "weeks"}),
    "game dividers": Shape(divided("Game {}".format), book=ods),
    "date dividers": Shape(divided(night), {"rows": "hands"}),
    "a table for each week": Shape(lambda weeks: [r for it in weeks for r in BY_HAND([it])]),
    "a tab for each week": Shape(
        lambda weeks: {f"Week {n}": BY_HAND([it]) for n, it in enumerate(weeks, 1)}, book=xlsx
    ),
    "a row for each player": Shape(long(["Date", "Hand"], lambda w, h, n: [night(w), h])),
    "sorted by player": Shape(
        long(
            ["Game", "Hand"], lambda w, h, n: [w, h], lambda rows: sorted(rows, key=lambda r: r[2])
        )
    ),
    "games with hands across": Shape(tables_across),
    "one game, down": Shape(wide(["Hand"], lambda w, h, n: [n]), one_game=True),
    "one game, only names": Shape(wide([], lambda w, h, n: []), one_game=True),
    "one game, across": Shape(across(lambda w, n: n), one_game=True),
    "one game, by player": Shape(long(["Hand"], lambda w, h, n: [n]), one_game=True),
    "one game of weeks": Shape(
        as_totals(across(lambda w, n: f"Week {w}")), {"rows": "hands"} | EACH_HAND, one_game=True
    ),
    "one game of nights": Shape(
        as_totals(wide(["Date"], lambda w, h, n: [night(w)])), {"rows": "hands"} | EACH_HAND, True
    ),
    "one game of running totals": Shape(
        running(wide(["Hand"], lambda w, h, n: [n])), {"scores": "running"}, one_game=True
    ),
}
