"""Following a player or a game through the database, and what it takes to undo a merge."""

from typing import Any

from django.db import models
from django.utils import timezone

from games.engine.limits import MAX_NAME
from games.models.leagues import Player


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


def relations_to(model: type[models.Model]) -> list["models.ForeignKey[Any, Any]"]:
    """Every foreign key that points at a model, those with no reverse accessor too."""
    fields = model._meta.get_fields(include_hidden=True)
    return [field.field for field in fields if isinstance(field, models.ManyToOneRel)]


def pointing(key: "models.ForeignKey[Any, Any]", row: models.Model) -> models.QuerySet[Any]:
    """The rows whose `key` points at this one."""
    return key.model._base_manager.filter(**{key.name: row})
