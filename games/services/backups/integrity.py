"""Whether a backup, or the database itself, can be trusted."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class BackupError(Exception):
    """Why a backup cannot be taken or restored, or the database opened, in one line."""


class Damaged(BackupError):
    """The database in use is damaged."""


def database_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_blank(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def is_sound(path: Path) -> bool:
    """Reads every page. It holds up no writer and, since SQLite does the work, no other thread."""
    if is_blank(path):
        return False
    try:
        with closing(sqlite3.connect(path)) as file:
            file.execute("SELECT app, name FROM django_migrations LIMIT 1").fetchall()
            file.execute("SELECT id FROM games_league LIMIT 1").fetchall()
            whole = file.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            return whole and not file.execute("PRAGMA foreign_key_check").fetchone()
    except UnicodeDecodeError:
        return False
    except sqlite3.Error as error:
        # A missing table is a plain error. A busy or full disk says nothing of the file.
        if _code(error) in (*_DAMAGE, sqlite3.SQLITE_ERROR, None):
            return False
        raise


def shows_damage(error: BaseException) -> bool:
    return _code(error) in _DAMAGE


def is_busy(error: BaseException) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def unknown_migrations(applied: set[tuple[str, str]]) -> bool:
    """Whether a later version has written this database."""
    return bool(applied - set(MigrationLoader(None).disk_migrations))


def _code(error: BaseException) -> int | None:
    """SQLite's primary code, from its own error or from Django's wrapping of one."""
    for one in (error, error.__cause__):
        if code := getattr(one, "sqlite_errorcode", None):
            return int(code) & 0xFF
    return None
