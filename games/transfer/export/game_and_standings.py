"""A game and the standings as tables, and a game as its record."""

from collections.abc import Iterator
from typing import NamedTuple

from games import engine
from games.engine.dates import nearest_day
from games.engine.league.game_history import night_of
from games.engine.names.cleaning import join_names
from games.models import League, Session
from games.models.league.seasons import Season
from games.queries.league.results import load_league_results
from games.transfer.export.csv_and_xlsx import Table, Value
from games.transfer.read_file import record_json
from games.transfer.spreadsheets.heading_words import EXPORT, PAPER

STANDINGS = (
    *("Place", "Player", "Score", "League points", "Games", "Wins"),
    *("Hands", "Hands won", "False calls", "Rating"),
)


class Movement(NamedTuple):
    """What a hand, or something between hands, added to the totals."""

    label: int | str
    why: str
    points: dict[str, int]


def movements(sheet: engine.Sheet, rules: engine.Rules, explain: bool) -> Iterator[Movement]:
    """Everything that moved a total, so that each column adds up to its player's."""
    before: dict[str, int] = {}
    for step in sheet.steps:
        why = engine.explain_step(step, rules) if explain else ""
        if step.result:
            yield Movement(step.hands, why, dict(step.points))
        elif isinstance(step.event, engine.Join):
            name = step.event.player
            yield Movement("Join", why, {name: step.totals[name] - before.get(name, 0)})
        elif isinstance(step.event, engine.Paper):
            yield from _paper_movements(sheet, step, why)
        elif step.points:
            yield Movement(step.event.type.capitalize(), why, dict(step.points))
        if step.dropped:
            yield Movement("Milestone", "", {name: -n for name, n in step.dropped.items()})
        before = dict(step.totals)


def _paper_movements(sheet: engine.Sheet, step: engine.Step, why: str) -> Iterator[Movement]:
    """A spreadsheet shows a leaver by a blank in its last row, so their points go a row earlier."""
    leavers = {player.name for player in sheet.players if player.status == "left"}
    left = {name: n for name, n in step.points.items() if name in leavers}
    if left:
        gone = f"On paper, {join_names(list(left))} left before the end."
        yield Movement(len(sheet.hands) + 1, why and gone, dict.fromkeys(step.points, 0) | left)
    yield Movement(PAPER, why, {name: n for name, n in step.points.items() if name not in left})


def game_table(session: Session) -> Table:
    """A spreadsheet that reads back, under the `points` rules, to the same totals."""
    sheet, night = session.sheet(), nearest_day(night_of(session.started, session.league.zone))
    names = list(sheet.totals)
    rows: list[list[Value]] = [
        [night, label, why, *map(points.get, names)]
        for label, why, points in movements(sheet, session.record().rules, explain=True)
    ]
    return [[*EXPORT, *names], *rows, [None, "Total", None, *sheet.totals.values()]]


def record_file(session: Session) -> bytes:
    record = engine.write_record(session.record())
    # A game with a bot never counts, wherever its record goes.
    record["rated"] = session.rated and not session.with_bots
    return record_json(record)


def standings_table(league: League, season: Season | None = None, game: str = "") -> Table:
    rows = [standing.row for standing in load_league_results(league).table(season, game)]
    return [
        STANDINGS,
        *(
            (
                *(row.place, row.player, round(float(row.score), 4), round(float(row.points), 4)),
                *(row.games, row.wins, row.hands, row.hands_won, row.false_calls),
                round(row.rating, 4),
            )
            for row in rows
        ),
    ]
