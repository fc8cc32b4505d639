"""What the server does by itself while it runs."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

from scorekeeper.server import checks_and_backups

CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


def start_chores() -> None:
    threading.Thread(target=_do_chores, name="chores", daemon=True).start()


def _do_chores() -> None:
    from games.services.cleanup import clear_unused
    from games.services.jobs.queue import clear_jobs, resume_jobs

    # Here, because a large database takes too long to check before serving it.
    _attempt(checks_and_backups.check_at_start, "The database failed its check")
    # Short sleeps, because the sleep timer stops while a laptop is suspended.
    while True:
        _attempt(checks_and_backups.clear_left_overs, "Unfinished files were not cleared away")
        _attempt(resume_jobs, "Long jobs were not resumed")
        _attempt(clear_jobs, "Old jobs were not cleared away")
        _attempt(clear_unused, "Unused uploads and devices were not cleared away")
        _attempt(checks_and_backups.check_if_suspected, "The database failed its check")
        _attempt(checks_and_backups.back_up_if_due, "The daily backup failed")
        time.sleep(CHECK_SECONDS)


def _attempt(chore: Callable[[], object], failure: str) -> None:
    try:
        chore()
    except Exception as error:
        logger.error("%s: %s", failure, error)
    connection.close()
