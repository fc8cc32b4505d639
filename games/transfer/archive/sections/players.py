"""The archive's players. Every other section knows them by name."""

from pydantic import Field

from games.engine.names.cleaning import clean_name, fold_name, require_distinct
from games.models import League, Player
from games.models.league.players import COLOURS, DismissedHint, EarlierName
from games.services.league.leagues import require_league_room
from games.services.transfer.store_archive import store_rows
from games.transfer.archive.sections.common import Items, Restoring, Shape


class Item(Shape):
    """`is_not` has the players whom the host has said are someone else."""

    name: str
    colour: int = Field(0, ge=0, lt=COLOURS)
    bot: bool = False
    retired: bool = False
    removed: bool = False
    earlier_names: list[str] = []
    is_not: list[str] = []


_COLUMNS = Item.model_fields.keys() - {"earlier_names", "is_not"}


def write(league: League) -> list[Item]:
    rows = league.players.order_by("pk").values("pk", *_COLUMNS)
    items = {row.pop("pk"): Item(**row) for row in rows}
    for earlier in EarlierName.objects.filter(player__league=league):
        items[earlier.player_id].earlier_names.append(earlier.name)
    for hint in DismissedHint.objects.filter(one__league=league):
        items[hint.one_id].is_not.append(items[hint.other_id].name)
    return list(items.values())


def restore(items: Items[Item], restoring: Restoring) -> None:
    require_league_room(len(items))
    require_distinct(clean_name(item.name) for item in items)
    players = store_rows(
        Player(
            league=restoring.league,
            folded=fold_name(item.name),
            **item.model_dump(include=_COLUMNS),
        )
        for item in items
    )
    restoring.players = {player.name: player for player in players}
    for item, player in zip(items, players, strict=True):
        store_rows(EarlierName(player=player, name=clean_name(n)) for n in item.earlier_names)
        store_rows(DismissedHint(one=player, other=restoring.player(n)) for n in item.is_not)
