"""Opening a file that may be a league's archive: too large to hold, and read more than once."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from os import SEEK_END
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from games.engine.limits import MAX_IMPORT_BYTES
from games.transfer.json_stream import starts_an_object


@contextmanager
def rereadable(path: Path) -> Iterator[IO[bytes]]:
    """A pipe is copied to disk. `-` is standard input."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as given:
        if str(path) != "-" and given.seekable():
            yield given
            return
        with TemporaryFile() as copy:
            copy.write(given.read(MAX_IMPORT_BYTES + 1))
            # Only an archive may be longer than that, so only JSON is copied in full.
            if starts_an_object(copy):
                copy.seek(0, SEEK_END)
                shutil.copyfileobj(given, copy)
            yield copy
