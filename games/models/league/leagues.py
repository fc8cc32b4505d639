"""A league: the group whose games, players and standings are kept together."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone as clock

from games.engine.league.game_history import night_of
from games.engine.limits import MAX_NAME
from games.models.base import ID_LENGTH, new_id


class ShownLeagues(models.Manager["League"]):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().filter(hidden=False)


class League(models.Model):
    """`revision` rises with every write in the league, which is how open pages hear of it.

    `edition` names the state of its standings. It is random rather than counted, so that
    neither a rollback nor a restored backup can give two states one name. `trail` says how the
    latest editions differ: see `queries/league/changed_games.py`.

    One that is `hidden` is being built by a long job, or is waiting to be purged.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    timezone = models.CharField(max_length=64, default="UTC")
    created = models.DateTimeField(default=clock.now)
    revision = models.PositiveBigIntegerField(default=0)
    edition = models.CharField(max_length=ID_LENGTH, default=new_id)
    trail = models.TextField(blank=True, default="", db_default="")
    hidden = models.BooleanField(default=False)

    objects = ShownLeagues()
    with_hidden = models.Manager["League"]()

    def __str__(self) -> str:
        return self.name or "Our table"

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    def device_names(self) -> dict[int, str]:
        """`Asha's phone`, by device id, for those that have said whose they are."""
        owners = self.owners.exclude(player=None).select_related("player")
        return {owner.device_id: str(owner) for owner in owners}

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def tonight(self) -> date:
        return night_of(clock.now(), self.zone)
