"""The backups that an install has: its own, in `backups/`, and the last one taken by hand."""

import os
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, get_args

from django.conf import settings
from django.utils import timezone

from games.atomic_files import write_whole
from games.services.backups.integrity import is_sound

Occasion = Literal["daily", "before-upgrade", "before-restore"]
KEPT = 7
# A file server's clock may be a little ahead of ours.
_CLOCKS_DIFFER = timedelta(minutes=5)


def backups_folder() -> Path:
    folder = Path(settings.DATA_FOLDER) / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def new_path(label: str) -> Path:
    return backups_folder() / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def drop_older(occasion: Occasion, checked: Path) -> None:
    """Make room for a copy that has passed its check. That one stays, whatever the clock says."""
    others = [path for path in _kept(occasion) if path != checked]
    # Those dated in the future go first, or they would stay for ever.
    others.sort(key=lambda path: (path.name < checked.name, path.name))
    for old in others[: 1 - KEPT]:
        old.unlink(missing_ok=True)


def note_taken_by_hand(path: Path) -> None:
    # The backup is good, even if the data folder's disk is full.
    with suppress(OSError):
        write_whole(_marker(), os.fsencode(path.resolve()))


def last_backup() -> datetime | None:
    return _latest([*_all_kept(), _marker()])


def last_daily_backup() -> datetime | None:
    return _latest(_kept("daily"))


def has_been_backed_up() -> bool:
    return bool(_all_kept()) or _marker().exists()


def last_good_backup() -> Path | None:
    """Checked again now: the first release checked none, and a disk may have spoilt one since."""
    by_hand = [Path(os.fsdecode(_marker().read_bytes()))] if _marker().exists() else []

    def preferred(path: Path) -> tuple[bool, datetime]:
        # What a restore replaced is what somebody did not want.
        wanted = not path.name.startswith("before-restore")
        return wanted, _written(path) or datetime.min.replace(tzinfo=UTC)

    for path in sorted([*_all_kept(), *by_hand], key=preferred, reverse=True):
        with suppress(OSError, sqlite3.Error):
            if path.is_file() and is_sound(path):
                return path
    return None


def _marker() -> Path:
    return Path(settings.DATA_FOLDER) / "last-backup"


def _kept(occasion: Occasion) -> list[Path]:
    return list(Path(settings.DATA_FOLDER).glob(f"backups/{occasion}-*.sqlite3"))


def _all_kept() -> list[Path]:
    return [path for occasion in get_args(Occasion) for path in _kept(occasion)]


def _latest(paths: list[Path]) -> datetime | None:
    return max(filter(None, map(_written, paths)), default=None)


def _written(path: Path) -> datetime | None:
    """None for a file that has gone, or is dated in the future and so of no known age."""
    try:
        when, now = datetime.fromtimestamp(path.stat().st_mtime, UTC), timezone.now()
    except OSError:
        return None
    return min(when, now) if when < now + _CLOCKS_DIFFER else None
