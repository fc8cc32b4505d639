"""A sample league, to look round before there are any real games."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from games.engine import Record, sample
from games.models import League, RuleSet
from games.models.seasons import Adjustment, Season
from games.services.leagues import create_league, save_rule_set
from games.services.seasons import add_adjustment, close_season, save_season
from games.services.sessions import start_session
from games.services.writing import atomically

SEED = 2026
WEEKS = 14
_DAY = timedelta(days=1)
_HOUSE_RULES = {"Weeknight rules": sample.WEEKNIGHT_RULES, "Friday rules": sample.FRIDAY_RULES}


def add_sample_league(progress: Callable[[list[Record]], Iterable[Record]] = iter) -> League:
    """A semester that ran up to last night, half of it a closed season, and a game under way."""
    with atomically():
        league = create_league("Maple Hall (sample)")
        last_night = league.tonight - _DAY
        records = list(sample.sample_semester(SEED, last_night, league.zone, WEEKS))
        under_way = replace(records[0], events=records[0].events[:3], started=timezone.now())
        for record in progress([*records, under_way]):
            start_session(league, record)
        for name, rules in _HOUSE_RULES.items():
            save_rule_set(RuleSet(league=league, name=name, rules=rules.as_json()))
        season = _add_seasons(league, last_night)
        host = league.players.get(name=records[-1].players[0])
        reason = "Hosted the midterm party"
        add_adjustment(Adjustment(season=season, player=host, points=Decimal(2), reason=reason))
    return league


def _add_seasons(league: League, last_night: date) -> Season:
    """Returns the one still running."""
    half = timedelta(weeks=WEEKS // 2)
    midterm = last_night - half
    over = Season(name="Before midterms", first=midterm - half + _DAY, last=midterm)
    running = Season(name="After midterms", first=midterm + _DAY, last=last_night + 14 * _DAY)
    for season in (over, running):
        season.league, season.minimum_games = league, 5
        save_season(season)
    close_season(over)
    return running
