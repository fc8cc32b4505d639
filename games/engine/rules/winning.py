"""Which total wins. All code that compares totals must use this module."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from games.engine.text import message

_N = TypeVar("_N", int, Fraction, Decimal)

# For the blanks in "The {best} total wins", "The {fewest} points" and "{good} is good".
BEST, FEWEST, GOOD = message("total.lowest"), message("total.fewest"), message("total.low")
WORST = message("total.highest")


def sort_key(total: _N) -> _N:
    """Puts the best total first."""
    return total


def best(totals: Iterable[_N]) -> _N:
    return min(totals, key=sort_key)


def worst(totals: Iterable[_N]) -> _N:
    return max(totals, key=sort_key)


def behind(total: int, other: int) -> int:
    """How far a total trails another. It is below 0 if it leads."""
    return sort_key(total) - sort_key(other)
