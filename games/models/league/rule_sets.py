"""A league's named house rules."""

from django.db import models

from games.engine import HouseRules, read_rules
from games.engine.limits import MAX_NAME
from games.engine.names.cleaning import clean_name
from games.models.base import asking_the_engine
from games.models.league.leagues import League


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
