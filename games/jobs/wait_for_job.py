"""For a request that should answer with a job's outcome, and not with its progress."""

import time

from games.models.jobs import Job
from games.services.database.write_lock_queue import current_slot
from games.services.errors import Deleted
from games.services.jobs.start_worker import revive_worker

_LOOK_SECONDS = 0.2


def await_job(job: Job, seconds: float) -> Job:
    """The job once it has finished, or as it is by then. Waiting holds nothing that pages need."""
    deadline = time.monotonic() + seconds
    while not job.finished and time.monotonic() < deadline:
        revive_worker()
        with current_slot.get().released():
            time.sleep(_LOOK_SECONDS)
        try:
            job.refresh_from_db()
        except Job.DoesNotExist:
            raise Deleted("This league has been deleted.") from None
    return job
