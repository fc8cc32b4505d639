"""Why the database or the disk failed, told apart from faults in our own code."""

import errno
import sqlite3
from contextlib import suppress
from enum import Enum

from django.db import Error, InterfaceError, OperationalError, ProgrammingError, connection

from games.models import League


class Busy(OperationalError):
    """A write has given up waiting for its lock."""

    def __str__(self) -> str:
        return "other writes hold the lock"


class Failure(Enum):
    BUSY = "The server is busy just now."
    FULL = "The server's disk is full."
    UNWRITABLE = "The server's disk is full, failing or read-only: it cannot be written to."
    DAMAGED = (
        "The database is damaged. Whoever runs the server can bring a backup back, "
        "with “scorekeeper restore”."
    )
    LOST = "The server has lost its database."


# Seconds, for the header of that name.
RETRY_AFTER = "3"

_SQLITE = {
    sqlite3.SQLITE_BUSY: Failure.BUSY,
    sqlite3.SQLITE_FULL: Failure.FULL,
    sqlite3.SQLITE_IOERR: Failure.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Failure.UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: Failure.DAMAGED,
    sqlite3.SQLITE_NOTADB: Failure.DAMAGED,
    sqlite3.SQLITE_CANTOPEN: Failure.LOST,
}
# By the start of the code: see "Error Codes" in PostgreSQL's manual.
_POSTGRESQL = {
    ("40", "53300", "55P03", "57014"): Failure.BUSY,
    ("53100",): Failure.FULL,
    ("25006", "58030"): Failure.UNWRITABLE,
    ("58P01", "XX001", "XX002"): Failure.DAMAGED,
    ("08", "3D", "57P"): Failure.LOST,
}
_FILES = {errno.ENOSPC: Failure.FULL, errno.EDQUOT: Failure.FULL, errno.EFBIG: Failure.UNWRITABLE}


def failure_of(error: BaseException | None) -> Failure | None:
    """What an error says has failed. With None, the fault is ours."""
    if isinstance(error, Busy):
        return Failure.BUSY
    if isinstance(error, OSError):
        return _FILES.get(error.errno or 0)
    if not isinstance(error, Error | sqlite3.Error):
        return None
    drivers_own = error.__cause__ if isinstance(error, Error) else error
    if code := getattr(drivers_own, "sqlite_errorcode", None):
        failure = _SQLITE.get(code & 0xFF)
    elif code := getattr(drivers_own, "sqlstate", None):
        failure = next((f for starts, f in _POSTGRESQL.items() if code.startswith(starts)), None)
    else:
        # With no code, no database has answered.
        return Failure.LOST if isinstance(error, OperationalError | InterfaceError) else None
    if failure is None and isinstance(error, OperationalError | ProgrammingError) and _is_empty():
        return Failure.LOST
    return failure


def _is_empty() -> bool:
    """SQLite starts an empty file in the place of one that has gone."""
    with suppress(Error):
        return League._meta.db_table not in connection.introspection.table_names()
    return False
