"""Merging two players who share a discarded game or tournament, or a game through an undone join.

A placeholder player (a "stand-in") takes one of the two seats or entries. That game, tournament or
join cannot be restored until the merge is undone.
"""

from django.db.models import Q, QuerySet

from games.models import Player, Seat, Session
from games.models.league.merges import Merge
from games.queries.league.players import seats_played, unused_name
from games.services.database.require_transaction import require_lock
from games.services.errors import Conflict
from games.services.league.leagues import enrol_players


def stand_in_for(extra: Player, merge: Merge) -> None:
    """Wherever both players have a seat or a tournament entry, give one to a stand-in."""
    require_lock(extra.league_id)
    shared = extra.seats.filter(session__seats__player=merge.kept)
    played = shared.filter(pk__in=seats_played()).values("session")
    seats = Seat.objects.filter(
        Q(pk__in=shared.exclude(session__in=played)) | Q(player=merge.kept, session__in=played)
    )
    entries = extra.entrances.filter(
        tournament__discarded=True, tournament__entrants__player=merge.kept
    )
    if seats.exists() or entries.exists():
        name = unused_name(extra.league, "Merged player")
        stand_in = enrol_players(extra.league, [name])[name]
        appoint_stand_in(stand_in, merge)
        seats.update(player=stand_in)
        entries.update(player=stand_in)


def give_back_seats(merge: Merge) -> None:
    """Once what moved has gone back, any seat that the stand-in still has was the kept one's."""
    seats = Seat.objects.filter(player__stands_in_for=merge)
    seats.exclude(session__seats__player=merge.kept).update(player=merge.kept)


def appoint_stand_in(player: Player, merge: Merge) -> None:
    player.stands_in_for, player.retired, player.removed = merge, True, True
    player.save(update_fields=["stands_in_for", "retired", "removed"])


def require_no_stand_in(players: QuerySet[Player], what: str) -> None:
    """Refuse to bring back a game or a tournament that has one person in it twice."""
    if merge := Merge.objects.filter(stand_in__in=players).select_related("kept").first():
        raise Conflict(
            f"{merge.name} and {merge.kept} were both in this {what}, and have since been merged. "
            f"To bring it back, the host must first undo that merge, on {merge.kept}'s Edit page."
        )


def require_no_stand_in_playing(session: Session) -> None:
    """Refuse to bring back a join that would seat one person twice."""
    held = {name: it for name, it in session.log.seats.items() if it.player.stands_in_for_id}
    if held and not session.discarded:
        playing = [seat.player_id for name, seat in held.items() if name in session.sheet().totals]
        require_no_stand_in(Player.objects.filter(pk__in=playing), "game")
