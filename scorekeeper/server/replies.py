"""Getting Django's reply, and sending it at the phone's pace with no thread waiting on that."""

import asyncio
import json
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ

from scorekeeper.server.messages import PIECE, STALLED_SECONDS, Message, Receive, Send


@dataclass
class Reply:
    """Its body is `content`, and then whatever is in `rest`."""

    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes
    rest: IO[bytes] | None = None

    async def start(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})

    async def send(self, receive: Receive, send: Send) -> None:
        await self.start(send)
        if self.rest is None:
            await send({"type": "http.response.body", "body": self.content})
            return
        hung_up, piece = asyncio.ensure_future(receive()), self.content
        try:
            with suppress(TimeoutError, asyncio.CancelledError):
                while piece and not hung_up.done():
                    async with asyncio.timeout(4 * STALLED_SECONDS):
                        await send({"type": "http.response.body", "body": piece, "more_body": True})
                    piece = await asyncio.to_thread(self.rest.read, PIECE)
                await send({"type": "http.response.body", "body": b""})
        finally:
            hung_up.cancel()
            self.rest.close()


def refusal(scope: Message, status: int, code: str, message: str) -> Reply:
    api = scope["path"].startswith("/api/")
    content = (json.dumps({"code": code, "message": message}) if api else message).encode()
    headers = [
        (b"content-type", b"application/json" if api else b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(content)),
    ]
    return Reply(status, headers, content)


@dataclass
class _File:
    """What Django gives in the place of a `FileResponse`. Closing the file ends its request."""

    file: IO[bytes]
    block_size: int = PIECE


def ask_django(django: Callable[..., Any], scope: Message, body: IO[bytes]) -> Reply:
    # WSGI reads a chunked body as empty, so it is given a length.
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    headers.append((b"content-length", b"%d" % body.tell()))
    body.seek(0)
    environ = build_environ({**scope, "headers": headers}, body)  # type: ignore[arg-type]
    reply = Reply(500, [], b"")

    def start_response(status: str, given: list[tuple[str, str]]) -> None:
        reply.status = int(status[:3])
        reply.headers = [(k.lower().encode(), v.strip().encode("latin1")) for k, v in given]

    response = django({**environ, "wsgi.file_wrapper": _File}, start_response)
    if isinstance(response, _File):
        rest = response.file
    else:
        with closing(response):
            if not response.streaming:
                reply.content = response.content
                return reply
            # To its end now, since making it may need the database.
            rest = SpooledTemporaryFile(PIECE)  # noqa: SIM115
            for piece in response:
                rest.write(piece)
            rest.seek(0)
    reply.content = rest.read(PIECE)
    if len(reply.content) < PIECE:
        rest.close()
    else:
        reply.rest = rest
    return reply
