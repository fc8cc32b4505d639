"""Replacing everything with a backup."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from games.atomic_files import scratch_file
from games.services.backups import health, stored_backups
from games.services.backups.copy_database import load_snapshot
from games.services.backups.database_in_use import alone_with
from games.services.backups.integrity import (
    BackupError,
    Damaged,
    database_file,
    is_blank,
    is_sound,
    shows_damage,
    unknown_migrations,
)
from games.services.backups.take import keep_backup
from games.services.jobs.lock import no_job_running


def restore_backup(path: Path, on_waiting: Callable[[], object]) -> Path | None:
    """Check the file, then replace everything with it. Returns the copy of what was replaced.

    A long job is first left to finish, or its remaining batches would go into the restored data.
    """
    with scratch_file(stored_backups.backups_folder()) as copy:
        _copy_checked(path, copy)
        with no_job_running(on_waiting):
            return _replace_with(copy)


def _replace_with(copy: Path) -> Path | None:
    file = database_file()
    if file is None:
        return load_snapshot(copy, first=_keep_what_is_there)
    if _opens(file):
        with suppress(Damaged):
            return load_snapshot(copy, first=_keep_what_is_there)
    # A process that had the old file open would go on saving into it.
    connection.close()
    with alone_with(file):
        aside = _move_aside(file)
        load_snapshot(copy, first=lambda: None)
        health.forget_damage()
    return aside


def _copy_checked(path: Path, copy: Path) -> None:
    if path.resolve() == database_file():
        raise BackupError(f"{path} is the database itself, not a backup of it. Nothing changed.")
    shutil.copyfile(path, copy)
    # A database that was copied by hand may have its latest saves in its write-ahead log.
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    if not is_sound(copy):
        raise BackupError(f"{path} is not a Scorekeeper backup, or is damaged. Nothing changed.")
    with closing(sqlite3.connect(copy)) as file:
        if unknown_migrations(set(file.execute("SELECT app, name FROM django_migrations"))):
            raise BackupError(f"{path} is from a later Scorekeeper. Upgrade, then restore it.")


def _opens(file: Path) -> bool:
    try:
        return not is_blank(file) and MigrationRecorder(connection).has_table()
    except UnicodeDecodeError:
        return False
    except DatabaseError as error:
        if shows_damage(error):
            return False
        raise


def _keep_what_is_there() -> Path | None:
    return keep_backup("before-restore")


def _move_aside(file: Path) -> Path | None:
    """Just as it is, since an expert may get more out of it."""
    aside = stored_backups.new_path("damaged")
    for suffix in ("", "-wal", "-shm", "-journal"):
        part = Path(f"{file}{suffix}")
        if is_blank(part):
            part.unlink(missing_ok=True)
        else:
            shutil.move(part, f"{aside}{suffix}")
    return aside if aside.exists() else None
