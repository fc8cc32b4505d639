"""Taking in a request's body before any thread is given to it. A large one waits on disk."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from games.engine.limits import MAX_ARCHIVE_BYTES, MAX_IMPORT_BYTES, MAX_RECORD_BYTES
from games.services.database.failures import Failure, failure_of
from scorekeeper.server.asgi_messages import PIECE, STALLED_SECONDS, Message, Receive

# For all the bodies that one process has on disk at once.
MAX_SPOOLED_BYTES = 2 * MAX_ARCHIVE_BYTES + 5 * MAX_IMPORT_BYTES
LONGEST_SECONDS = 3600
# Room for the form round a file that is just inside its limit.
_ENVELOPE = 64 * 1024

logger = logging.getLogger(__name__)


class Unread(Exception):
    """Why a body was not taken in."""

    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


class Uploads:
    def __init__(self) -> None:
        self._sizes: dict[IO[bytes], int] = {}

    @asynccontextmanager
    async def body(self, scope: Message, receive: Receive) -> AsyncIterator[IO[bytes]]:
        """The whole body, with its position at its end. It is gone afterwards."""
        body = SpooledTemporaryFile(PIECE)  # noqa: SIM115
        try:
            try:
                async with asyncio.timeout(LONGEST_SECONDS):
                    await self._read(body, scope, receive)
            except (TimeoutError, asyncio.CancelledError, ConnectionError):
                raise Unread(408, "timeout", "Not saved: the upload did not finish.") from None
            except OSError as error:
                logger.error("An upload could not be kept: %s", error)
                failure = failure_of(error) or Failure.UNWRITABLE
                raise Unread(503, "not_saved", f"Not saved. {failure.value}") from None
            yield body
        finally:
            self._sizes.pop(body, None)
            # On a full disk, closing tries the failed write again.
            with suppress(OSError):
                body.close()

    async def _read(self, body: IO[bytes], scope: Message, receive: Receive) -> None:
        what, limit = _limit(scope["path"])
        size, more = int(dict(scope["headers"]).get(b"content-length", 0)), True
        while more and size <= limit:
            async with asyncio.timeout(STALLED_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body.write(message.get("body", b""))
            size, more = body.tell(), message.get("more_body", False)
            if size > PIECE:
                self._count(body)
        if size > limit:
            advice = f"{what} can be at most {limit // 2**20} MB. Go back, and send less at a time."
            raise Unread(413, "too_large", advice)
        body.flush()

    def _count(self, body: IO[bytes]) -> None:
        self._sizes[body] = body.tell()
        if sum(self._sizes.values()) > MAX_SPOOLED_BYTES:
            most = f"The server takes in at most {MAX_SPOOLED_BYTES // 2**20} MB of files at once."
            raise Unread(429, "too_large", f"{most} Try again in a few minutes.")


def _limit(path: str) -> tuple[str, int]:
    if path == "/import":
        return "An archive", MAX_ARCHIVE_BYTES + _ENVELOPE
    if path.endswith("/import"):
        return "A file", MAX_IMPORT_BYTES + _ENVELOPE
    return "A request", MAX_RECORD_BYTES
