"""Failing a write that is made outside its transaction, or without its league's lock.

Django's `in_atomic_block` cannot tell: it is also true in a read-only snapshot, and in any test.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from games.models import League

# The ids of the locked leagues; None outside a transaction that writes.
_locked = ContextVar[frozenset[str] | None]("locked", default=None)


class OutsideTransaction(RuntimeError):
    """A fault in our code, never in what a user sent."""


@contextmanager
def allow_writes(*locked: str) -> Iterator[None]:
    """For `atomically` and `league_transaction` to say that they are open, and what they lock."""
    before = _locked.set(frozenset(locked).union(_locked.get() or ()))
    try:
        yield
    finally:
        _locked.reset(before)


def require_transaction() -> None:
    if _locked.get() is None:
        raise OutsideTransaction("This write belongs inside `league_transaction` or `atomically`.")


def require_lock(league_id: str) -> None:
    """A hidden league needs only a transaction, since nobody else can reach it."""
    require_transaction()
    if league_id in (_locked.get() or ()):
        return
    if not League.with_hidden.filter(pk=league_id, hidden=True).exists():
        raise OutsideTransaction("This write belongs inside its league's `league_transaction`.")
