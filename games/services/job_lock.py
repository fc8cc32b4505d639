"""The lock under which long jobs run, one at a time, in whichever process or on whichever host.

The system frees it when its holder dies. So whoever takes it knows that any running job or hidden
league is left over, and clears up.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

from games.models import League
from games.models.jobs import Job
from games.services.hiding import hidden_leagues
from games.services.purging import purge
from games.services.writing import atomically

CUT_OFF = "The server stopped before this was finished."
_ADVISORY_KEY = int.from_bytes(b"sk jobs")
_RETRY_SECONDS = 0.1

_this_thread = threading.local()


@contextmanager
def job_lock(on_waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Wait for the lock, unless this thread has it already. Call it outside any transaction."""
    if getattr(_this_thread, "has_it", False):
        yield
        return
    with no_job_running(on_waiting):
        _clear_left_overs()
        try:
            yield
        except Exception:
            with suppress(Error):
                _clear_left_overs()
            raise
        # What has been committed is done, even if the disk is too full to purge just now.
        with suppress(Error):
            _clear_left_overs()


@contextmanager
def no_job_running(on_waiting: Callable[[], object]) -> Iterator[None]:
    """The lock alone. It reads no table, so the database may be empty or damaged."""
    lock = _AdvisoryLock() if connection.vendor == "postgresql" else _LockFile()
    if not lock.take():
        on_waiting()
        while not lock.take():
            time.sleep(_RETRY_SECONDS)
    _this_thread.has_it = True
    try:
        yield
    finally:
        _this_thread.has_it = False
        lock.free()


def _clear_left_overs() -> None:
    running = Job.objects.filter(state=Job.State.RUNNING)
    if running.exists():
        with atomically():
            running.fail(CUT_OFF)
    purge(League, hidden_leagues())


class _LockFile:
    def __init__(self) -> None:
        self.file = FileLock(settings.DATA_FOLDER / "jobs.lock", blocking=False)

    def take(self) -> bool:
        with suppress(Timeout):
            self.file.acquire()
        return self.file.is_locked

    def free(self) -> None:
        self.file.release()


class _AdvisoryLock:
    """On the connection that does the work, so that losing the one stops the other."""

    def take(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [_ADVISORY_KEY])
            return bool(cursor.fetchone()[0])

    def free(self) -> None:
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_KEY])
