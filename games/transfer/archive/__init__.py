"""The league archive: a whole league as one JSON file, without its secret links.

It is written and read an entry at a time. The functions here hold a small one in memory.
"""

import io
import json
from typing import Any

from games.models import League
from games.transfer.archive.reading import read_archive
from games.transfer.archive.restoring import store_archive
from games.transfer.archive.writing import save_archive


def archive_file(league: League) -> tuple[str, bytes]:
    """The file's extension and content."""
    file = io.BytesIO()
    return save_archive(league, file), file.getvalue()


def write_archive(league: League) -> Any:
    return json.loads(archive_file(league)[1])


def restore_archive(data: object) -> League:
    return store_archive(read_archive(io.BytesIO(json.dumps(data).encode())))
