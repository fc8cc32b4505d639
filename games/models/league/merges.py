"""Two players made into one, with what is needed to undo it."""

from django.db import models
from django.utils import timezone

from games.engine.limits import MAX_NAME
from games.models.league.players import Player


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
