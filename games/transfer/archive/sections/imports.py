"""Which games came in from files and how they were read, so that a move forgets nothing."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from games.engine import BadRecord
from games.models import Event, League
from games.models.transfer import Import, ImportedChange, ImportedGame
from games.services.transfer.store_archive import store_rows
from games.transfer.archive.sections.common import Count, Id, Items, Moment, Restoring, Shape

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


def write(league: League) -> Iterator[Item]:
    players = dict(league.players.values_list("pk", "name"))
    for id in list(league.imports.order_by("pk").values_list("pk", flat=True)):
        source, ours = Import.objects.get(pk=id), {"source": id, "session__league": league}
        games = ImportedGame.objects.filter(**ours).order_by("pk")
        changes = ImportedChange.objects.filter(**ours).order_by("pk")
        yield Item(
            created=source.created,
            games=dict(games.values_list("session", "fingerprint")),
            dated=list(games.filter(dated=True).values_list("session", flat=True)),
            changes=[
                _Change(
                    game=it.session_id,
                    fingerprint=it.fingerprint,
                    removed=it.removed,
                    added=it.added,
                )
                for it in changes
            ],
            newcomers=[players[id] for id in source.newcomers if id in players],
            answers=source.answers,
            names={key: _Seat(game=game, number=n) for key, (game, n) in source.names.items()},
        )


def restore(items: Items[Item], restoring: Restoring) -> None:
    for item in items:
        source = Import(
            league=restoring.league,
            created=item.created,
            newcomers=[restoring.player(name).pk for name in item.newcomers],
            answers=item.answers,
            names={key: (seat.game, seat.number) for key, seat in item.names.items()},
        )
        store_rows([source])
        dated = set(item.dated)
        store_rows(
            ImportedGame(
                source=source, session_id=restoring.game(id), fingerprint=it, dated=id in dated
            )
            for id, it in item.games.items()
        )
        store_rows(_change_row(change, source, restoring) for change in item.changes)


def _change_row(change: _Change, source: Import, restoring: Restoring) -> ImportedChange:
    id = restoring.game(change.game)
    if (
        max((*change.removed, *change.added), default=-1)
        >= Event.objects.filter(session=id).count()
    ):
        raise BadRecord(f"A change to game {id} is not in its history.")
    return ImportedChange(source=source, session_id=id, **change.model_dump(exclude={"game"}))
