"""The archive's merges, with what each one moved, so that they can still be undone."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import Field

from games.engine import BadRecord
from games.engine.errors import quote
from games.engine.names.cleaning import clean_name
from games.models import League, Owner, Player, Seat
from games.models.league.closed_seasons import ClosedRow
from games.models.league.merges import Merge
from games.models.league.players import COLOURS, DismissedHint, EarlierName
from games.models.league.seasons import Adjustment
from games.models.tournament import Entrant
from games.services.database.league_writes import atomically
from games.services.league.merge_placeholders import appoint_stand_in
from games.services.league.players import restore_moved
from games.services.transfer.store_archive import store_rows
from games.transfer.archive.sections import devices
from games.transfer.archive.sections.common import Items, Moment, Restoring, Shape

_Mark = tuple[str, ...]


class _Kind(NamedTuple):
    """Rows that point at a player. Ids change on import, so each is known by its `marks`."""

    key: Any
    marks: tuple[str, ...]

    def rows(self, merge: Merge) -> dict[int, _Mark]:
        rows = self.key.model._base_manager.filter(**{f"{self.key.name}__in": merge.holders()})
        found = rows.order_by("pk").values_list("pk", *self.marks)
        return {id: tuple(map(str, marks)) for id, *marks in found}


_CLOSED_ROW = ("closing__season__name", "game", "place", "score", "games")
MOVED = {
    "seats": _Kind(Seat.player.field, ("session", "number")),
    "entries": _Kind(Entrant.player.field, ("tournament", "player__name")),
    "plays_for": _Kind(Entrant.played_by.field, ("tournament", "player__name")),
    "adjustments": _Kind(Adjustment.player.field, ("season__name", "points", "reason")),
    "closed_rows": _Kind(ClosedRow.player.field, _CLOSED_ROW),
    "devices": _Kind(Owner.player.field, ("device",)),
    "earlier_names": _Kind(EarlierName.player.field, ("name",)),
    "merges": _Kind(Merge.kept.field, ("name", "created")),
    "is_not": _Kind(DismissedHint.one.field, ("other__name",)),
    "is_not_of": _Kind(DismissedHint.other.field, ("one__name",)),
}


class Item(Shape):
    """A device is identified by its index among the archive's devices."""

    name: str
    kept: str
    colour: int = Field(0, ge=0, lt=COLOURS)
    retired: bool = False
    created: Moment
    stand_in: str | None = None
    moved: dict[str, list[list[str]]] = {}


_COLUMNS = {"colour", "retired", "created"}


def write(league: League) -> Iterator[Item]:
    merges = list(Merge.objects.filter(kept__league=league).select_related("kept").order_by("pk"))
    stand_ins = dict(
        league.players.exclude(stands_in_for=None).values_list("stands_in_for", "name")
    )
    archived = devices.named_in(league) if merges else []
    places: dict[_Mark, _Mark] = {(str(id),): (str(place),) for place, id in enumerate(archived)}
    return (
        Item(
            **{column: getattr(merge, column) for column in _COLUMNS},
            name=merge.name,
            kept=merge.kept.name,
            stand_in=stand_ins.get(merge.pk),
            moved=_write_moved(merge, places),
        )
        for merge in merges
    )


def restore(items: Items[Item], restoring: Restoring) -> None:
    merges = store_rows(
        Merge(
            **item.model_dump(include=_COLUMNS),
            name=clean_name(item.name),
            kept=_person(item.kept, restoring),
            moved=dict.fromkeys((str(kind.key) for kind in MOVED.values()), ()),
        )
        for item in items
    )
    # Stand-ins first: they hold some of the rows that are looked for next.
    for item, merge in zip(items, merges, strict=True):
        if item.stand_in:
            stand_in = restoring.player(item.stand_in)
            if not stand_in.removed:
                raise BadRecord(f"{quote(item.stand_in)} is a player, and no stand-in.")
            with atomically():
                appoint_stand_in(stand_in, merge)
    for item, merge in zip(items, merges, strict=True):
        moved = _read_moved(item, merge, restoring)
        with atomically():
            restore_moved(merge, moved)


def _person(name: str, restoring: Restoring) -> Player:
    if (player := restoring.player(name)).removed:
        raise BadRecord(f"Nobody can have been merged into {quote(name)}, who was removed.")
    return player


def _write_moved(merge: Merge, device_places: dict[_Mark, _Mark]) -> dict[str, list[list[str]]]:
    moved = {}
    for name, kind in MOVED.items():
        ids = set(merge.moved.get(str(kind.key), []))
        marks = [mark for id, mark in kind.rows(merge).items() if id in ids] if ids else []
        if name == "devices":
            marks = [device_places[mark] for mark in marks if mark in device_places]
        if marks:
            moved[name] = sorted(map(list, marks))
    return moved


def _read_moved(item: Item, merge: Merge, restoring: Restoring) -> dict[str, list[int]]:
    new_devices: dict[_Mark, _Mark] = {
        (str(n),): (str(id),) for n, id in enumerate(restoring.devices.values())
    }
    moved = {}
    for name, listed in item.moved.items():
        if name not in MOVED:
            raise BadRecord(f"A merge cannot have moved {quote(name)}.")
        marks = [tuple(unicodedata.normalize("NFC", part) for part in mark) for mark in listed]
        ids = defaultdict(list)
        for id, mark in MOVED[name].rows(merge).items():
            ids[mark].append(id)
        try:
            wanted = [new_devices[mark] for mark in marks] if name == "devices" else marks
            moved[str(MOVED[name].key)] = [ids[mark].pop() for mark in wanted]
        except LookupError:
            raise BadRecord(
                f"The {name} that {quote(item.name)} brought are not all {quote(item.kept)}'s."
            ) from None
    return moved
