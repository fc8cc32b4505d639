"""Rounds with no repeat meeting, built by algebra where a search would not find them.

Stand the players in columns, one column for each seat and one row for each table, and
number the rows by the elements of a finite field. In round r, table t takes from column c
the player in row t + r·c. Two players from different columns then meet in exactly one
round, because (c − c′)·r = d has exactly one solution.
"""

from collections.abc import Sequence
from itertools import product

from games.engine.tournament.seating.repeat_meetings import Plan

# Beyond this there is so much room that the search needs no help.
_MOST_TABLES = 128

_Table = list[list[int]]


def perfect_rounds(sizes: Sequence[int]) -> Plan:
    """As many rounds without a repeat as the construction gives; none if it does not apply."""
    tables, seats, players = len(sizes), max(sizes), sum(sizes)
    field = _field(tables) if seats <= tables <= _MOST_TABLES else None
    if field is None:
        return []
    add, times = field
    # Any empty seats all fall in the last column, so no table has two of them.
    full = [
        [[c * tables + add[t][times[r][c]] for c in range(seats)] for t in range(tables)]
        for r in range(tables)
    ]
    plan = [[[p for p in table if p < players] for table in seating] for seating in full]
    if players == tables * seats and tables % seats == 0:
        plan += _rounds_within_columns(tables, seats)
    return plan


def _rounds_within_columns(height: int, seats: int) -> Plan:
    """Nobody has yet met their own column, so each column can play a tournament of its own."""
    one_round = [list(range(first, first + seats)) for first in range(0, height, seats)]
    column = perfect_rounds([seats] * (height // seats)) or [one_round]
    return [
        [[c * height + row for row in table] for c in range(seats) for table in seating]
        for seating in column
    ]


def _field(order: int) -> tuple[_Table, _Table] | None:
    """The addition and multiplication tables of the field of this order, if there is one."""
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    degree = next(power for power in range(1, order + 1) if prime**power >= order)
    if prime**degree != order:
        return None
    # An element is a polynomial, written as its coefficients with the highest first.
    elements = list(product(range(prime), repeat=degree))
    number = {element: index for index, element in enumerate(elements)}
    add = [
        [number[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in elements]
        for a in elements
    ]
    # Try each modulus until the powers of x run through every element but zero.
    for modulus in elements:
        powers, power = [], elements[1]
        for _ in range(order - 1):
            powers.append(number[power])
            shifted = zip((*power[1:], 0), modulus, strict=True)
            power = tuple((x + power[0] * m) % prime for x, m in shifted)
        if power == elements[1] and len(set(powers)) == order - 1:
            break
    log = {element: exponent for exponent, element in enumerate(powers)}
    times = [
        [powers[(log[a] + log[b]) % (order - 1)] if a and b else 0 for b in range(order)]
        for a in range(order)
    ]
    return add, times
