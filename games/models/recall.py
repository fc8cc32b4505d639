"""The logs of the games being played, kept in this process so that a save need not read them.

A log never changes, and whatever changes a session gives it a new key, so none is ever stale.
"""

import threading
from collections import OrderedDict

from django.db import transaction

from games.models.log import Log
from games.models.sessions import Session

GAMES_KEPT = 64

_kept: OrderedDict[str, tuple[object, Log]] = OrderedDict()
_lock = threading.Lock()


def recall_log(session: Session) -> Log:
    """`session.log`, for a session just read from the database, with its league."""
    key, log = _kept.get(session.pk, (None, None))
    if log and key == _key(session):
        session.log = log
    else:
        keep_log(session)
    return session.log


def keep_log(session: Session) -> None:
    id, entry = session.pk, (_key(session), session.log)

    def keep() -> None:
        with _lock:
            _kept[id] = entry
            _kept.move_to_end(id)
            if len(_kept) > GAMES_KEPT:
                _kept.popitem(last=False)

    transaction.on_commit(keep)


def forget_logs() -> None:
    _kept.clear()


def _key(session: Session) -> object:
    # A revision alone can come round again, after a backup is restored.
    return session.revision, session.changed, session.league.edition
