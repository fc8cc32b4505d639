"""Sharing out one process's threads and database connections.

A request runs only while it holds a pooled connection (its "slot"). One that needs to write gives
that back, waits for the lock on a thread that holds nothing else, and writes on a connection that
is kept for that. So no number of waiting saves can keep a page waiting.
"""

import asyncio
import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from games.services.database.failures import Busy
from games.services.database.write_lock_queue import Pool, RequestSlot, current_slot

_T = TypeVar("_T")
Connections = Pool[BaseDatabaseWrapper]

PAGES = 6
SAVES = 3
# Slots for static files. Their database connections are never opened.
FILES = 2
WAITING_SAVES = 250
# Each row that is read gives up the GIL, and waits this long to get it from a thread that computes.
# Windows cannot wait for less than a millisecond.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.00002
_M_ARENA_MAX = -8


class RequestSlots:
    def __init__(self) -> None:
        self.pages, self.saves, self.files = map(_connections, (PAGES, SAVES, FILES))
        self.waiting = threading.Semaphore(WAITING_SAVES)
        self._threads = ThreadPoolExecutor(PAGES + FILES + WAITING_SAVES, "request")
        sys.setswitchinterval(SWITCH_SECONDS)
        _limit_malloc_arenas()

    async def run(self, pool: Connections, work: Callable[[], _T]) -> _T:
        """Do the work on a thread, once one of the pool's connections is free."""
        asked = pool.borrow()
        connection = asked.result() if asked.done() else await asyncio.wrap_future(asked)

        def in_slot() -> _T:
            current_slot.set(_PooledSlot(self, pool))
            connections[DEFAULT_DB_ALIAS] = connection
            try:
                return work()
            finally:
                _give_back(pool)

        return await asyncio.wrap_future(self._threads.submit(Context().run, in_slot))

    def close(self) -> None:
        """Closing the last connection checkpoints SQLite's write-ahead log."""
        for connection in self.pages.take_free() + self.saves.take_free():
            connection.close()


class _PooledSlot(RequestSlot):
    def __init__(self, slots: RequestSlots, pool: Connections) -> None:
        self.slots, self.pool = slots, pool

    @contextmanager
    def released(self) -> Iterator[None]:
        if not self.slots.waiting.acquire(blocking=False):
            raise Busy
        _give_back(self.pool)
        try:
            yield
        finally:
            _take(self.pool, first=True)
            self.slots.waiting.release()

    @contextmanager
    def saving(self) -> Iterator[None]:
        _take(self.slots.saves)
        try:
            yield
        finally:
            _give_back(self.slots.saves)


def _limit_malloc_arenas() -> None:
    """glibc gives busy threads a heap each, and what one frees is of no use to the others."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # musl has no mallopt.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def _connections(count: int) -> Connections:
    made = [connections.create_connection(DEFAULT_DB_ALIAS) for _ in range(count)]
    for connection in made:
        connection.inc_thread_sharing()
    return Pool(*made)


def _take(pool: Connections, first: bool = False) -> None:
    connections[DEFAULT_DB_ALIAS] = connection = pool.borrow(first).result()
    # As Django does when a request starts.
    connection.close_if_unusable_or_obsolete()


def _give_back(pool: Connections) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    del connections[DEFAULT_DB_ALIAS]
    pool.give_back(connection)
