"""Who is who: earlier names, merges and their undoing, and following a row through the database."""

from itertools import count
from typing import Any

from django.db import models
from django.utils import timezone

from games.engine.limits import MAX_NAME
from games.engine.names.cleaning import fold_name
from games.models.game.events import Event
from games.models.game.sessions import Seat
from games.models.league.leagues import League, Player


class EarlierName(models.Model):
    """What a player was called before a rename."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="earlier_names")
    name = models.CharField(max_length=MAX_NAME)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class DismissedHintQuerySet(models.QuerySet["DismissedHint"]):
    def about(self, player: Player) -> "DismissedHintQuerySet":
        return self.filter(models.Q(one=player) | models.Q(other=player))


class DismissedHint(models.Model):
    """The host has said that two players whose names look alike are two people."""

    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")

    objects = DismissedHintQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.one} and {self.other}"


class Merge(models.Model):
    """A player called `name` became part of `kept`.

    `moved` has the ids of the rows that were theirs, under each relation's label.
    """

    kept = models.ForeignKey(Player, models.CASCADE, related_name="merges")
    name = models.CharField(max_length=MAX_NAME)
    colour = models.PositiveSmallIntegerField()
    retired = models.BooleanField()
    moved = models.JSONField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.name} into {self.kept}"

    def holders(self) -> models.QuerySet[Player]:
        """Whoever may now have the rows that moved: the one kept, and their stand-ins."""
        return Player.objects.filter(
            models.Q(pk=self.kept_id) | models.Q(stands_in_for__kept=self.kept_id)
        )


def names_of(player: Player) -> list[str]:
    """Their name, and every earlier one that a rename or a merge has left behind."""
    renamed = player.earlier_names.values_list("name", flat=True)
    return [player.name, *renamed, *player.merges.values_list("name", flat=True)]


def by_earlier_name(league: League) -> dict[str, Player]:
    """Who is meant by each folded name that nobody has now, but somebody once had."""
    renames = EarlierName.objects.filter(player__league=league).select_related("player")
    merges = Merge.objects.filter(kept__league=league).select_related("kept").order_by("pk")
    meant = {fold_name(row.name): row.player for row in renames}
    meant |= {fold_name(row.name): row.kept for row in merges}
    taken = set(league.players.values_list("folded", flat=True))
    return {folded: player for folded, player in meant.items() if folded not in taken}


def seats_played() -> models.QuerySet[Seat]:
    """Seats in games that are not discarded, but for those left by a join that was undone."""
    joins = Event.objects.filter(
        session=models.OuterRef("session"),
        seat=models.OuterRef("pk"),
        kind="join",
        state=Event.State.LIVE,
    )
    return Seat.objects.filter(
        models.Q(starter=True) | models.Exists(joins), session__discarded=False
    )


def unused_name(league: League, stem: str) -> str:
    """The first of `stem 1`, `stem 2`… that nobody has."""
    taken = set(league.players.values_list("folded", flat=True))
    names = (f"{stem} {number}" for number in count(1))
    return next(name for name in names if fold_name(name) not in taken)


def relations_to(model: type[models.Model]) -> list["models.ForeignKey[Any, Any]"]:
    """Every foreign key that points at a model, those with no reverse accessor too."""
    fields = model._meta.get_fields(include_hidden=True)
    return [field.field for field in fields if isinstance(field, models.ManyToOneRel)]


def pointing(key: "models.ForeignKey[Any, Any]", row: models.Model) -> models.QuerySet[Any]:
    """The rows whose `key` points at this one."""
    return key.model._base_manager.filter(**{key.name: row})
