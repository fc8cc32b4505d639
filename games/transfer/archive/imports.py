"""Which games came in from files, so that those files still add nothing after a move."""

from typing import Annotated

from pydantic import Field

from games.models import League
from games.models.imports import Import, ImportedGame
from games.services.restoring import store_rows
from games.transfer.archive.parts import Moment, Restoring, Shape


class Item(Shape):
    created: Moment
    games: dict[str, Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]]


def write(league: League) -> list[Item]:
    items = {row.pk: Item(created=row.created, games={}) for row in league.imports.order_by("pk")}
    games = ImportedGame.objects.filter(source__league=league, session__league=league)
    for game in games.order_by("pk"):
        items[game.source_id].games[game.session_id] = game.fingerprint
    return list(items.values())


def restore(items: list[Item], restoring: Restoring) -> None:
    newest = max((player.pk for player in restoring.players.values()), default=0)
    sources = store_rows(
        Import(league=restoring.league, created=item.created, players_before=newest)
        for item in items
    )
    store_rows(
        ImportedGame(source=source, session=restoring.session(id), fingerprint=fingerprint)
        for item, source in zip(items, sources, strict=True)
        for id, fingerprint in item.games.items()
    )
