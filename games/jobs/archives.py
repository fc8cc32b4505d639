"""Making a league's archive, and bringing a league in from one."""

from tempfile import TemporaryFile

from games.engine.limits import MAX_ARCHIVE_BYTES
from games.models import Event, League, Role
from games.models.jobs import Job
from games.services.access.links import grant_link
from games.services.database.league_writes import league_transaction
from games.services.errors import Conflict
from games.services.jobs.queue import Progress, finish_job, keep_file
from games.services.limits import require_file_room
from games.transfer.archive.read import read_archive
from games.transfer.archive.restore import store_archive
from games.transfer.archive.write import save_archive

QUICK_GAMES, QUICK_EVENTS = 500, 2_500


def is_quick_to_archive(league: League) -> bool:
    """Whether a request can make the archive itself."""
    events = Event.objects.filter(session__league=league)
    return not (league.sessions.all()[QUICK_GAMES:].exists() or events[QUICK_EVENTS:].exists())


def make(job: Job, progress: Progress) -> None:
    league = job.league
    assert league
    removed = _removed_from(league)
    with TemporaryFile() as file:
        extension = save_archive(league, file, progress)
        size = file.tell()
        require_file_room(size)
        file.seek(0)
        keep_file(job, file)
    message = "The archive is ready."
    if size > MAX_ARCHIVE_BYTES:
        message += " It is too large to upload: bring it in with “scorekeeper import”."
    with league_transaction(league):
        if _removed_from(league) - removed:
            raise Conflict("A player was removed meanwhile. Make the archive again, without them.")
        finish_job(job, message, file_name=f"{job.asked['name']}.{extension}")


def _removed_from(league: League) -> set[int]:
    return set(league.players.filter(removed=True).values_list("pk", flat=True))


def bring_in(job: Job, progress: Progress) -> None:
    def welcome(league: League) -> None:
        assert job.device
        grant_link(job.device, league.links.get(role=Role.HOST))
        message = f"{league} is here. Its links are new, so invite everyone again."
        finish_job(job, message, league.get_absolute_url())

    with TemporaryFile() as file:
        file.writelines(job.read_file())
        store_archive(read_archive(file, uploaded=True), progress, welcome)
