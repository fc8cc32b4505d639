"""A FIFO queue for the write lock, with timeouts. Waiters hold nothing that a page needs."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from games.services.database.failures import Busy

_T = TypeVar("_T")


class LockTimeouts(NamedTuple):
    """Timeouts in seconds: while the queue stands `still`, and at `most` in all."""

    still: float
    most: float


# A phone hangs up after ten seconds, and a proxy after sixty.
SAVE_PATIENCE = LockTimeouts(4, 30)
# For optional writes that a page makes as a side effect.
BRIEF_PATIENCE = LockTimeouts(0.1, 0.3)
_patience = ContextVar("patience", default=LockTimeouts(60, 120))  # noqa: B039


@contextmanager
def patience(seconds: LockTimeouts) -> Iterator[None]:
    before = _patience.set(seconds)
    try:
        yield
    finally:
        _patience.reset(before)


class RequestSlot:
    """A request's slot in our server's connection pool. Under other servers it does nothing."""

    def released(self) -> AbstractContextManager[None]:
        """Release the request's slot and connection for the length of the block."""
        return nullcontext()

    def saving(self) -> AbstractContextManager[None]:
        """Borrow one of the connections that are kept for writing."""
        return nullcontext()


current_slot = ContextVar("slot", default=RequestSlot())  # noqa: B039


class Pool(Generic[_T]):
    """A pool of resources, lent first come, first served."""

    def __init__(self, *things: _T) -> None:
        self._free = list(things)
        self._asked: deque[Future[_T]] = deque()
        self._lock = threading.Lock()

    def borrow(self, first: bool = False) -> Future[_T]:
        """Cancel the future to stop waiting. If that is too late, the thing has been lent."""
        asked: Future[_T] = Future()
        with self._lock:
            if self._free:
                asked.set_result(self._free.pop())
            else:
                self._asked.insert(0 if first else len(self._asked), asked)
        return asked

    def give_back(self, thing: _T) -> None:
        with self._lock:
            while self._asked:
                if (asked := self._asked.popleft()).set_running_or_notify_cancel():
                    asked.set_result(thing)
                    return
            self._free.append(thing)

    def take_free(self) -> list[_T]:
        with self._lock:
            free, self._free = self._free, []
        return free


class _Queue(Pool[None]):
    moved = 0.0


_queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
_queues_lock = threading.Lock()


@contextmanager
def first_in_queue(name: str) -> Iterator[float]:
    """Wait behind this process's other writers. Gives the time at which to give up on the lock."""
    with _queues_lock:
        queue = _queues.setdefault(name, _Queue(None))
    came, seconds = time.monotonic(), _patience.get()

    def deadline() -> float:
        return min(max(came, queue.moved) + seconds.still, came + seconds.most)

    place = queue.borrow()
    try:
        while not place.done():
            if time.monotonic() >= deadline():
                raise Busy
            wait([place], deadline() - time.monotonic())
        yield deadline()
        queue.moved = time.monotonic()
    finally:
        if not place.cancel():
            queue.give_back(None)
