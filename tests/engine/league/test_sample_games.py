"""The made-up semester."""

from datetime import UTC, date

import pytest

from games.engine import read_record, replay, write_record
from games.engine.league.game_history import night_of
from games.engine.league.sample_games import NAMES, sample_semester

LAST = date(2026, 5, 1)


@pytest.fixture(scope="module")
def semester():
    return list(sample_semester(1, LAST, UTC))


def test_every_game_is_legal_and_played_to_its_finish(semester):
    for record in semester:
        sheet = replay(read_record(write_record(record)))
        assert (sheet.finished, sheet.warnings) == (True, ())


def test_the_whole_dorm_plays_over_fourteen_weeks_of_nights(semester):
    nights = [night_of(record.started, UTC) for record in semester]
    assert (nights == sorted(nights), len(set(nights)), nights[-1]) == (True, 98, LAST)
    assert {name for record in semester for name in record.players} == set(NAMES)


def test_most_calls_are_good(semester):
    outcomes = [step.result.outcome for record in semester for step in replay(record).hands]
    assert 0.05 < outcomes.count("false_call") / len(outcomes) < 0.2


def test_the_seed_decides_everything():
    week = [list(sample_semester(seed, LAST, UTC, weeks=1)) for seed in (7, 7, 8)]
    assert week[0] == week[1] != week[2]
