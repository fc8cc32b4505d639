"""The server's database maintenance: an integrity check at start, and a daily backup."""

import logging
import multiprocessing
import signal

import django
from django.conf import settings

from games.atomic_files import clear_unfinished

logger = logging.getLogger(__name__)


def check_at_start() -> None:
    from games.services.backups import health, stored_backups, take

    health.check_database()
    last = stored_backups.last_backup()
    if last and health.is_overdue(last):
        logger.warning("A backup is overdue: the last was on %s.", f"{last:%Y-%m-%d}")
    elif not last and take.daily_backup_is_due():
        logger.warning("There is no backup yet. Taking one now.")


def check_if_suspected() -> None:
    from games.services.backups import health

    health.check_if_suspected()


def clear_left_overs() -> None:
    clear_unfinished(settings.DATA_FOLDER)
    for folder in settings.DATA_FOLDER.glob("*/"):
        clear_unfinished(folder)


def back_up_if_due() -> None:
    from games.services.backups import health, take

    if not take.daily_backup_is_due():
        return
    # In a thread, copying PostgreSQL's rows would slow every page.
    process = multiprocessing.get_context("spawn").Process(target=_back_up, daemon=True)
    process.start()
    process.join()
    if process.exitcode:
        health.note_failure("It was cut short")
        logger.error("The daily backup was cut short, with status %s.", process.exitcode)


def _back_up() -> None:
    # Ctrl-C is for the server, which ends this process as it goes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    from games.services.backups.take import keep_daily_backup

    try:
        keep_daily_backup()
    except Exception as error:
        logger.error("The daily backup failed: %s", error)
