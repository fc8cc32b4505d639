"""Founding a league, naming it and adding its players."""

import secrets
from collections.abc import Iterable
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings

from games.engine import BadRecord, TooLarge
from games.engine.errors import quote
from games.engine.limits import MAX_LEAGUE_PLAYERS
from games.engine.names import clean_name, fold_name
from games.models import League, Link, Player, Role
from games.models.leagues import COLOURS
from games.services.errors import Forbidden
from games.services.results import standings_changed
from games.services.throttle import NEW_LEAGUES, WRONG_KEYS, count_attempt
from games.services.writing import atomically, validate, writing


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
    league = League(name=name and clean_name(name), timezone=_known_zone(timezone))
    with atomically():
        league.save(force_insert=True)
        Link.objects.bulk_create(Link(league=league, role=role) for role in Role)
    return league


def name_league(league: League, name: str, timezone: str | None = None) -> None:
    league.name, league.timezone = clean_name(name), _known_zone(timezone or league.timezone)
    with writing(league):
        league.save(update_fields=["name", "timezone"])
        # The time zone decides to which night, and so to which season, a game belongs.
        standings_changed(league)


def enrol_players(league: League, names: Iterable[str]) -> dict[str, Player]:
    """The league's player for each name, adding those who are new. Call it inside `writing`."""
    folded = {name: fold_name(name) for name in names}
    known = {player.folded: player for player in league.players.filter(folded__in=folded.values())}
    if newcomers := {fold: name for name, fold in folded.items() if fold not in known}:
        count = league.players.count()
        if count + len(newcomers) > MAX_LEAGUE_PLAYERS:
            raise TooLarge(f"A league has room for at most {MAX_LEAGUE_PLAYERS:,} players.")
        for number, (fold, name) in enumerate(newcomers.items(), start=count):
            known[fold] = Player(league=league, name=name, folded=fold, colour=number % COLOURS)
            validate(known[fold])
        Player.objects.bulk_create(known[fold] for fold in newcomers)
    return {name: known[fold] for name, fold in folded.items()}


def _known_zone(name: str) -> str:
    if name not in time_zones():
        raise BadRecord(f"{quote(name)} is not a time zone like Asia/Kolkata.", field="timezone")
    return name
