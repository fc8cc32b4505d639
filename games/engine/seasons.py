"""The table for a stretch of a league's history, with each player's movement and form."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from games.engine.history import History, Played, between, latest_night
from games.engine.ratings import ratings
from games.engine.standings import Row, Score, rank_table

FORM_GAMES = 5


@dataclass(frozen=True, slots=True)
class Terms:
    """Which nights a table covers, and how it ranks. The defaults are the all-time table's."""

    first: date = date.min
    last: date = date.max
    score: Score = "average"
    minimum_games: int = 1
    adjustments: tuple[tuple[str, Fraction], ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    """A row, the places that it `climbed` on the table's last night, and its latest places.

    `climbed` is None unless the player was ranked both before and after that night.
    """

    row: Row
    climbed: int | None
    form: tuple[int, ...]


def season_table(history: History, terms: Terms) -> list[Row]:
    """The table of the games within the terms. Ratings run on from the games before them."""
    adjustments: defaultdict[str, Fraction] = defaultdict(Fraction)
    for player, points in terms.adjustments:
        adjustments[player] += points
    return rank_table(
        (line for played in games_within(history, terms) for line in played.earned),
        terms.score,
        ratings=ratings(between(history, date.min, terms.last)),
        adjustments=adjustments,
        minimum_games=terms.minimum_games,
    )


def standings(history: History, terms: Terms, tonight: date = date.max) -> list[Standing]:
    """A game dated after `tonight` counts, but its night is not the one that movement is for."""
    games = games_within(history, terms)
    latest = latest_night(games, tonight)
    others = [played for played in history if latest and played.night != latest]
    was = {row.player: row.place for row in season_table(others, terms)}
    form: defaultdict[str, list[int]] = defaultdict(list)
    for played in games:
        for line in played.earned:
            form[line.player].append(line.place)
    return [
        Standing(
            row,
            climbed=before - row.place if row.place and (before := was.get(row.player)) else None,
            form=tuple(form[row.player][-FORM_GAMES:]),
        )
        for row in season_table(history, terms)
    ]


def games_within(history: History, terms: Terms) -> list[Played]:
    return between(history, terms.first, terms.last)
