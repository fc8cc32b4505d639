"""A sample league, to look round before there are any real games."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from games.engine import Record
from games.engine.league import sample_games
from games.engine.scoring.corrections import everyone_in
from games.models import League, Player, RuleSet
from games.models.league.seasons import Adjustment, Season
from games.services.database.league_writes import atomically
from games.services.game.store_whole_games import NewGame, build_session, store_in_batches
from games.services.jobs.hidden_leagues import hidden_league, show_league
from games.services.jobs.lock import job_lock
from games.services.league.leagues import add_links, enrol_players, new_league, save_rule_set
from games.services.league.seasons import add_adjustment, close_season, save_season

SEED = 2026
WEEKS = 14
_DAY = timedelta(days=1)
_HOUSE_RULES = {
    "Weeknight rules": sample_games.WEEKNIGHT_RULES,
    "Friday rules": sample_games.FRIDAY_RULES,
}


def add_sample_league(progress: Callable[[list[Record]], Iterable[Record]] = iter) -> League:
    """A semester that ran up to last night, half of it a closed season, and a game under way."""
    league = new_league("Maple Hall (sample)", "UTC")
    last_night = league.tonight - _DAY
    records = list(sample_games.sample_semester(SEED, last_night, league.zone, WEEKS))
    records.append(replace(records[0], events=records[0].events[:3], started=timezone.now()))
    with job_lock(), hidden_league(league):
        with atomically():
            players = enrol_players(league, (name for it in records for name in everyone_in(it)))
        games = (NewGame(build_session(league, record, players)) for record in progress(records))
        deque(store_in_batches(games), maxlen=0)
        _furnish(league, last_night, players[records[-2].players[0]])
    return league


def _furnish(league: League, last_night: date, host: Player) -> None:
    with atomically():
        show_league(league)
        add_links(league)
        for name, rules in _HOUSE_RULES.items():
            save_rule_set(RuleSet(league=league, name=name, rules=rules.as_json()))
        season = _add_seasons(league, last_night)
        reason = "Hosted the midterm party"
        add_adjustment(Adjustment(season=season, player=host, points=Decimal(2), reason=reason))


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
