"""Taking a backup. A copy is checked before it has a name, or pushes an older one out."""

import sqlite3
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from games.atomic_files import lock_in, replacing
from games.models import League
from games.services.backups import health, stored_backups
from games.services.backups.copy_database import write_snapshot
from games.services.backups.integrity import BackupError, Damaged, is_sound


def take_backup(path: Path) -> None:
    """A backup by hand, to wherever was asked."""
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise BackupError(f"{path} must be a file, in a folder that exists.")
    real = path.resolve()
    ours = real.name.startswith(("scorekeeper.sqlite3", "secret-key")) or real.suffix == ".lock"
    if ours and real.parent == settings.DATA_FOLDER:
        raise BackupError(f"{path} is in use by Scorekeeper. Choose another name.")
    _write_checked(path)
    stored_backups.note_taken_by_hand(path)


def keep_backup(occasion: stored_backups.Occasion) -> Path:
    """A backup in the data folder, where the last few of each occasion are kept."""
    path = stored_backups.new_path(occasion)
    _write_checked(path)
    stored_backups.drop_older(occasion, path)
    return path


def daily_backup_is_due() -> bool:
    last = stored_backups.last_daily_backup()
    if last and timezone.now() - last < timedelta(days=1):
        return False
    try:
        return League.objects.exists()
    except DatabaseError:
        # Attempt the backup anyway: that finds the cause, and reports it.
        return True


def keep_daily_backup() -> None:
    # Two servers may share a folder.
    with lock_in(settings.DATA_FOLDER, "daily-backup"):
        if not daily_backup_is_due():
            return
        try:
            keep_backup("daily")
        except Damaged:
            raise
        except Exception as error:
            health.note_failure(_cause(error))
            raise
        health.forget_failure()


def _write_checked(path: Path) -> None:
    # It holds every key, so only its owner can read it.
    with replacing(path, private=True) as copy:
        try:
            write_snapshot(copy)
            if not is_sound(copy):
                raise BackupError(f"The copy for {path} failed its check, and was not kept.")
        except (BackupError, DatabaseError, sqlite3.Error):
            # The fault may be the database's, or that of the disk that it is copied to.
            health.check_database()
            raise
    health.forget_damage()


def _cause(error: Exception) -> str:
    """For the Host page, so with no path or address in it."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if isinstance(error, BackupError):
        return "The copy failed its check"
    return "The disk may be full, or the database out of reach"
