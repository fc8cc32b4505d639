"""What it takes to undo the merging of two players."""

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
