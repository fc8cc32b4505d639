"""A job's row, from being asked for to being cleared away. `games.jobs` does its work."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from os import SEEK_END
from typing import IO

from django.db import Error, transaction
from django.db.models import Q
from django.utils import timezone

from games.batches import batches
from games.engine import limits
from games.models import League
from games.models.jobs import Job, Piece
from games.services.database.batched_delete import purge
from games.services.database.league_writes import atomically, league_transaction
from games.services.database.require_transaction import require_lock
from games.services.database.short_transactions import one_batch
from games.services.jobs.hidden_leagues import hidden_leagues
from games.services.jobs.start_worker import revive_worker, wake_worker
from games.services.limits import require_file_room, require_one_more

# A callback that is given how many games are done, and of how many.
Progress = Callable[[int, int], None]
JOBS_LAST = timedelta(days=1)
PIECE_BYTES = 2**20
_PIECES_AT_ONCE = 4


def queue_job(job: Job, file: IO[bytes] | None = None) -> Job:
    """Store a new job, with any file for it. A second tap is given the first one's job."""
    with league_transaction(job.league) if job.league else atomically():
        same = Job.objects.unfinished().filter(device=job.device, kind=job.kind, league=job.league)
        if twin := next((other for other in same if other.asked == job.asked), None):
            return twin
        _require_room(job, file)
        job.state = Job.State.ARRIVING if file else Job.State.WAITING
        job.save(force_insert=True)
    if file:
        try:
            keep_file(job, file)
            _set(job, state=Job.State.WAITING)
        except Error:
            # If it has filled the disk, it would keep everyone's saves out for a day.
            with suppress(Error):
                purge(Job, [job.pk])
            raise
    return job


def keep_file(job: Job, file: IO[bytes]) -> None:
    """Store the rest of an open file as the job's, in short batches."""
    for pieces in batches(iter(lambda: file.read(PIECE_BYTES), b""), _PIECES_AT_ONCE):
        with one_batch():
            Piece.objects.bulk_create(Piece(job=job, content=piece) for piece in pieces)


def begin_job(job: Job) -> None:
    """Call it under `job_lock`."""
    _set(job, state=Job.State.RUNNING)


def note_progress(job: Job, done: int, total: int) -> None:
    _set(job, done=done, total=total)


def finish_job(
    job: Job, message: str = "", next: str = "", undo: str = "", file_name: str = ""
) -> None:
    """Part of the job's last transaction, if it has one, so that it says done exactly when it is.

    Work that is short enough for its request has a job that is never stored.
    """
    outcome = {"message": message, "next": next or job.next, "undo": undo, "file_name": file_name}
    _set(job, state=Job.State.DONE, asked={}, **outcome)


def fail_job(job: Job, message: str) -> None:
    """Unless its last transaction has been committed."""
    with atomically():
        Job.objects.filter(pk=job.pk).fail(message)


def forget_jobs(league: League) -> None:
    """Their messages and files may name someone who is being removed."""
    require_lock(league.pk)
    ended = league.jobs.filter(state__in=[Job.State.DONE, Job.State.FAILED])
    if ended.update(device=None, message=""):
        transaction.on_commit(wake_worker)


def clear_jobs() -> None:
    """Delete old jobs, and the files that nobody can want. One device keeps its latest download."""
    ended = Job.objects.exclude(state__in=[Job.State.WAITING, Job.State.RUNNING])
    old = ended.filter(Q(created__lt=timezone.now() - JOBS_LAST) | Q(device=None))
    downloads = list(ended.exclude(file_name="").order_by("created"))
    latest = {(job.device_id, job.league_id, job.kind): job for job in downloads}
    earlier = [job.pk for job in downloads if job not in latest.values()]
    purge(Job, {*old.values_list("pk", flat=True), *earlier})
    used = ended.filter(file_name="").exclude(state=Job.State.ARRIVING)
    purge(Piece, Piece.objects.filter(job__in=used).values_list("pk", flat=True))


def resume_jobs() -> None:
    """Recover from whatever a crash has left. The server calls it at start and periodically."""
    if Job.objects.unfinished().exists() or hidden_leagues():
        revive_worker()


def _require_room(job: Job, file: IO[bytes] | None) -> None:
    if job.league:
        today = job.league.jobs.filter(created__gt=timezone.now() - timedelta(days=1))
        require_one_more(today, limits.MAX_JOBS_A_DAY, "long imports and exports a day")
    if file:
        start = file.tell()
        require_file_room(file.seek(0, SEEK_END) - start)
        file.seek(start)
    elif job.kind == Job.Kind.ARCHIVE_OUT:
        require_file_room(0)


def _set(job: Job, **columns: object) -> None:
    with atomically():
        Job.objects.filter(pk=job.pk).update(**columns)
    vars(job).update(columns)
