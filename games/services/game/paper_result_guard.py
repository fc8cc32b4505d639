"""A tournament table's paper result is final: only the host can change it."""

from games.engine import Sheet
from games.engine.league.standings import earnings
from games.models import Role, Session
from games.models.tournament import Table
from games.services.errors import Forbidden


def guard_paper_result(session: Session, before: Sheet, role: Role) -> None:
    """Refuse anyone else's change that gives, alters or takes away such a result."""
    after = session.sheet()
    if role == Role.HOST or not (before.paper or after.paper):
        return
    if _result(before) != _result(after) and Table.objects.filter(session=session).exists():
        raise Forbidden("Only the tournament's host can give or change a table's paper result.")


def _result(sheet: Sheet) -> object:
    """What the tournament's ranking depends on."""
    lines = {line.player: (line.place, line.hands, line.scored) for line in earnings(sheet)}
    return sheet.paper, lines
