"""Bulk writes that do not block others: short transactions, with pauses between them."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection

from games.services.database.league_writes import atomically

_T = TypeVar("_T")
# About a tenth of a second's writing.
ROWS_AT_ONCE = 10_000
# SQLite keeps no queue, so other processes' writers get in only by trying while its lock is free.
PAUSE_SECONDS = 0.05

_last_ended = 0.0


@contextmanager
def one_batch() -> Iterator[None]:
    """One of a job's many transactions. Prepare its rows first: that time counts as the pause."""
    global _last_ended
    shared = connection.vendor == "sqlite" and not connection.in_atomic_block
    if shared:
        time.sleep(max(0, _last_ended + PAUSE_SECONDS - time.monotonic()))
    with atomically():
        yield
    if shared:
        _last_ended = time.monotonic()


def batchfuls(things: Iterable[_T], rows: Callable[[_T], int]) -> Iterator[list[_T]]:
    """Split items into batches of a bounded number of rows, given each item's row count."""
    batch, size = [], 0
    for thing in things:
        batch.append(thing)
        size += rows(thing)
        if size >= ROWS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
