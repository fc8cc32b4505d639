"""Writing a league's archive, an entry at a time, as the league was at one moment."""

import gzip
from collections.abc import Iterator
from typing import IO

from games.engine.limits import MAX_IMPORT_BYTES
from games.models import League
from games.services.jobs.queue import Progress
from games.services.transfer.export_snapshot import as_it_stands
from games.transfer.archive.file_format import SECTIONS, VERSION, Heading
from games.transfer.read_file import ARCHIVE_KEY

# Much quicker than gzip's highest level, and not much larger.
_GZIP_LEVEL = 5


def save_archive(
    league: League, file: IO[bytes], progress: Progress = lambda done, total: None
) -> str:
    """Returns the file's extension: a large archive is compressed."""
    with as_it_stands(league) as current:
        pieces = (text.encode() for text in _texts(current, progress))
        start = bytearray()
        for piece in pieces:
            start += piece
            if len(start) > MAX_IMPORT_BYTES:
                break
        else:
            file.write(start)
            return "json"
        with gzip.GzipFile("", "wb", _GZIP_LEVEL, file) as packed:
            packed.write(start)
            packed.writelines(pieces)
        return "json.gz"


def _texts(league: League, progress: Progress) -> Iterator[str]:
    heading = Heading.model_validate(league, from_attributes=True).model_dump_json()
    yield f'{{"{ARCHIVE_KEY}":{VERSION},"league":{heading}'
    games = league.sessions.count()
    for name, section in SECTIONS.items():
        yield f',"{name}":['
        for index, item in enumerate(section.write(league)):
            yield "," * bool(index) + item.model_dump_json(exclude_defaults=True)
            if name == "games":
                progress(index + 1, games)
        yield "]"
    yield "}"
