"""The archive's players. Every other section knows them by name."""

from pydantic import Field

from games.engine.names import clean_name, fold_name, require_distinct
from games.models import League, Player
from games.models.leagues import COLOURS
from games.services.leagues import require_league_room
from games.services.restoring import store_rows
from games.transfer.archive.parts import Restoring, Shape


class Item(Shape):
    name: str
    colour: int = Field(0, ge=0, lt=COLOURS)
    bot: bool = False
    retired: bool = False
    removed: bool = False


def write(league: League) -> list[Item]:
    return [Item(**row) for row in league.players.order_by("pk").values(*Item.model_fields)]


def restore(items: list[Item], restoring: Restoring) -> None:
    require_league_room(len(items))
    require_distinct(clean_name(item.name) for item in items)
    players = store_rows(
        Player(league=restoring.league, folded=fold_name(item.name), **item.model_dump())
        for item in items
    )
    restoring.players = {player.name: player for player in players}
