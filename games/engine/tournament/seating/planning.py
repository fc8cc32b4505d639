"""Seating a round, or a whole tournament."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from games.engine.errors import TooLarge
from games.engine.seeded_random import SeededRandom
from games.engine.text import message
from games.engine.tournament.seating.perfect_designs import perfect_rounds
from games.engine.tournament.seating.repeat_meetings import (
    Plan,
    Player,
    Seating,
    count_repeats,
    unavoidable_repeats,
)
from games.engine.tournament.seating.swap_search import improve
from games.engine.tournament.seating.table_sizes import BadSeating, share_out, table_sizes

MAX_ROUNDS = 50


def seating_plan(players: int, rounds: int, smallest: int, largest: int, seed: int) -> Plan:
    """Every round's mixed seating, for players numbered from 1.

    Tables are as large as allowed, unless smaller ones avoid repeat meetings.
    """
    fewest = len(table_sizes(players, smallest, largest))
    if rounds < 1:
        raise BadSeating(message("seating.no_rounds"), field="rounds")
    if rounds > MAX_ROUNDS:
        raise TooLarge(message("seating.too_many_rounds", most=MAX_ROUNDS), field="rounds")
    most = players // smallest
    counts = {min(most, max(fewest, -(-players // size))) for size in range(smallest, largest + 1)}
    for tables in sorted(counts):
        sizes = share_out(players, tables)
        if tables == most or not unavoidable_repeats(sizes, rounds):
            plan = _fresh_plan(sizes, rounds, SeededRandom(seed))
            if not count_repeats(plan):
                break
    return [[[player + 1 for player in table] for table in seating] for seating in plan]


def seat_mixed(
    players: Sequence[Player],
    sizes: Sequence[int],
    seed: int,
    played: Sequence[Seating[Player]] = (),
    rounds_left: int = 1,
) -> list[list[Player]]:
    """The next round's tables, with as few repeat meetings as can be found.

    All of `rounds_left` (this one included) are planned together, because a round chosen
    for its own sake can leave the later ones no way out.
    """
    chance = SeededRandom(seed)
    plan = _fresh_plan(sizes, len(played) + rounds_left, chance)
    if played:
        history = _numbered(players, played)
        ahead = _carry_on(plan, players, played)
        so_far = count_repeats(history)
        floor = 0
        if all(sorted(map(len, tables)) == sorted(sizes) for tables in history):
            floor = max(0, unavoidable_repeats(sizes, len(plan)) - so_far)
        plan = improve(ahead, history, chance, good_enough=floor)
        # The best round comes first: the tournament may change before the others are played.
        plan.sort(key=lambda tables: count_repeats([*history, tables]))
    return [[players[number] for number in table] for table in plan[0]]


def seat_by_standings(
    places: Mapping[Player, int],
    sizes: Sequence[int],
    seed: int,
    played: Sequence[Seating[Player]] = (),
) -> list[list[Player]]:
    """Leaders together, from the first table down. Equals are placed to avoid repeats."""
    chance = SeededRandom(seed)
    players = sorted(chance.shuffled(places), key=places.__getitem__)
    ranks = [places[player] for player in players]
    start = [_deal(range(len(players)), sizes)]
    (tables,) = improve(start, _numbered(players, played), chance, ranks=ranks)
    return [[players[number] for number in sorted(table)] for table in tables]


def _fresh_plan(sizes: Sequence[int], rounds: int, chance: SeededRandom) -> Plan:
    everyone = range(sum(sizes))
    floor = unavoidable_repeats(sizes, rounds)
    perfect = perfect_rounds(sizes)
    plan: Plan = []
    while len(plan) < rounds:
        names = chance.shuffled(everyone)
        plan += _renamed(perfect or [_deal(everyone, sizes)], dict(enumerate(names)))
    plan = improve(plan[:rounds], [], chance, good_enough=floor)
    # Shuffled, so that nobody keeps one table or the first deal in every round.
    return [
        sorted(chance.shuffled(map(chance.shuffled, tables)), key=len, reverse=True)
        for tables in plan
    ]


def _carry_on(plan: Plan, players: Sequence[Player], played: Sequence[Seating[Player]]) -> Plan:
    """The rest of a fresh plan, renamed so that its first round is the one that was played.

    So a perfect plan survives swaps by hand in the first round, and substitutes.
    """
    numbers = {player: number for number, player in enumerate(players)}
    first = [numbers.get(player) for player in chain(*played[0])]
    if len(first) != len(players):
        return plan[len(played) :]
    newcomers = iter(sorted(set(numbers.values()).difference(first)))
    names = [next(newcomers) if number is None else number for number in first]
    return _renamed(plan[len(played) :], dict(zip(chain(*plan[0]), names, strict=True)))


def _numbered(players: Sequence[Player], played: Sequence[Seating[Player]]) -> Plan:
    """Past rounds with players numbered as the search needs, without those who have gone."""
    numbers = {player: number for number, player in enumerate(players)}
    return [
        [[numbers[player] for player in table if player in numbers] for table in tables]
        for tables in played
    ]


def _renamed(plan: Plan, names: Mapping[int, int]) -> Plan:
    return [[[names[player] for player in table] for table in tables] for tables in plan]


def _deal(players: Iterable[int], sizes: Sequence[int]) -> list[list[int]]:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]
