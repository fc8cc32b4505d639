"""The work of each kind of job. It calls `finish_job` inside its last transaction, or refuses."""

from collections.abc import Callable

from games.jobs import archives, imports
from games.models.jobs import Job
from games.services.jobs.queue import Progress

WORK: dict[str, Callable[[Job, Progress], None]] = {
    Job.Kind.PREVIEW: imports.review,
    Job.Kind.IMPORT: imports.review,
    Job.Kind.UNDO_IMPORT: imports.undo,
    Job.Kind.ARCHIVE_OUT: archives.make,
    Job.Kind.ARCHIVE_IN: archives.bring_in,
}
