"""Seasons: setting one up, adjusting its points, and closing it."""

from games.models.seasons import Adjustment, Season
from games.services.errors import Conflict
from games.services.leagues import require_new_name
from games.services.results import changing_standings
from games.services.writing import validate


def save_season(season: Season) -> None:
    """Add a season, or change its name, dates or way of ranking."""
    validate(season)
    with changing_standings(season.league):
        require_new_name(season, season.league.seasons.all())
        terms = ["name", "first", "last", "score", "minimum_games"]
        season.save(update_fields=terms if season.pk else None)


def close_season(season: Season) -> None:
    """Make tonight its last night at the latest, and crown whoever tops its table."""
    tonight = season.league.tonight
    if tonight < season.first:
        raise Conflict("This season has not begun. Change its dates, or delete it.")
    with changing_standings(season.league):
        Season.objects.filter(pk=season.pk, closed=None).update(closed=tonight)


def reopen_season(season: Season) -> None:
    with changing_standings(season.league):
        Season.objects.filter(pk=season.pk).update(closed=None)


def delete_season(season: Season) -> None:
    """Its adjustments go with it. Its games stay in the league."""
    with changing_standings(season.league):
        season.delete()


def add_adjustment(adjustment: Adjustment) -> None:
    validate(adjustment)
    season, player = adjustment.season, adjustment.player
    with changing_standings(season.league):
        # A second tap on the button must not double it.
        same = season.adjustments.filter(player=player, points=adjustment.points)
        if same.filter(reason=adjustment.reason).exists():
            raise Conflict(
                f"{player} already has this adjustment. To add another, give another reason.",
                field="reason",
            )
        adjustment.save(force_insert=True)


def drop_adjustment(adjustment: Adjustment) -> None:
    with changing_standings(adjustment.season.league):
        adjustment.delete()
