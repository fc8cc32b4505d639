"""Fifty tables saving and 250 phones watching, on two workers, on loopback.

All tables are in one league, so they share its lock. Each saves 60 hands as fast as the server
takes them, and loads its table page after each. Memory is compared between hands 20 and 60.
It runs on SQLite, or on PostgreSQL when TEST_DATABASE_URL is set.
"""

import asyncio
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from scorekeeper.server.listen import allow_many_streams
from tests.benchmarks.report import Figure
from tests.benchmarks.watching_phones import resident_mb, watch
from tests.helpers.game_records import points
from tests.helpers.real_server import Server
from tests.server.api_game import Game

TABLES, PHONES_EACH, WARM, HANDS = 50, 5, 20, 60


def play(game, numbers):
    """Each save's time, and whether it and the page after it were answered well."""
    results = []
    for number in numbers:
        start = time.perf_counter()
        saved = game.save(points(Asha=number, Ben=0) | {"number": number}, f"{game.path}{number}")
        taken = time.perf_counter() - start
        page = game.server.http.get(f"/games/{game.session['id']}")
        results.append((taken, (saved.status_code, page.status_code) == (201, 200)))
    return results


def play_all(games, numbers):
    with ThreadPoolExecutor(TABLES) as tables:
        return [line for table in tables.map(lambda g: play(g, numbers), games) for line in table]


async def measure(server):
    league = server.league()
    server.http.get(f"/join/{league['keys']['player']}")
    games = [Game(server, league) for _ in range(TABLES)]
    watchers = await watch(games * PHONES_EACH)
    hearing = [asyncio.create_task(watcher.until(HANDS + 1)) for watcher in watchers]
    start = time.perf_counter()
    results = await asyncio.to_thread(play_all, games, range(1, WARM + 1))
    warm = resident_mb(server)
    results += await asyncio.to_thread(play_all, games, range(WARM + 1, HANDS + 1))
    seconds = time.perf_counter() - start
    done, _ = await asyncio.wait(hearing, timeout=5)
    expected = list(range(1, HANDS + 1))
    wrong = sum([event["points"]["Asha"] for event in game.events()] != expected for game in games)
    behind = len(watchers) - sum(task.exception() is None for task in done)
    p99 = 1000 * statistics.quantiles([taken for taken, _ in results], n=100)[-1]
    on = "PostgreSQL" if server.database else "SQLite"
    return [
        Figure(f"{on}: errors in {len(results):,} saves", sum(not ok for _, ok in results), "", 0),
        Figure(f"{on}: games with a hand lost or doubled", wrong, at_most=0),
        Figure(f"{on}: phones that missed the last hand", behind, at_most=0),
        Figure(
            f"{on}: memory's growth from {warm:.0f} MB",
            100 * (resident_mb(server) / warm - 1),
            "%",
            5,
        ),
        Figure(f"{on}: saves a second, each with its page", len(results) / seconds),
        Figure(f"{on}: a save's 99th percentile, flat out", p99, "ms"),
    ]


def run():
    allow_many_streams()
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--workers", "2") as server:
        return asyncio.run(asyncio.wait_for(measure(server), 900))
