"""Which games started from a set of named house rules."""

from games.batches import GAMES_AT_ONCE, batches
from games.engine import HouseRules, read_rules
from games.engine.rules.house_rules import load_rules
from games.models import RuleSet
from games.services.database.require_transaction import require_lock


def outdate_games(rule_set: RuleSet) -> None:
    """Mark the games that started from these rules, before the rules change.

    A game that does not say where its rules came from (one from release 1, or from the API) is
    taken to be one if it has these rules, and they are neither the usual ones nor another set's.
    """
    require_lock(rule_set.league_id)
    league, rules = rule_set.league, rule_set.house_rules
    others = [other.house_rules for other in league.rule_sets.exclude(pk=rule_set.pk)]
    others.append(read_rules(rules.preset))
    unsaid = league.sessions.filter(preset=rules.preset, rule_set=None, rule_set_changed=False)
    played = ((pk, load_rules(stored)) for pk, stored in unsaid.values_list("pk", "rules"))
    theirs = [
        pk
        for pk, game in played
        if _comes_from(game, rules) and not any(_comes_from(game, other) for other in others)
    ]
    for some in batches(theirs, GAMES_AT_ONCE):
        league.sessions.filter(pk__in=some).update(rule_set=rule_set)
    rule_set.sessions.update(rule_set_changed=True)


def _comes_from(game: HouseRules, rules: HouseRules) -> bool:
    automatic = {rule for rule in ("decks", "hand_size") if getattr(rules, rule) == "auto"}
    return all(vars(game)[rule] == it for rule, it in vars(rules).items() if rule not in automatic)
