"""What is derived from a session's sheet and kept, so that pages need not replay it."""

from django.utils import timezone

from games.models import Session


def store_session(session: Session) -> None:
    """Save a session after any change to it. Call it inside `writing`."""
    session.revision += 1
    session.changed = timezone.now()
    session.finished = (session.finished or session.changed) if session.sheet().finished else None
    session.save(force_update=True)
