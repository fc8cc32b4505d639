"""A league itself: founding, naming and deleting it, its house rules, and new players."""

import secrets
from collections.abc import Iterable
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings

from games.engine import BadRecord, TooLarge
from games.engine.errors import quote
from games.engine.limits import MAX_LEAGUE_PLAYERS, MAX_RULE_SETS
from games.engine.names.cleaning import clean_name, fold_name
from games.models import League, Link, Player, Role, RuleSet
from games.models.league.players import COLOURS
from games.models.league.seasons import Season
from games.services.access.rate_limits import NEW_LEAGUES, WRONG_KEYS, count_attempt
from games.services.database.batched_delete import purge
from games.services.database.league_writes import (
    atomically,
    changing_standings,
    league_transaction,
    validate,
)
from games.services.database.require_transaction import require_lock
from games.services.errors import Conflict, Forbidden
from games.services.jobs.hidden_leagues import hide_league
from games.services.jobs.start_worker import wake_worker
from games.services.league.games_of_rule_set import outdate_games
from games.services.limits import require_one_more


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime"})


def admit_founder(address: str, passphrase: str) -> None:
    """Refuse a stranger who may not create a league. Call it outside any transaction."""
    given, wanted = (text.encode(errors="replace") for text in (passphrase, settings.PASSPHRASE))
    if wanted and not secrets.compare_digest(given, wanted):
        count_attempt(WRONG_KEYS, address)
        raise Forbidden(
            "A new league on this server needs its passphrase. Ask whoever runs it.",
            field="passphrase",
        )
    count_attempt(NEW_LEAGUES, address)


def create_league(name: str = "", timezone: str = "UTC") -> League:
    """A league with its three links. With no name, it can be named later."""
    return found_league(new_league(name, timezone))


def new_league(name: str, timezone: str) -> League:
    """Checked, but not yet stored."""
    return League(name=name and clean_name(name), timezone=_known_zone(timezone))


def found_league(league: League) -> League:
    with atomically():
        league.save(force_insert=True)
        add_links(league)
    return league


def add_links(league: League) -> None:
    Link.objects.bulk_create(Link(league=league, role=role) for role in Role)


def name_league(league: League, name: str, timezone: str | None = None) -> None:
    league.name, league.timezone = clean_name(name), _known_zone(timezone or league.timezone)
    # The time zone decides to which night, and so to which season, a game belongs.
    with changing_standings(league):
        league.save(update_fields=["name", "timezone"])


def delete_league(league: League) -> None:
    """Everything in it goes, for good. Its links stop working, which ends its open streams."""
    with league_transaction(league):
        hide_league(league)
    if settings.JOB_WORKER:
        wake_worker()
    else:
        purge(League, [league.pk])


def save_rule_set(rule_set: RuleSet) -> None:
    """Add named house rules, or change them. Games already started keep their own copy."""
    validate(rule_set)
    with league_transaction(rule_set.league):
        require_new_name(rule_set, rule_set.league.rule_sets.all())
        stored = rule_set.league.rule_sets.filter(pk=rule_set.pk).first()
        if stored is None:
            require_one_more(rule_set.league.rule_sets.all(), MAX_RULE_SETS, "sets of house rules")
        if stored and stored.house_rules != rule_set.house_rules:
            outdate_games(stored)
        rule_set.save()


def delete_rule_set(rule_set: RuleSet) -> None:
    with league_transaction(rule_set.league):
        outdate_games(rule_set)
        rule_set.delete()


def require_new_name(row: RuleSet | Season, others: Iterable[RuleSet | Season]) -> None:
    for other in others:
        if other != row and fold_name(other.name) == fold_name(row.name):
            raise Conflict(f"There is already one called {other}. Choose another.", field="name")


def require_league_room(players: int) -> None:
    if players > MAX_LEAGUE_PLAYERS:
        raise TooLarge(f"A league has room for at most {MAX_LEAGUE_PLAYERS:,} players.")


def expected_players(league: League, names: Iterable[str]) -> dict[str, Player]:
    """Whom `enrol_players` would now give for each name. Newcomers are not stored."""
    folded = {name: fold_name(name) for name in names}
    known = {player.folded: player for player in league.players.filter(folded__in=folded.values())}
    for name, fold in folded.items():
        known.setdefault(fold, Player(league=league, name=name, folded=fold))
    return {name: known[fold] for name, fold in folded.items()}


def enrol_players(league: League, names: Iterable[str]) -> dict[str, Player]:
    """The league's player for each name, adding those who are new."""
    require_lock(league.pk)
    players = expected_players(league, names)
    if newcomers := {player.folded: player for player in players.values() if not player.pk}:
        count = league.players.count()
        require_league_room(count + len(newcomers))
        for number, player in enumerate(newcomers.values(), start=count):
            player.colour = number % COLOURS
            validate(player)
        Player.objects.bulk_create(newcomers.values())
    return players


def _known_zone(name: str) -> str:
    if name not in time_zones():
        raise BadRecord(f"{quote(name)} is not a time zone like Asia/Kolkata.", field="timezone")
    return name
