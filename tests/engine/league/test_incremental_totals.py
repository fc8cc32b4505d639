"""Work done on one history is used for the next, and never changes an answer."""

from fractions import Fraction
from random import Random

import pytest

from games.engine.league import incremental_totals as module
from games.engine.league.incremental_totals import IncrementalTotals
from games.engine.league.ratings import rating_by_night
from games.engine.league.season_standings import SeasonRules, standings
from tests.engine.league.histories import march, played


def some_game(chance, day):
    names = chance.sample("ABCDEFG", chance.randint(2, 6))
    return played("".join(name + chance.choice(("", " ", " ")) for name in names), day)


@pytest.mark.parametrize("seed", range(5))
def test_answers_are_those_from_scratch_whatever_was_asked_before(seed, monkeypatch):
    chance, incremental, history = Random(seed), IncrementalTotals(), []
    for _ in range(80):
        if history and chance.random() < 0.25:
            history.remove(chance.choice(history))
        else:
            history.append(some_game(chance, chance.randint(1, 12)))
            history.sort(key=lambda game: game.night)
        first, last = sorted(march(chance.randint(1, 12)) for _ in range(2))
        season_rules = chance.choice((SeasonRules(), SeasonRules(first, last, "rating")))
        tonight = march(chance.randint(6, 12))
        monkeypatch.setattr(module, "GAMES_PER_BLOCK", 1000)
        expected = standings(history, season_rules, tonight), rating_by_night("A", history)
        monkeypatch.setattr(module, "GAMES_PER_BLOCK", 3)
        table = standings(history, season_rules, tonight, incremental)
        assert (table, rating_by_night("A", history, incremental)) == expected
        career = [(game, line) for game in history if (line := game.line("A"))]
        assert incremental.careers(history).of("A") == career


def test_points_are_added_exactly_across_stretches():
    table = standings([played("A B C D")] * 200, SeasonRules(score="total"))
    assert [line.row.points for line in table] == [2000, Fraction(4000, 3), Fraction(2000, 3), 0]


def test_one_more_game_costs_one_stretch_however_long_the_history():
    gone_through, incremental, history = [], IncrementalTotals(), [played("A B")] * 20_000

    def step(_, games):
        gone_through.extend(games)
        return {}

    incremental.each(step, history)
    incremental.each(step, history[:5_000])
    gone_through.clear()
    incremental.each(step, [*history, played("B A")])
    assert 0 < len(gone_through) <= module.GAMES_PER_BLOCK


def test_many_overlapping_seasons_do_not_pile_up():
    incremental, history = IncrementalTotals(), [played("A B", 28)] * 10 * module.GAMES_PER_BLOCK
    for day in range(1, 28):
        standings(history, SeasonRules(first=march(day)), incremental=incremental)
    assert incremental.stretches_kept <= 50
