"""Working through many rows a few at a time, to bound memory and the length of a query."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_T = TypeVar("_T")
GAMES_AT_ONCE = 200
IDS_AT_ONCE = 500


def batches(things: Iterable[_T], size: int) -> Iterator[list[_T]]:
    # `itertools.batched` needs Python 3.12.
    rest = iter(things)
    while batch := list(islice(rest, size)):
        yield batch
