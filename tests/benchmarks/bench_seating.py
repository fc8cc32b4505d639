"""Repeat meetings and time for whole nights: the worst of ten seeds."""

from collections import Counter
from itertools import combinations
from time import perf_counter

from games.engine.tournament.seating import seat_mixed, seating_plan, table_sizes
from tests.benchmarks.report import Figure

SEEDS = range(10)
# Players, smallest table, largest table, rounds, and the repeats allowed.
NIGHTS = [
    (16, 4, 4, 5, 0),
    (20, 4, 4, 5, 0),
    (25, 5, 5, 6, 0),
    (30, 5, 5, 4, 0),
    (23, 4, 5, 4, 0),
    (32, 4, 4, 7, 0),
    (64, 4, 4, 8, 0),
    (200, 5, 5, 6, 0),
    (28, 4, 4, 7, 2),
    (32, 4, 4, 8, 2),
]


def repeats(plan):
    """Counted here again, so that the engine does not mark its own work."""
    met = Counter(
        pair for tables in plan for table in tables for pair in combinations(sorted(table), 2)
    )
    return sum(times * (times - 1) // 2 for times in met.values())


def round_by_round(players, rounds, smallest, largest, seed):
    """As a tournament does it, knowing only the rounds already played."""
    sizes, played = table_sizes(players, smallest, largest), []
    for left in range(rounds, 0, -1):
        played.append(seat_mixed(range(players), sizes, seed, played, left))
    return played


def worst(seat, *night):
    counts, times = [], []
    for seed in SEEDS:
        start = perf_counter()
        plan = seat(*night, seed)
        times.append(perf_counter() - start)
        counts.append(repeats(plan))
    return max(counts), max(times) * 1000


def run():
    figures = []
    for players, smallest, largest, rounds, allowed in NIGHTS:
        table = smallest if smallest == largest else f"{smallest}-{largest}"
        name = f"{players} players, tables of {table}, {rounds} rounds"
        count, time = worst(seating_plan, players, rounds, smallest, largest)
        stepwise, _ = worst(round_by_round, players, rounds, smallest, largest)
        figures += [
            Figure(name, count, "repeats", at_most=allowed),
            Figure(f"{name}, seated a round at a time", stepwise, "repeats", at_most=allowed),
            Figure(f"{name}: time", time, "ms", at_most=2000),
        ]
    _, time = worst(seating_plan, 36, 7, 6, 6)
    return [
        *figures,
        Figure("A search that uses all its steps (36, 6, 7)", time, "ms", at_most=2000),
    ]
