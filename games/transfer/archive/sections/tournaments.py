"""The archive's tournaments: entrants, rounds, and which game each table played."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from games.engine import BadRecord
from games.engine.errors import quote
from games.engine.limits import MAX_PLAYERS, MIN_PLAYERS
from games.models import League
from games.models.tournament import Chair, Entrant, Round, Table, Tournament
from games.services.transfer.store_archive import convert_old_paper, store_rows
from games.transfer.archive.sections.common import Count, Id, Items, Moment, Restoring, Shape


class _Plan(Shape):
    rounds: Count
    hands: Count | None
    smallest: Count
    largest: Count
    final_size: Count


class _Entrant(Shape):
    player: str
    status: Literal["expected", "present", "withdrawn"]
    drawn: bool | None = None
    played_by: str | None = None


class _Table(Shape):
    """A draft's table has `chairs`, and a published one has a `game`.

    Only release 1 wrote `paper_line` and `paper_hands`.
    """

    number: Count
    chairs: list[str] = Field([], max_length=MAX_PLAYERS)
    game: Id | None = None
    paper_line: Count = 0
    paper_hands: Count = 0


class _Round(Shape):
    number: Count
    final: bool = False
    published: Moment | None = None
    last_hand: bool = False
    scrapped: bool = False
    basis: str = ""
    replanned: bool = False
    tables: list[_Table]


class Item(Shape):
    id: Id
    name: str
    created: Moment
    rules: dict[str, Any]
    minutes: Count
    plan: _Plan | None = None
    seating: str
    seed: int = Field(ge=0, lt=2**31)
    rated: bool
    discarded: bool = False
    entrants: list[_Entrant]
    rounds: list[_Round] = []


_COLUMNS = Item.model_fields.keys() - {"entrants", "rounds"}
_ROUND_COLUMNS = _Round.model_fields.keys() - {"tables"}
_TABLE_COLUMNS = _Table.model_fields.keys() - {"chairs", "game", "paper_line", "paper_hands"}


def write(league: League) -> Iterator[Item]:
    for tournament in league.tournaments.order_by("created", "pk"):
        entrants = Entrant.objects.filter(tournament=tournament).order_by("pk")
        yield Item(
            **_columns(tournament, _COLUMNS),
            entrants=[
                _Entrant(
                    player=str(entrant),
                    played_by=entrant.played_by.name if entrant.played_by else None,
                    **_columns(entrant, {"status", "drawn"}),
                )
                for entrant in entrants.select_related("player", "played_by")
            ],
            rounds=[_write_round(round_) for round_ in tournament.rounds.all()],
        )


def restore(items: Items[Item], restoring: Restoring) -> None:
    for item in items:
        _check_rounds(item)
        columns = item.model_dump(include=_COLUMNS)
        [tournament] = store_rows([Tournament(league=restoring.league, **columns)])
        entrants = store_rows(
            Entrant(
                tournament=tournament,
                player=restoring.player(entrant.player),
                status=entrant.status,
                drawn=entrant.drawn,
                played_by=restoring.player(entrant.played_by) if entrant.played_by else None,
            )
            for entrant in item.entrants
        )
        for round_ in item.rounds:
            _restore_round(round_, tournament, {str(e): e for e in entrants}, restoring)


def _columns(row: object, names: set[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _write_round(round_: Round) -> _Round:
    tables = [
        _Table(
            **_columns(table, _TABLE_COLUMNS),
            chairs=[str(chair.entrant) for chair in table.chairs.all()],
            game=table.session_id,
        )
        for table in round_.tables.prefetch_related("chairs__entrant__player")
    ]
    return _Round(**_columns(round_, _ROUND_COLUMNS), tables=tables)


def _check_rounds(item: Item) -> None:
    """Rounds run from 1, and only the last can be a draft or the final."""
    kept = sorted((r for r in item.rounds if not r.scrapped), key=lambda round_: round_.number)
    in_order = [round_.number for round_ in kept] == list(range(1, len(kept) + 1))
    settled = all(round_.published and not round_.final for round_ in kept[:-1])
    planned = not kept or (item.plan and (item.plan.final_size or not kept[-1].final))
    if not (in_order and settled and planned and all(map(_tables_fit, item.rounds))):
        raise BadRecord(f"The rounds of {quote(item.name)} do not fit together.")


def _tables_fit(round_: _Round) -> bool:
    chairs = [name for table in round_.tables for name in table.chairs]
    if round_.published:
        return not chairs and all(
            t.game and (t.paper_hands or not t.paper_line) for t in round_.tables
        )
    seated = all(len(table.chairs) >= MIN_PLAYERS and not table.game for table in round_.tables)
    return seated and len(set(chairs)) == len(chairs)


def _restore_round(
    item: _Round, tournament: Tournament, entrants: dict[str, Entrant], restoring: Restoring
) -> None:
    [round_] = store_rows([Round(tournament=tournament, **item.model_dump(include=_ROUND_COLUMNS))])
    tables = store_rows(
        Table(
            round=round_,
            session_id=restoring.game(table.game) if table.game else None,
            **table.model_dump(include=_TABLE_COLUMNS),
        )
        for table in item.tables
    )
    for row, table in zip(tables, item.tables, strict=True):
        if table.paper_line and row.session:
            convert_old_paper(row.session, table.paper_line, table.paper_hands)
    if strangers := {name for table in item.tables for name in table.chairs} - entrants.keys():
        raise BadRecord(f"{quote(min(strangers))} is seated, but has not entered.")
    store_rows(
        Chair(table=row, entrant=entrants[name], number=number)
        for row, table in zip(tables, item.tables, strict=True)
        for number, name in enumerate(table.chairs, start=1)
    )
