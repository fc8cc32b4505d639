"""The ASGI wrapper round Django's WSGI handler.

Django's own ASGI handler holds a thread and a database connection for each open stream.
Here a thread is busy only while a view runs: bodies are buffered both ways, so a stalled
phone holds nothing but its socket.
"""

import asyncio
import json
import signal
import threading
from collections.abc import Awaitable, Callable
from types import FrameType
from typing import Any

from a2wsgi import WSGIMiddleware

from games.engine.limits import MAX_IMPORT_BYTES, MAX_RECORD_BYTES
from games.live import STREAM_HEADER, Listener
from games.live.streams import Streams

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 4
STALLED_SECONDS = 30
# Room for the form round a file that is just inside its limit.
_ENVELOPE = 64 * 1024


class Bridge:
    def __init__(self, django: Any) -> None:
        self.django: Any = WSGIMiddleware(django, workers=THREADS)
        self.streams = Streams()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        body = await _read_body(scope, receive, send)
        if body is None:
            return
        start, content = await self._ask_django(scope, body)
        headers = dict(start["headers"])
        if listener := headers.get(STREAM_HEADER.encode()):
            private = (STREAM_HEADER.encode(), b"content-length")
            start["headers"] = [header for header in start["headers"] if header[0] not in private]
            await send(start)
            await self._stream(Listener.decode(listener.decode()), content, receive, send)
        else:
            await send(start)
            await send({"type": "http.response.body", "body": content})

    async def _ask_django(self, scope: Message, body: bytes) -> tuple[Message, bytes]:
        # WSGI reads a chunked body as empty, so it is given a length.
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        replies: list[Message] = []

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body}

        async def keep(message: Message) -> None:
            replies.append(message)

        await self.django({**scope, "headers": headers}, whole_body, keep)
        return replies[0], b"".join(reply.get("body", b"") for reply in replies[1:])

    async def _stream(self, listener: Listener, first: bytes, receive: Receive, send: Send) -> None:
        async def write(content: bytes) -> None:
            await send({"type": "http.response.body", "body": content, "more_body": True})

        await write(first)
        await self.streams.follow(listener, write, hung_up=receive())
        await send({"type": "http.response.body", "body": b""})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        if threading.current_thread() is threading.main_thread():
            for stop in (signal.SIGINT, signal.SIGTERM):
                self._end_streams_on(stop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on(self, stop: signal.Signals) -> None:
        # The server waits for open replies before it announces shutdown, and streams never end.
        loop, servers_own = asyncio.get_running_loop(), signal.getsignal(stop)

        def handle(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.streams.close)
            if callable(servers_own):
                servers_own(number, frame)

        signal.signal(stop, handle)


async def _read_body(scope: Message, receive: Receive, send: Send) -> bytes | None:
    """The whole body; or None, once the sender has been refused or has gone."""
    upload = scope["path"].endswith("/import")
    limit = MAX_IMPORT_BYTES + _ENVELOPE if upload else MAX_RECORD_BYTES
    promised = int(dict(scope["headers"]).get(b"content-length", 0))
    body = bytearray()
    while max(promised, len(body)) <= limit:
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                message = await receive()
        except (TimeoutError, asyncio.CancelledError):
            await _refuse(send, scope, 408, "timeout", "Not saved: the upload did not finish.")
            return None
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= limit:
            return bytes(body)
    what = "A file" if upload else "A request"
    await _refuse(send, scope, 413, "too_large", f"{what} can be at most {limit // 2**20} MB.")
    return None


async def _refuse(send: Send, scope: Message, status: int, code: str, message: str) -> None:
    api = scope["path"].startswith("/api/")
    content = (json.dumps({"code": code, "message": message}) if api else message).encode()
    headers = [
        (b"content-type", b"application/json" if api else b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(content)),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": content})
