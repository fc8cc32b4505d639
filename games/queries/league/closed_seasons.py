"""Queries on closed seasons' stored standings."""

from games.engine.league.closed_season_changes import Update
from games.models.league.closed_seasons import ClosedRow, Closing
from games.models.league.players import Player
from games.models.league.seasons import Season


def is_declined(season: Season, update: Update) -> bool:
    return Closing.objects.filter(season=season, declined=update.digest).exists()


def has_two_lines(player: Player) -> bool:
    """Whether a merge has left them with two rows in the same stored standings."""
    tables = list(ClosedRow.objects.filter(player=player).values_list("closing", "game"))
    return len(set(tables)) < len(tables)
