"""ASGI's messages, and the size and pace at which bodies travel in them."""

from collections.abc import Awaitable, Callable
from typing import Any

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# The most of one body that is kept in memory.
PIECE = 256 * 1024
STALLED_SECONDS = 30
