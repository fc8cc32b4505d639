"""A sample league, to look round before there are any real games."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from games.engine import Record, sample
from games.models import League, RuleSet
from games.models.seasons import Adjustment, Season
from games.services.leagues import create_league, save_rule_set
from games.services.seasons import add_adjustment, save_season
from games.services.sessions import start_session
from games.services.writing import atomically

SEED = 2026
WEEKS = 14


def add_sample_league(progress: Callable[[list[Record]], Iterable[Record]] = iter) -> League:
    """A semester that ran up to last night, half of it a closed season, and a game under way."""
    league = League()
    last_night = league.tonight - timedelta(days=1)
    *played, latest = sample.sample_semester(SEED, last_night, league.zone, WEEKS)
    half = timedelta(weeks=WEEKS // 2)
    midterm, day = last_night - half, timedelta(days=1)
    under_way = replace(latest, events=latest.events[:3], started=timezone.now())
    with atomically():
        league = create_league("Maple Hall (sample)")
        for record in progress([*played, latest, under_way]):
            start_session(league, record)
        for name, rules in (
            ("Weeknight rules", sample.WEEKNIGHT_RULES),
            ("Friday rules", sample.FRIDAY_RULES),
        ):
            save_rule_set(RuleSet(league=league, name=name, rules=rules.as_json()))
        seasons = [
            Season(
                name="Before midterms", first=midterm - half + day, last=midterm, closed=midterm
            ),
            Season(name="After midterms", first=midterm + day, last=last_night + 14 * day),
        ]
        for season in seasons:
            season.league, season.minimum_games = league, 5
            save_season(season)
        host = league.players.get(name=latest.players[0])
        reason = "Hosted the midterm party"
        add_adjustment(Adjustment(season=seasons[1], player=host, points=Decimal(2), reason=reason))
    return league
