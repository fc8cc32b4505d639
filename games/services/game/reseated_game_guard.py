"""The games of a tournament's round that was reseated are kept, and never played."""

from games.models import Session
from games.models.tournament import Table
from games.services.errors import Conflict


def require_not_reseated(session: Session) -> None:
    if Table.objects.filter(session=session, round__scrapped=True).exists():
        raise Conflict("This table's round has been reseated, so it does not play.")
