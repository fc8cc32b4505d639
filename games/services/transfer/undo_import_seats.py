"""Removing the seats that an undone import gave to newcomers in games that stay."""

from collections.abc import Collection

from games.engine.scoring.events import players_in
from games.models import Session
from games.queries.game.event_log import load_versions
from games.services.database.require_transaction import require_lock


def unseat(session: Session, newcomers: Collection[int]) -> None:
    """Delete the seats that these players no longer use, and the past versions that name them.

    The session must be stored afterwards.
    """
    require_lock(session.league_id)
    playing = session.sheet().totals
    seats = session.log.seats.items()
    gone = {
        name: seat for name, seat in seats if seat.player_id in newcomers and name not in playing
    }
    if not gone:
        return
    versions = load_versions(session).items()
    naming = [id for id, it in versions if not gone.keys().isdisjoint(players_in(it.event))]
    # The newest first, so that each chain of corrections closes up behind them.
    for event in session.events.filter(pk__in=naming).order_by("-pk"):
        session.events.filter(replaces=event).update(replaces=event.replaces_id)
        session.events.filter(follows=event).update(follows=None)
        event.delete()
    session.seats.filter(pk__in=[seat.pk for seat in gone.values()]).delete()
    del session.log
    # Someone else may be given a seat's number, and must not be given its name too.
    freed = [[session.pk, seat.number] for seat in gone.values()]
    for other in session.league.imports.all():
        other.names = {key: seat for key, seat in other.names.items() if seat not in freed}
        other.save(update_fields=["names"])
