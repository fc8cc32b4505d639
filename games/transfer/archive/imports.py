"""Which games came in from files and how they were read, so that a move forgets nothing."""

from typing import Annotated

from pydantic import Field

from games.engine import BadRecord
from games.models import League
from games.models.imports import Import, ImportedChange, ImportedGame
from games.services.restoring import store_rows
from games.transfer.archive.parts import Count, Id, Moment, Restoring, Shape

_Fingerprint = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
_Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
_Word = Annotated[str, Field(pattern=r"^[\w -]*$", max_length=1_000)]
_Index = Annotated[int, Field(ge=0)]


class _Seat(Shape):
    game: Id
    number: Count


class _Change(Shape):
    game: str
    fingerprint: _Fingerprint
    removed: list[_Index] = []
    added: list[_Index] = []


class Item(Shape):
    created: Moment
    games: dict[str, _Fingerprint]
    dated: list[str] = []
    changes: list[_Change] = []
    newcomers: list[str] = []
    answers: dict[_Word, dict[_Digest, _Word]] = {}
    names: dict[_Digest, _Seat] = {}


def write(league: League) -> list[Item]:
    players = dict(league.players.values_list("pk", "name"))
    items = {
        row.pk: Item(
            created=row.created,
            games={},
            newcomers=[players[id] for id in row.newcomers if id in players],
            answers=row.answers,
            names={key: _Seat(game=game, number=n) for key, (game, n) in row.names.items()},
        )
        for row in league.imports.order_by("pk")
    }
    ours = {"source__league": league, "session__league": league}
    for game in ImportedGame.objects.filter(**ours).order_by("pk"):
        items[game.source_id].games[game.session_id] = game.fingerprint
        if game.dated:
            items[game.source_id].dated.append(game.session_id)
    for it in ImportedChange.objects.filter(**ours).order_by("pk"):
        change = _Change(
            game=it.session_id, fingerprint=it.fingerprint, removed=it.removed, added=it.added
        )
        items[it.source_id].changes.append(change)
    return list(items.values())


def restore(items: list[Item], restoring: Restoring) -> None:
    sources = store_rows(
        Import(
            league=restoring.league,
            created=item.created,
            newcomers=[restoring.player(name).pk for name in item.newcomers],
            answers=item.answers,
            names={key: (seat.game, seat.number) for key, seat in item.names.items()},
        )
        for item in items
    )
    dated = {id for item in items for id in item.dated}
    store_rows(
        ImportedGame(
            source=source, session=restoring.session(id), fingerprint=fingerprint, dated=id in dated
        )
        for item, source in zip(items, sources, strict=True)
        for id, fingerprint in item.games.items()
    )
    store_rows(
        _change_row(change, source, restoring)
        for item, source in zip(items, sources, strict=True)
        for change in item.changes
    )


def _change_row(change: _Change, source: Import, restoring: Restoring) -> ImportedChange:
    session = restoring.session(change.game)
    if max((*change.removed, *change.added), default=-1) >= session.events.count():
        raise BadRecord(f"A change to game {session.pk} is not in its history.")
    return ImportedChange(source=source, session=session, **change.model_dump(exclude={"game"}))
