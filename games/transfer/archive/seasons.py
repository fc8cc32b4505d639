"""The archive's seasons, each with its adjustments."""

from decimal import Decimal

from pydantic import Field

from games.models import League
from games.models.seasons import Adjustment, Season
from games.services.restoring import store_rows
from games.transfer.archive.parts import Count, Day, Restoring, Shape


class _Adjustment(Shape):
    player: str
    points: Decimal = Field(strict=False, max_digits=7, decimal_places=2)
    reason: str


class Item(Shape):
    name: str
    first: Day
    last: Day
    score: str
    minimum_games: Count
    closed: Day | None = None
    adjustments: list[_Adjustment] = []


_COLUMNS = Item.model_fields.keys() - {"adjustments"}


def write(league: League) -> list[Item]:
    return [
        Item(
            **{column: getattr(season, column) for column in _COLUMNS},
            adjustments=[
                _Adjustment(player=row.player.name, points=row.points, reason=row.reason)
                for row in season.adjustments.all()
            ],
        )
        for season in league.seasons.order_by("pk").prefetch_related("adjustments__player")
    ]


def restore(items: list[Item], restoring: Restoring) -> None:
    seasons = store_rows(
        Season(league=restoring.league, **item.model_dump(include=_COLUMNS)) for item in items
    )
    store_rows(
        Adjustment(
            season=season, player=restoring.player(row.player), points=row.points, reason=row.reason
        )
        for item, season in zip(items, seasons, strict=True)
        for row in item.adjustments
    )
