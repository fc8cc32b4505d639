"""What each finished game earned its players, stored so that standings need no replay."""

from django.db import models

from games.models.game.sessions import Seat


class Result(models.Model):
    """What a finished game earned one seat: a cache, which `rebuild_results` can write again.

    League points are exact fractions, so they are worked out from the places and never stored.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    place = models.PositiveSmallIntegerField()
    hands = models.PositiveIntegerField()
    hands_won = models.PositiveIntegerField()
    false_calls = models.PositiveIntegerField()
    total = models.IntegerField()
    scored = models.IntegerField()
    comeback = models.IntegerField()
    calls = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.seat} in place {self.place}"
