"""Whether a league has room for more. Nothing is checked on reading, undoing or deleting."""

from games.engine import TooLarge
from games.engine.limits import MAX_LEAGUE_EVENTS, MAX_LEAGUE_GAMES
from games.models import Event, League


def require_room(league: League | None, games: int = 0, events: int = 0) -> None:
    """Refuse that many more games and stored events, unless they fit. None is an empty league.

    Call it before a long job, to refuse quickly, and again inside the `writing` that ends it.
    """
    if games and games + (league.sessions.count() if league else 0) > MAX_LEAGUE_GAMES:
        raise _full(f"{MAX_LEAGUE_GAMES:,} games, discarded ones included")
    stored = Event.objects.filter(session__league=league).count() if league and events else 0
    if events + stored > MAX_LEAGUE_EVENTS:
        raise _full(f"{MAX_LEAGUE_EVENTS:,} hands and other events, corrections included")


def _full(limit: str) -> TooLarge:
    return TooLarge(f"A league has room for at most {limit}. Start a new league for more.")
