"""What is wrong with the database or its backups, and how to recover.

It is recorded in files in the data folder, since a damaged database cannot be trusted.
"""

import logging
import os
import shlex
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from games.atomic_files import write_whole
from games.services.backups.integrity import BackupError, Damaged, database_file, is_sound
from games.services.backups.stored_backups import has_been_backed_up, last_backup, last_good_backup
from games.services.database.failures import Failure

logger = logging.getLogger(__name__)

OVERDUE = timedelta(days=2)
# Each note holds one fact: the last good backup's path, or the failure's cause.
_DAMAGED, _FAILED = "damage-found", "backup-failed"
_SUSPECTED = "damage-suspected"


@dataclass(frozen=True)
class Trouble:
    """`command` fixes it, when run in the data folder."""

    title: str
    advice: str
    command: str = ""


def check_database() -> None:
    """Raise `Damaged` if it is. PostgreSQL looks after its own files."""
    _path(_SUSPECTED).unlink(missing_ok=True)
    file = database_file()
    if file and not is_sound(file):
        raise note_damage()
    forget_damage()


def log_failure(failure: Failure, error: Exception) -> None:
    logger.error("%s (%s)", failure.value, error)
    if failure in (Failure.DAMAGED, Failure.LOST):
        suspect_damage()


def suspect_damage() -> None:
    """Flag that a request hit corruption. The check is slow, so the server runs it later."""
    if not _path(_SUSPECTED).exists():
        _note(_SUSPECTED, "")


def check_if_suspected() -> None:
    if _path(_SUSPECTED).exists() and not _path(_DAMAGED).exists():
        check_database()


def note_damage() -> Damaged:
    good = last_good_backup()
    _note(_DAMAGED, str(good or ""))
    return Damaged(
        f"The database {database_file()} is damaged, and no backup is taken of it. "
        + (f"Stop the server, then run: {_restore(good)}" if good else _no_good_backup())
    )


def refuse_empty_database() -> None:
    """For a database with nothing in it: where there are backups, it has been lost."""
    if has_been_backed_up():
        good, file = last_good_backup(), database_file()
        raise BackupError(
            f"The database {f'{file} is missing or' if file else 'is'} empty, but this site has "
            "been backed up, so scores may have been lost. To start afresh on purpose, rename "
            "the data folder or choose another with --data. "
            + (f"To bring them back, run: {_restore(good)}" if good else _no_good_backup())
        )


def forget_damage() -> None:
    _path(_DAMAGED).unlink(missing_ok=True)


def note_failure(cause: str) -> None:
    _note(_FAILED, cause)


def forget_failure() -> None:
    _path(_FAILED).unlink(missing_ok=True)


def damage() -> Trouble | None:
    if (good := _noted(_DAMAGED)) is None:
        return None
    title, risk = "The database is damaged", "Scores may be lost, and backups have stopped."
    if not good:
        advice = "Whoever runs the server should stop it, and restore a copy kept elsewhere."
        return Trouble(title, f"{risk} There is no good one on the server. {advice}")
    # Any league's host sees this, and need not learn how the server's folders are laid out.
    file, folder = Path(good), Path(settings.DATA_FOLDER)
    shown = file.relative_to(folder) if file.is_relative_to(folder) else file
    advice = "To go back to the last good one, whoever runs the server should stop it"
    return Trouble(title, f"{risk} {advice} and, in its data folder, run:", _restore(shown, Path()))


def is_overdue(last: datetime) -> bool:
    return timezone.now() - last > OVERDUE


def missed_backup(since: datetime) -> Trouble | None:
    """`since` is when there was first something to back up."""
    last, command = last_backup(), "scorekeeper backup --data . copy.sqlite3"
    advice = "Whoever runs the server should read its log, and can take one in its data folder:"
    if cause := _noted(_FAILED):
        return Trouble("The daily backup failed", f"{cause}. {advice}", command)
    if last and is_overdue(last):
        return Trouble("A backup is overdue", f"One should be taken daily. {advice}", command)
    if not last and is_overdue(since):
        return Trouble("There is no backup", f"One should be taken daily. {advice}", command)
    return None


def _restore(file: Path, folder: Path | None = None) -> str:
    # The file comes last, or "--data ." would be read as ending in a full stop.
    words = ["scorekeeper", "restore", "--data", str(folder or settings.DATA_FOLDER), str(file)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _no_good_backup() -> str:
    return (
        "No good backup is in the data folder. If you have one elsewhere, stop the server, "
        f"then run: {_restore(Path('FILE'))}"
    )


def _path(name: str) -> Path:
    return Path(settings.DATA_FOLDER) / name


def _note(name: str, fact: str) -> None:
    # On a full disk the log still has it, and the backup soon shows as overdue.
    with suppress(OSError):
        write_whole(_path(name), os.fsencode(fact))


def _noted(name: str) -> str | None:
    try:
        return _path(name).read_text("utf-8", "replace")
    except FileNotFoundError:
        return None
