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
from filelock import Timeout

from games.atomic_files import lock_in
from games.models import League
from games.models.jobs import Job
from games.services.database.batched_delete import purge
from games.services.database.league_writes import atomically
from games.services.jobs.hidden_leagues import hidden_leagues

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
    with no_job_running(on_waiting) as lock:
        _clear_left_overs()
        try:
            yield
        except Exception:
            _clear_up(lock)
            raise
        _clear_up(lock)


@contextmanager
def no_job_running(on_waiting: Callable[[], object]) -> Iterator["_LockFile | _AdvisoryLock"]:
    """The lock alone. It reads no table, so the database may be empty or damaged."""
    lock = _AdvisoryLock() if connection.vendor == "postgresql" else _LockFile()
    if not lock.take():
        on_waiting()
        while not lock.take():
            time.sleep(_RETRY_SECONDS)
    _this_thread.has_it = True
    try:
        yield lock
    finally:
        _this_thread.has_it = False
        lock.free()


def _clear_up(lock: "_LockFile | _AdvisoryLock") -> None:
    # Once the lock is lost, a running job or a hidden league may be its next holder's.
    if lock.is_held():
        # What has been committed is done, even if the disk is too full to purge just now.
        with suppress(Error):
            _clear_left_overs()


def _clear_left_overs() -> None:
    running = Job.objects.filter(state=Job.State.RUNNING)
    if running.exists():
        with atomically():
            running.fail(CUT_OFF)
    purge(League, hidden_leagues())


class _LockFile:
    def __init__(self) -> None:
        self.file = lock_in(settings.DATA_FOLDER, "jobs")

    def take(self) -> bool:
        with suppress(Timeout):
            self.file.acquire(blocking=False)
        return self.is_held()

    def is_held(self) -> bool:
        return self.file.is_locked

    def free(self) -> None:
        self.file.release()


class _AdvisoryLock:
    """Held on the connection that does the work, so that losing the lock also stops the work."""

    def take(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [_ADVISORY_KEY])
            self.taken_on = connection.connection
            return bool(cursor.fetchone()[0])

    def is_held(self) -> bool:
        """Django silently replaces a broken connection, which loses the lock."""
        return connection.connection is self.taken_on

    def free(self) -> None:
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_KEY])
