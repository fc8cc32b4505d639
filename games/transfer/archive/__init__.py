"""The league archive: a whole league as one JSON file, without its secret links.

It is written and read an entry at a time. `archive_file` holds a small one in memory.
"""

import io

from games.models import League
from games.transfer.archive.write import save_archive


def archive_file(league: League) -> tuple[str, bytes]:
    """The file's extension and content."""
    file = io.BytesIO()
    return save_archive(league, file), file.getvalue()
