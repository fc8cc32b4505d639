"""Storing an archive's league: all of it, or none."""

from collections.abc import Callable

from games.engine import Refusal
from games.engine.names.cleaning import clean_name
from games.models import League
from games.services.jobs.queue import Progress
from games.services.transfer.store_archive import restoring_league
from games.transfer.archive.file_format import SECTIONS
from games.transfer.archive.read import Archive
from games.transfer.archive.sections.common import Restoring


def store_archive(
    archive: Archive,
    progress: Progress = lambda done, total: None,
    on_showing: Callable[[League], None] = lambda league: None,
) -> League:
    """It keeps its ids, and gets new links. `on_showing` is called inside the last transaction."""
    heading = archive.heading
    league = League(**heading.model_dump() | {"name": heading.name and clean_name(heading.name)})
    restoring = Restoring(league, progress)
    with restoring_league(league, on_showing):
        for name, section in SECTIONS.items():
            try:
                section.restore(archive.sections[name], restoring)
            except Refusal as refusal:
                raise type(refusal)(f"In the archive's {name}: {refusal.message}") from None
    return league
