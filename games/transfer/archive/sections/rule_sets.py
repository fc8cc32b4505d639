"""The archive's named house rules."""

from typing import Any

from games.engine import read_rules
from games.models import League, RuleSet
from games.services.transfer.store_archive import store_rows
from games.transfer.archive.sections.common import Items, Restoring, Shape


class Item(Shape):
    name: str
    rules: dict[str, Any]


def write(league: League) -> list[Item]:
    return [Item(name=row.name, rules=row.house_rules.as_json()) for row in league.rule_sets.all()]


def restore(items: Items[Item], restoring: Restoring) -> None:
    store_rows(
        RuleSet(league=restoring.league, name=item.name, rules=read_rules(item.rules).as_json())
        for item in items
    )
