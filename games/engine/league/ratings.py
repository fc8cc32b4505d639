"""Ratings: OpenSkill's Bradley-Terry model over places, shown as mu less three sigma.

Its Plackett-Luce model is the usual choice, but rates third place above two joint winners. The sums
are those of `BradleyTerryPart` with the whole table as its window. They are done here, where they
are far quicker, and a test checks them against the library's.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from math import exp, sqrt
from typing import NamedTuple

from games.engine.league.game_history import History
from games.engine.league.incremental_totals import IncrementalTotals

# OpenSkill's defaults: luck in a result, drift between games, and the floor on variance shrinkage.
_BETA, _TAU, _KAPPA = 25.0 / 6.0, 25.0 / 300.0, 0.0001
_LUCK = 2 * _BETA**2


class Skill(NamedTuple):
    """A player's estimated skill (`mu`) and its uncertainty (`sigma`). A newcomer's rating is 0."""

    mu: float = 25.0
    sigma: float = 25.0 / 3.0

    @property
    def rating(self) -> float:
        return self.mu - 3 * self.sigma


class _Rated(NamedTuple):
    """A player's skill after a block of games, and their rating after each night of it."""

    skill: Skill
    by_night: Mapping[date, float]


_NEWCOMER = Skill()


def ratings(history: History, incremental: IncrementalTotals | None = None) -> dict[str, float]:
    """Everyone's rating after the last of these games."""
    last = (incremental or IncrementalTotals()).last(_rate_stretch, history)
    return {name: rated.skill.rating for name, rated in last.items()}


def rating_by_night(
    player: str, history: History, incremental: IncrementalTotals | None = None
) -> dict[date, float]:
    """A player's rating at the end of each night on which they played."""
    nights: dict[date, float] = {}
    for stretch in (incremental or IncrementalTotals()).each(_rate_stretch, history):
        if player in stretch:
            nights.update(stretch[player].by_night)
    return nights


def _rate_stretch(before: Mapping[str, _Rated], games: History) -> dict[str, _Rated]:
    names = {line.player for played in games for line in played.earned}
    skills = {name: before[name].skill if name in before else _NEWCOMER for name in names}
    nights: dict[str, dict[date, float]] = {name: {} for name in names}
    for played in games:
        lines = played.by_place
        after = _rate([(skills[line.player], line.place) for line in lines])
        for line, skill in zip(lines, after, strict=True):
            skills[line.player] = skill
            nights[line.player][played.night] = skill.rating
    return {name: _Rated(skills[name], nights[name]) for name in sorted(names)}


def _rate(table: Sequence[tuple[Skill, int]]) -> list[Skill]:
    """Everyone's skill after a game, from their skill before and their place, best place first."""
    sigmas = [sqrt(sigma * sigma + _TAU * _TAU) for (_, sigma), _ in table]
    seats = [(mu, sigma**2, place) for ((mu, _), place), sigma in zip(table, sigmas, strict=True)]
    others, after = len(table) - 1, []
    for seat, sigma in zip(seats, sigmas, strict=True):
        mu, variance, place = seat
        gain = narrowing = 0.0
        for other in seats:
            if other is not seat:
                their_mu, their_variance, their_place = other
                spread = sqrt(variance + their_variance + _LUCK)
                chance = 1 / (1 + exp((their_mu - mu) / spread))
                outcome = 1.0 if place < their_place else 0.5 if place == their_place else 0.0
                share = variance / spread
                gain += share * (outcome - chance)
                narrowing += sqrt(variance) / spread * share / spread * chance * (1 - chance)
        after.append(Skill(mu + gain / others, sigma * sqrt(max(1 - narrowing / others, _KAPPA))))
    # Identical inputs share one result, or floating-point rounding could break their tie.
    return [after[table.index(entry)] for entry in table]
