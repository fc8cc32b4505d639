"""Counting who has met whom."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from math import comb
from typing import TypeVar

Player = TypeVar("Player", bound=Hashable)
Seating = Sequence[Sequence[Player]]

# Inside the search, players are numbers from 0 and a plan is a list of rounds of tables.
Plan = list[list[list[int]]]


def count_repeats(rounds: Iterable[Seating[Player]]) -> int:
    """The sum of m(m − 1)/2 over the pairs who meet m times."""
    return sum(comb(times, 2) for times in _meetings(rounds).values())


def met_before(
    tables: Seating[Player], played: Iterable[Seating[Player]]
) -> list[tuple[Player, Player]]:
    """The pairs at these tables who have already shared one."""
    met = _meetings(played)
    return [pair for table in tables for pair in combinations(table, 2) if frozenset(pair) in met]


def unavoidable_repeats(sizes: Sequence[int], rounds: int) -> int:
    """A count of repeats that no plan can beat, though the best plan may have more."""
    meetings = rounds * sum(comb(size, 2) for size in sizes)
    too_few_pairs = _spread(meetings, comb(sum(sizes), 2))
    # In any other round, one table's players have only so many tables to scatter over.
    too_few_tables = comb(rounds, 2) * sum(_spread(size, len(sizes)) for size in sizes)
    return max(too_few_pairs, too_few_tables)


def _spread(things: int, boxes: int) -> int:
    """How many pairs share a box when things are spread as evenly as they can be."""
    each, over = divmod(things, boxes)
    return over * comb(each + 1, 2) + (boxes - over) * comb(each, 2)


def _meetings(rounds: Iterable[Seating[Player]]) -> Counter[frozenset[Player]]:
    return Counter(
        frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)
    )


def same_tables(one: Seating[Player], other: Seating[Player]) -> bool:
    """Whether everyone has the same company, at whichever table."""
    return set(map(frozenset, one)) == set(map(frozenset, other))
