"""Merging two players who share a discarded game or tournament, where each must keep a place.

A stand-in takes one of the two places, and it cannot be brought back until the merge is undone.
"""

from django.db.models import QuerySet

from games.models import Player
from games.models.people import Merge, unused_name
from games.services.errors import Conflict
from games.services.leagues import enrol_players


def stand_in_for(extra: Player, merge: Merge) -> None:
    """Take `extra` out of whatever is discarded and has the one kept too. Call it in `writing`."""
    seats = extra.seats.filter(session__discarded=True, session__seats__player=merge.kept)
    entries = extra.entrances.filter(
        tournament__discarded=True, tournament__entrants__player=merge.kept
    )
    if seats.exists() or entries.exists():
        name = unused_name(extra.league, "Merged player")
        stand_in = enrol_players(extra.league, [name])[name]
        appoint_stand_in(stand_in, merge)
        seats.update(player=stand_in)
        entries.update(player=stand_in)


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
