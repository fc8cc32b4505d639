"""How far a long import has got. It is kept in a file, since its transaction is not yet visible."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from games.services.imports import Progress

_TOKEN = re.compile(r"[0-9a-f]{32}")


@contextmanager
def reporting(token: str) -> Iterator[Progress]:
    """Report under the random key of the form that is waiting. Failing to is never an error."""
    path = _path(token)

    def report(done: int, total: int) -> None:
        if path and (done == 1 or done % 20 == 0):
            with suppress(OSError):
                path.write_text(f"{done} {total}")

    try:
        yield report
    finally:
        if path:
            with suppress(OSError):
                path.unlink()


def progress_of(token: str) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        if path := _path(token):
            done, total = map(int, path.read_text().split())
            return done, total
    return None


def _path(token: str) -> Path | None:
    return Path(settings.DATA_FOLDER, f"import-{token}.txt") if _TOKEN.fullmatch(token) else None
