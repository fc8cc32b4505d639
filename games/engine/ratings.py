"""Ratings: OpenSkill's Bradley-Terry model over places, shown as mu less three sigma.

Its Plackett-Luce model is the usual choice, but rates third place above two joint winners.
"""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from games.engine.history import History, Played


class Skill(NamedTuple):
    """What is believed of a player, and how loosely. A newcomer's rating is 0."""

    mu: float = 25.0
    sigma: float = 25.0 / 3.0

    @property
    def rating(self) -> float:
        return self.mu - 3 * self.sigma


_NEWCOMER = Skill()


def ratings(history: History) -> dict[str, float]:
    """Everyone's rating after the last of these games."""
    skills = {name: skill for _, after in _rate_in_turn(history) for name, skill in after.items()}
    return {name: skill.rating for name, skill in skills.items()}


def rating_by_night(player: str, history: History) -> dict[date, float]:
    """A player's rating at the end of each night on which they played."""
    return {
        played.night: after[player].rating
        for played, after in _rate_in_turn(history)
        if player in after
    }


def _rate_in_turn(history: History) -> Iterator[tuple[Played, dict[str, Skill]]]:
    skills: dict[str, Skill] = {}
    for played in history:
        names = [line.player for line in played.earned]
        before = tuple([skills.get(name, _NEWCOMER) for name in names])
        places = tuple([line.place for line in played.earned])
        after = dict(zip(names, _rate(before, places), strict=True))
        skills.update(after)
        yield played, after


# Remembering each step means that a new or corrected game rerates only what follows from it.
@lru_cache(maxsize=12_000)
def _rate(skills: tuple[Skill, ...], places: tuple[int, ...]) -> tuple[Skill, ...]:
    # Imported late: the commands that only score should not wait for it.
    from openskill.models import BradleyTerryPart

    # The window takes in the whole table. Within a narrower one, those who tie meet different
    # opponents, by where they happen to be listed.
    model = BradleyTerryPart(window_size=len(skills))
    teams = [[model.rating(*skill)] for skill in skills]
    after = [Skill(rated.mu, rated.sigma) for (rated,) in model.rate(teams, ranks=[*places])]
    # Equals' sums are added in different orders, and a last digit must not part them in a table.
    entries = list(zip(skills, places, strict=True))
    return tuple(after[entries.index(entry)] for entry in entries)
