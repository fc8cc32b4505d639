"""What the server does by itself while it runs."""

import logging
import threading
import time

from django.db import connection

CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


def start_daily_backups() -> None:
    threading.Thread(target=_back_up_daily, name="backups", daemon=True).start()


def _back_up_daily() -> None:
    from games.services.backups import keep_daily_backup

    # Short sleeps, because a laptop's clock for sleeping stops while its lid is shut.
    while True:
        try:
            keep_daily_backup()
        except Exception as error:
            logger.error("The daily backup failed: %s", error)
        connection.close()
        time.sleep(CHECK_SECONDS)
