"""A league, its players and its named house rules."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone as clock

from games.engine import HouseRules, read_rules
from games.engine.league.game_history import night_of
from games.engine.limits import MAX_NAME
from games.engine.names.cleaning import clean_name
from games.engine.names.similar import is_invisible
from games.models.base import ID_LENGTH, asking_the_engine, new_id

COLOURS = 12


class ShownLeagues(models.Manager["League"]):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().filter(hidden=False)


class League(models.Model):
    """`revision` rises with every write in the league, which is how open pages hear of it.

    `edition` names the state of its standings. It is random rather than counted, so that
    neither a rollback nor a restored backup can give two states one name. `trail` says how the
    latest editions differ: see `editions.py`.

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


class PlayerQuerySet(models.QuerySet["Player"]):
    def people(self) -> "PlayerQuerySet":
        """Everyone with a name of their own, retired or not, in its order."""
        return self.filter(bot=False, removed=False).order_by("folded")

    def active(self) -> "PlayerQuerySet":
        """Those to offer when a game starts."""
        return self.filter(retired=False, bot=False)


class Player(models.Model):
    """Someone who is `removed` has lost their name. Their seats stay, so others' results stand.

    One who `stands_in_for` a merge is nobody: they hold the second seat, in a discarded game or
    tournament, of two players who have become one.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    # SQLite folds only ASCII, so the engine's folding is stored. It can outgrow the name.
    folded = models.TextField()
    colour = models.PositiveSmallIntegerField(default=0)
    bot = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    stands_in_for = models.OneToOneField(
        "Merge", models.SET_NULL, null=True, blank=True, related_name="stand_in"
    )

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "folded"], name="one_player_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.league_id, self.pk])

    def clean(self) -> None:
        with asking_the_engine():
            self.name = clean_name(self.name)

    @property
    def has_invisible_marks(self) -> bool:
        return any(map(is_invisible, self.name))

    @property
    def initials(self) -> str:
        first, *others = self.name.split()
        return first[0].upper() + (others[-1][0].upper() if others else first[1:2])


class RuleSet(models.Model):
    """House rules under a name. A session copies them, so an edit never rescores the past."""

    league = models.ForeignKey(League, models.CASCADE, related_name="rule_sets")
    name = models.CharField(max_length=MAX_NAME)
    rules = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["league", "name"], name="one_rule_set_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        with asking_the_engine():
            self.name = clean_name(self.name)
            read_rules(self.rules)

    @property
    def house_rules(self) -> HouseRules:
        return read_rules(self.rules)
