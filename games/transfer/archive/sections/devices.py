"""The phones that a game's history names. Restored, they are only labels: none has a role."""

import secrets
from collections.abc import Iterator

from games.batches import IDS_AT_ONCE, batches
from games.engine.names.cleaning import clean_name
from games.models import Device, Event, League, Owner
from games.services.transfer.store_archive import store_rows
from games.transfer.archive.sections.common import Items, Restoring, Shape


class Item(Shape):
    id: int
    label: str
    owner: str | None = None


def write(league: League) -> Iterator[Item]:
    owners = dict(league.owners.values_list("device", "player__name"))
    for ids in batches(named_in(league), IDS_AT_ONCE):
        for id, label in (
            Device.objects.filter(pk__in=ids).order_by("pk").values_list("pk", "label")
        ):
            yield Item(id=id, label=label, owner=owners.get(id))


def named_in(league: League) -> list[int]:
    events = Event.objects.filter(session__league=league)
    pairs = events.values_list("device", "undone_by").distinct()
    return sorted({id for pair in pairs for id in pair if id})


def restore(items: Items[Item], restoring: Restoring) -> None:
    for some in batches(items, IDS_AT_ONCE):
        devices = store_rows(
            Device(digest=secrets.token_hex(32), label=clean_name(item.label)) for item in some
        )
        stored = list(zip(some, devices, strict=True))
        restoring.devices |= {item.id: device.pk for item, device in stored}
        store_rows(
            Owner(league=restoring.league, device=device, player=restoring.player(item.owner))
            for item, device in stored
            if item.owner
        )
