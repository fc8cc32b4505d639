"""The phones that a game's history names. Restored, they are only labels: none has a role."""

import secrets

from django.db.models import Q

from games.engine.names import clean_name
from games.models import Device, Event, League, Owner
from games.services.restoring import store_rows
from games.transfer.archive.parts import Restoring, Shape


class Item(Shape):
    id: int
    label: str
    owner: str | None = None


def write(league: League) -> list[Item]:
    events = Event.objects.filter(session__league=league)
    named = Q(pk__in=events.values("device")) | Q(pk__in=events.values("undone_by"))
    owners = dict(league.owners.values_list("device", "player__name"))
    return [
        Item(id=device.pk, label=device.label, owner=owners.get(device.pk))
        for device in Device.objects.filter(named).order_by("pk")
    ]


def restore(items: list[Item], restoring: Restoring) -> None:
    devices = store_rows(
        Device(digest=secrets.token_hex(32), label=clean_name(item.label)) for item in items
    )
    restoring.devices = {item.id: device for item, device in zip(items, devices, strict=True)}
    store_rows(
        Owner(league=restoring.league, device=device, player=restoring.player(item.owner))
        for item, device in zip(items, devices, strict=True)
        if item.owner
    )
