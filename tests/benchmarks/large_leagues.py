"""Leagues with five years behind them, for timing pages. Import it once Django is set up."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from random import Random

from django.db import connection

from games.engine import End, PointsHand, Record, ShownHand, read_rules
from games.engine.league.sample_games import NAMES
from games.models import Player, Seat, Session
from games.models.game.results import Result
from games.models.league.seasons import Season
from games.services.database.league_writes import HOST, changing_standings
from games.services.database.short_transactions import batchfuls
from games.services.game.apply_corrections import correct_event
from games.services.game.sessions import start_session
from games.services.game.store_whole_games import NewGame, build_session, store_games
from games.services.league.leagues import create_league, enrol_players
from games.services.league.seasons import close_season, save_season
from tests.helpers.game_records import points

HANDS = 25
SEASONS, SEASON = 10, timedelta(days=182)
RULES = [
    read_rules({"preset": "temperature", "threshold": None}),
    read_rules("points"),
]
# The first plays most. The last two look alike, so that the Host page has a hint to check.
PEOPLE = (*NAMES[:28], "Dina", "Dinah")


def some_game(chance, started):
    """Five of thirty players, 25 hands, and not yet ended."""
    table = sorted(PEOPLE, key=lambda name: chance.expovariate(1 / (3 + PEOPLE.index(name))))[:5]
    rules, hands = chance.choice(RULES).for_players(len(table)), []
    for _ in range(HANDS):
        held = {name: chance.randint(5, 30) for name in table}
        caller = min(table, key=lambda name: held[name] + chance.randint(0, 3))
        hands.append(PointsHand(held) if rules.family == "points" else ShownHand(caller, held))
    return Record(rules, tuple(table), tuple(hands), started=started)


def old_league(games):
    """Its games run evenly up to tonight. Nine of its ten seasons are closed, one game in a hundred
    is unrated, and one in two hundred has been corrected."""
    league, chance = create_league("Maple Hall"), Random(games)
    schedule = datetime.combine(league.tonight, time(18), league.zone)
    nights = SEASONS * SEASON.days

    def records():
        for later in reversed(range(games)):
            started = schedule - timedelta(days=later * nights // games, seconds=later)
            game = some_game(chance, started)
            yield replace(game, events=(*game.events, End()), rated=later % 100 != 99)

    with changing_standings(league):
        players = enrol_players(league, PEOPLE)
        new = (NewGame(build_session(league, record, players)) for record in records())
        for batch in batchfuls(new, lambda game: game.rows):
            store_games(batch)
    for id in list(league.sessions.order_by("started").values_list("pk", flat=True))[::200]:
        correct_a_hand(league.sessions.get(pk=id), 0)
    for number in reversed(range(SEASONS)):
        last = league.tonight - number * SEASON
        first = last - SEASON + timedelta(days=1)
        season = Season(league=league, name=f"Term {SEASONS - number}", first=first, last=last)
        save_season(season)
        if number:
            close_season(season)
    return league


def correct_a_hand(game, each):
    first, *others = game.record().players
    scored = points(**{first: each}, **dict.fromkeys(others, 0))
    return correct_event(game, game.log.versions[0].id, scored, HOST)


def game_under_way(league):
    """Tonight's latest, a Temperature game with the keenest player in it."""
    chance, started = Random(0), datetime.combine(league.tonight, time(19), league.zone)
    games = iter(lambda: some_game(chance, started), None)
    wanted = (one for one in games if PEOPLE[0] in one.players and one.rules.family == "shed")
    return start_session(league, next(wanted), HOST)


def copy_of_results(league, number):
    """Another league with the same players and results, but no hands: the same to remember."""
    copy, shift = create_league("Copy"), number * 10**9
    own, renamed = "league_id = %s", f"'{number}-' || {{}}"
    finished = f"{own} AND finished IS NOT NULL"
    seated = f"session_id IN (SELECT id FROM games_session WHERE {finished})"
    id, home = f"id + {shift}", f"'{copy.pk}'"
    tables = [
        (Player, own, {"id": id, "league_id": home}),
        (Session, finished, {"id": renamed.format("id"), "league_id": home}),
        (
            Seat,
            seated,
            {"id": id, "session_id": renamed.format("session_id"), "player_id": f"player_{id}"},
        ),
        (
            Result,
            f"seat_id IN (SELECT id FROM games_seat WHERE {seated})",
            {"id": id, "seat_id": f"seat_{id}"},
        ),
    ]
    with changing_standings(copy), connection.cursor() as cursor:
        for model, where, changed in tables:
            table, columns = model._meta.db_table, [field.column for field in model._meta.fields]
            values = ", ".join(changed.get(column, column) for column in columns)
            insert = f"INSERT INTO {table} ({', '.join(columns)})"
            cursor.execute(f"{insert} SELECT {values} FROM {table} WHERE {where}", [league.pk])
    return copy
