import hashlib
import json
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import TooLarge
from games.engine.tournament.seating import (
    BadSeating,
    count_repeats,
    describe_tables,
    met_before,
    seat_by_standings,
    seat_mixed,
    seating_plan,
    swap_search,
    table_sizes,
)
from games.engine.tournament.seating.perfect_designs import perfect_rounds
from games.engine.tournament.seating.repeat_meetings import unavoidable_repeats
from tests.benchmarks.bench_seating import NIGHTS, repeats, round_by_round


@pytest.fixture(scope="class")
def short_search():
    """The properties hold wherever the search stops."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(swap_search, "_SWAPS_WEIGHED", 10_000)
        yield


def assert_seats_everyone(tables, players):
    sizes = [len(table) for table in tables]
    assert sorted(chain(*tables)) == sorted(players)
    assert max(sizes) - min(sizes) <= 1


@pytest.mark.usefixtures("short_search")
class TestProperties:
    @settings(max_examples=150)
    @given(
        st.integers(2, 70), st.integers(1, 8), st.integers(2, 8), st.integers(0, 3), st.integers()
    )
    def test_a_plan_seats_everyone_once_a_round_at_even_tables(
        self, players, rounds, smallest, spread, seed
    ):
        largest = smallest + spread
        if not any(n * smallest <= players <= n * largest for n in range(1, players)):
            with pytest.raises(BadSeating, match="would work"):
                seating_plan(players, rounds, smallest, largest, seed)
            return
        plan = seating_plan(players, rounds, smallest, largest, seed)
        assert len(plan) == rounds
        for tables in plan:
            assert_seats_everyone(tables, range(1, players + 1))
            assert all(smallest <= len(table) <= largest for table in tables)
        sizes = [len(table) for table in plan[0]]
        assert count_repeats(plan) == repeats(plan) >= unavoidable_repeats(sizes, rounds)

    @given(st.lists(st.sets(st.integers(0, 25), min_size=3), min_size=1, max_size=4), st.integers())
    def test_whoever_comes_and_goes_those_present_are_seated(self, attendance, seed):
        played = []
        for left, present in zip(range(len(attendance), 0, -1), attendance, strict=True):
            sizes = table_sizes(len(present), 3, 5)
            mixed = seat_mixed(sorted(present), sizes, seed, played, left)
            ranked = seat_by_standings({p: p // 3 for p in sorted(present)}, sizes, seed, played)
            assert_seats_everyone(mixed, present)
            assert_seats_everyone(ranked, present)
            places = [player // 3 for player in chain(*ranked)]
            assert places == sorted(places)
            played.append(mixed)


@pytest.mark.parametrize("seat", [seating_plan, round_by_round])
@pytest.mark.parametrize(("players", "smallest", "largest", "rounds"), [n[:4] for n in NIGHTS])
def test_nobody_meets_twice(seat, players, smallest, largest, rounds):
    assert repeats(seat(players, rounds, smallest, largest, 7)) == 0


@pytest.mark.parametrize(
    ("tables", "seats", "rounds"),
    [(2, 2, 3), (4, 4, 5), (5, 5, 6), (7, 4, 7), (8, 4, 9), (9, 3, 13), (16, 4, 21), (25, 6, 25)],
)
def test_the_construction_is_perfect(tables, seats, rounds):
    plan = perfect_rounds([seats] * tables)
    assert (len(plan), repeats(plan)) == (rounds, 0)
    for seating in plan:
        assert_seats_everyone(seating, range(tables * seats))


def test_a_seed_gives_the_same_plan_everywhere():
    plans = [seating_plan(30, 4, 5, 5, 1), seating_plan(23, 4, 4, 5, -2)]
    assert hashlib.sha256(json.dumps(plans).encode()).hexdigest()[:16] == "d83019fb06e55c79"


def test_another_seed_gives_another_plan():
    assert len({str(seating_plan(16, 2, 4, 4, seed)) for seed in (-1, 0, 1, 2)}) == 4


def test_tables_shrink_only_to_avoid_repeats():
    assert len(seating_plan(20, 1, 4, 5, 1)[0]) == 4
    plan = seating_plan(20, 5, 4, 5, 1)
    assert (len(plan[0]), repeats(plan)) == (5, 0)


def test_four_tables_of_five_have_no_more_repeats_than_they_must():
    assert repeats(round_by_round(20, 3, 5, 5, 1)) == 12


def test_a_perfect_night_survives_a_swap_by_hand_and_a_substitute():
    players, sizes = list(range(25)), (5,) * 5
    first = seat_mixed(players, sizes, 3, rounds_left=6)
    first[0][0], first[1][0] = first[1][0], first[0][0]
    played = [first]
    players[4] = 99
    for left in range(5, 0, -1):
        played.append(seat_mixed(players, sizes, 3, played, left))
    assert repeats(played) == 0


def test_rounds_seated_by_other_means_are_taken_into_account():
    rows = [[4 * row + seat for seat in range(4)] for row in range(4)]
    played = [rows, [list(column) for column in zip(*rows, strict=True)]]
    assert met_before(seat_mixed(range(16), (4,) * 4, 1, played), played) == []


def test_equals_in_the_standings_are_placed_to_avoid_repeats():
    places = {"a": 1, "b": 2, "c": 2, "d": 4}
    for seed in range(5):
        tables = seat_by_standings(places, (2, 2), seed, [[["a", "b"], ["c", "d"]]])
        assert tables == [["a", "c"], ["b", "d"]]


def test_three_meetings_count_as_three_repeats():
    assert count_repeats([[["a", "b"]], [["b", "a"]], [["a", "b", "c"]]]) == 3


@pytest.mark.parametrize(
    ("night", "message"),
    [
        ((7, 3, 4, 5), "7 players cannot sit at tables of 4-5. Tables of 3-4 or 7 would work."),
        ((23, 3, 5, 5), "Tables of 4-5 or 5-6 would work."),
        ((3, 3, 4, 4), "Tables of 3 would work."),
        ((5, 3, 2, 2), "Tables of 2-3 would work."),
        ((17, 3, 16, 16), "Tables of 8-9 would work."),
        ((1, 3, 2, 4), "at least 2 players"),
        ((20, 0, 4, 5), "at least one round"),
        ((20, 3, 5, 4), "cannot be larger"),
        ((20, 3, 1, 4), "2 to 16"),
        ((40, 3, 4, 20), "2 to 16"),
    ],
)
def test_what_cannot_be_seated_is_refused(night, message):
    with pytest.raises(BadSeating, match=message):
        seating_plan(*night, seed=1)


@pytest.mark.parametrize(("players", "rounds"), [(2001, 3), (20, 51)])
def test_limits(players, rounds):
    with pytest.raises(TooLarge, match="at most"):
        seating_plan(players, rounds, 4, 5, seed=1)


def test_tables_are_described():
    assert describe_tables(table_sizes(19, 3, 5)) == "3 tables of 5 and 1 of 4"
    assert describe_tables([4]) == "1 table of 4"
