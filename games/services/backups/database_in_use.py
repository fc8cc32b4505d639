"""Knowing whether any other process has the SQLite database open.

The database's own locks cannot say so once its file has been emptied or deleted. So each process
also holds a read lock on an empty database beside it, which the system lets go when it ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from games.services.backups.integrity import BackupError, is_blank, is_busy

# A process that starts during a restore waits for it.
_WAIT_SECONDS = 3600


def mark_in_use(database: Path) -> None:
    """Hold the in-use lock from now until this process ends."""
    lock = _lock(database)
    if not lock.in_transaction:
        lock.execute(f"PRAGMA busy_timeout={_WAIT_SECONDS * 1000}")
        lock.execute("BEGIN")
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()


@contextmanager
def alone_with(database: Path) -> Iterator[None]:
    """Keep every other process away, or refuse. Close this one's own connections first."""
    lock = _lock(database)
    lock.rollback()
    try:
        lock.execute("PRAGMA busy_timeout=1000")
        if not _takes_all(lock) or _open_elsewhere(database):
            raise BackupError(
                f"{database} is damaged or missing, and is still in use. Stop the server, and "
                "anything else that has it open, then restore again. Nothing changed."
            )
        yield
    finally:
        lock.rollback()
        mark_in_use(database)


@cache
def _lock(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        database.with_name("in-use.lock"), isolation_level=None, check_same_thread=False
    )


def _open_elsewhere(database: Path) -> bool:
    """By a program that takes no in-use lock, such as the first release or SQLite's shell."""
    if is_blank(database):
        return False
    with closing(sqlite3.connect(database, timeout=1)) as probe, suppress(sqlite3.DatabaseError):
        probe.execute("PRAGMA locking_mode=EXCLUSIVE")
        return not _takes_all(probe)
    return False


def _takes_all(file: sqlite3.Connection) -> bool:
    try:
        file.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return False
        raise
    return True
