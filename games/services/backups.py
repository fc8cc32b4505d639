"""Backups. Each is one SQLite file, which restores into SQLite or PostgreSQL alike."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.models import League
from games.services.snapshots import load_snapshot, write_snapshot

KEPT = 7


class BackupError(Exception):
    """Why a file cannot be written or restored, in one line."""


def take_backup(path: Path) -> None:
    """The file appears whole or not at all. It holds every key, so only its owner can read it."""
    if path.is_dir() or not path.parent.is_dir():
        raise BackupError(f"{path} must be a file, in a folder that exists.")
    ours = path.name.startswith(("scorekeeper.sqlite3", "secret-key"))
    if ours and path.resolve().parent == settings.DATA_FOLDER:
        raise BackupError(f"{path} is in use by Scorekeeper. Choose another name.")
    with _scratch_file(path.parent) as scratch:
        write_snapshot(scratch)
        scratch.replace(path)
    _marker().touch()


def keep_backup(occasion: str) -> Path:
    """A backup in the data folder, where the last few of each occasion are kept."""
    path = _folder() / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    take_backup(path)
    for old in _kept(occasion)[:-KEPT]:
        old.unlink()
    return path


def keep_daily_backup() -> None:
    latest = _kept("daily")[-1:]
    due = all(timezone.now() - _written(path) >= timedelta(days=1) for path in latest)
    if due and League.objects.exists():
        keep_backup("daily")


def last_backup() -> datetime | None:
    return _written(_marker()) if _marker().exists() else None


def restore_backup(path: Path) -> Path | None:
    """Check the file, then replace everything with it. Returns the copy of what was replaced."""
    with _scratch_file(_folder()) as scratch:
        shutil.copyfile(path, scratch)
        _check(scratch, path)
        replaced = _keep_what_is_there()
        load_snapshot(scratch)
    return replaced


def unknown_migrations(applied: set[tuple[str, str]]) -> bool:
    """Whether a later version has written this database."""
    return bool(applied - set(MigrationLoader(None).disk_migrations))


def _check(copy: Path, named: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as file:
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
            file.execute("SELECT id FROM games_league")
            sound = file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            sound = sound and not file.execute("PRAGMA foreign_key_check").fetchone()
    except (sqlite3.Error, UnicodeDecodeError):
        sound = False
    if not sound:
        raise BackupError(f"{named} is not a Scorekeeper backup, or is damaged. Nothing changed.")
    if unknown_migrations(applied):
        raise BackupError(f"{named} is from a later Scorekeeper. Upgrade, then restore it.")


def _keep_what_is_there() -> Path | None:
    try:
        return keep_backup("before-restore") if MigrationRecorder(connection).has_table() else None
    except DatabaseError as error:
        code = getattr(error.__cause__, "sqlite_errorcode", None)
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    # A damaged database is the usual reason to restore. It is moved aside just as it is.
    connection.close()
    aside = _folder() / f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{connection.settings_dict['NAME']}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    return aside


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(dir=folder, prefix=".unfinished-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _folder() -> Path:
    folder = Path(settings.DATA_FOLDER) / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def _marker() -> Path:
    return Path(settings.DATA_FOLDER) / "last-backup"


def _kept(occasion: str) -> list[Path]:
    return sorted(_folder().glob(f"{occasion}-*.sqlite3"))


def _written(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)
