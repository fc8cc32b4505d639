"""Beginning a transaction, to write or only to read, on either database."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction

from games.services.database.failures import Failure, failure_of
from games.services.database.require_transaction import allow_writes
from games.services.database.write_lock_queue import current_slot, first_in_queue

# Left to itself SQLite tries ten times a second, and never gets in between another process's saves.
_SQLITE_RETRY_SECONDS = 0.002
# PostgreSQL's lock timeout applies to every lock that the transaction takes, its commit's too.
_POSTGRESQL_LEAST_MS = 100


@contextmanager
def atomically(league_id: str = "") -> Iterator[None]:
    """A transaction that writes. If its lock does not come soon, it fails as `Failure.BUSY`."""
    if connection.in_atomic_block:
        with transaction.atomic(), allow_writes():
            yield
        return
    # SQLite has one lock for everything, and PostgreSQL one for each league.
    sqlite, slot = connection.vendor == "sqlite", current_slot.get()
    with (
        slot.released(),
        first_in_queue("" if sqlite else league_id) as deadline,
        slot.saving(),
        _begin_sqlite(deadline) if sqlite else _begin_postgresql(deadline),
        allow_writes(),
    ):
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stands at the first query, holding up no write. Write nothing in it.

    Inside a transaction it adds nothing.
    """
    if connection.in_atomic_block:
        yield
        return
    with _read_only() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        if connection.vendor == "postgresql":
            _set("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


@contextmanager
def _begin_sqlite(deadline: float) -> Iterator[None]:
    with ExitStack() as begun:
        [usual] = _set("PRAGMA busy_timeout").fetchone()
        # SQLite would sleep holding the connection's mutex. A page whose garbage collection
        # meets one of this connection's cursors needs that mutex, and would wait too.
        _set("PRAGMA busy_timeout = 0")
        try:
            while not connection.in_atomic_block:
                try:
                    begun.enter_context(transaction.atomic())
                except OperationalError as error:
                    if failure_of(error) != Failure.BUSY or time.monotonic() >= deadline:
                        raise
                    time.sleep(_SQLITE_RETRY_SECONDS)
        finally:
            _set(f"PRAGMA busy_timeout = {usual}")
        yield


@contextmanager
def _begin_postgresql(deadline: float) -> Iterator[None]:
    with transaction.atomic():
        left = max(round(1000 * (deadline - time.monotonic())), _POSTGRESQL_LEAST_MS)
        _set(f"SET LOCAL lock_timeout = {left}")
        yield


@contextmanager
def _read_only() -> Iterator[None]:
    """SQLite's transactions begin by taking the write lock, except in here."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    _set("PRAGMA query_only = ON")
    usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        database.transaction_mode = usual
        _set("PRAGMA query_only = OFF")


def _set(statement: str) -> Any:
    """A setting of the connection's, straight through the driver, as Django sets its own."""
    connection.ensure_connection()
    with connection.wrap_database_errors:
        return connection.connection.execute(statement)
