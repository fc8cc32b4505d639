"""The work of each kind of job. It calls `finish_job` inside its last transaction, or refuses."""

from collections.abc import Callable

from games.models.jobs import Job
from games.services.jobs import Progress

WORK: dict[str, Callable[[Job, Progress], None]] = {}
