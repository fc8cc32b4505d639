"""A league's seasons, and the league points that the host gives or takes in one."""

from datetime import date
from fractions import Fraction

from django.db import models

from games.engine import BadRecord
from games.engine.league.season_standings import SeasonRules
from games.engine.limits import MAX_NAME, MAX_POINTS, MAX_REASON
from games.engine.names.cleaning import clean_name, clean_reason
from games.models.base import Cacheable, asking_the_engine
from games.models.league.leagues import League
from games.models.league.players import Player


class Season(Cacheable):
    """The nights from `first` to `last`. `closed` is the night on which the host closed it.

    From then on its standings are those of its `Closing`, and its champion is whoever tops them.
    """

    class Score(models.TextChoices):
        AVERAGE = "average"
        TOTAL = "total"
        RATING = "rating"

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    first = models.DateField()
    last = models.DateField()
    score = models.CharField(max_length=10, choices=Score, default=Score.AVERAGE)
    minimum_games = models.PositiveSmallIntegerField(default=1)
    closed = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-first", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["league", "name"], name="one_season_a_name"),
            models.CheckConstraint(
                condition=models.Q(first__lte=models.F("last")), name="season_runs_forwards"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        with asking_the_engine():
            self.name = clean_name(self.name)
            dated = isinstance(self.first, date) and isinstance(self.last, date)
            if dated and self.last < self.first:
                raise BadRecord("The last night cannot come before the first.", field="last")

    @property
    def ends(self) -> date:
        """Its last night, which closing it early brings forward."""
        return min(self.last, self.closed or self.last)

    def season_rules(self) -> SeasonRules:
        adjustments = tuple(
            (adjustment.player.name, Fraction(adjustment.points))
            for adjustment in self.adjustments.all()
        )
        return SeasonRules(self.first, self.ends, self.score, self.minimum_games, adjustments)  # type: ignore[arg-type]


class Adjustment(models.Model):
    """League points that the host gives or takes in one season.

    It is `waiting` if the season is closed, and its stored standings were made without it.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="adjustments")
    points = models.DecimalField(max_digits=7, decimal_places=2)
    reason = models.CharField(max_length=MAX_REASON)
    waiting = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} {self.signed}"

    def clean(self) -> None:
        with asking_the_engine():
            self.reason = clean_reason(self.reason)
            if not self.reason:
                raise BadRecord("Say why: everyone sees the reason.", field="reason")
            if not 0 < abs(self.points) <= MAX_POINTS:
                raise BadRecord(
                    f"Give or take up to {MAX_POINTS:,} league points, but not 0.", field="points"
                )

    @property
    def signed(self) -> str:
        return f"{self.points.normalize():+f}".replace("-", "−")
