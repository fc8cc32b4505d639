from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from games.engine import End, check_record, read_record, replay
from games.engine.tables import (
    Paper,
    before_paper,
    last_hand,
    paper_events,
    substitution,
    table_earnings,
)
from tests.records import THREE, points, record

ONE_HAND = [points(Asha=0, Ben=10, Chen=20)]


def extended(game, events):
    longer = replace(game, events=(*game.events, *events))
    check_record(longer)
    return longer


@given(
    totals=st.tuples(*[st.integers(-50, 400) | st.sampled_from([100, 200])] * 3),
    preset=st.sampled_from(["temperature", "yaniv", "golf", "points"]),
    entered=st.integers(0, 2),
    hands=st.sampled_from([None, 3, 8]),
)
def test_a_paper_result_ends_the_game_on_its_totals_and_can_be_taken_off(
    totals, preset, entered, hands
):
    game = read_record(record(events=ONE_HAND * entered, preset=preset, hands=hands))
    wanted = dict(zip(THREE, totals, strict=True))
    reported = extended(game, paper_events(game, wanted))
    sheet, paper = replay(reported), Paper(entered + 1, 5)
    assert (sheet.finished, sheet.totals, sheet.warnings) == (True, wanted, ())
    assert paper.stands_in(reported)
    assert before_paper(reported, paper) == game
    assert {line.hands for line in table_earnings(sheet, paper)} == {entered + 5}


def test_a_paper_result_no_longer_stands_once_another_hand_follows():
    assert not Paper(1, 8).stands_in(read_record(record(events=ONE_HAND * 2)))


def test_a_game_that_was_ended_by_hand_can_still_take_a_paper_result():
    game = read_record(record(events=ONE_HAND))
    assert before_paper(extended(game, [End()]), None) == game


def test_a_substitute_takes_the_chair_and_the_deal_even_in_a_game_of_two():
    game = read_record(record(["Asha", "Ben"], [points(Asha=0, Ben=10)]))
    sheet = replay(extended(game, substitution(replay(game), "Ben", "Zoë")))
    assert (sheet.finished, sheet.still_in, sheet.dealer) == (False, ("Asha", "Zoë"), "Zoë")


def test_last_hand_lets_the_hand_being_played_count():
    game = read_record(record(events=ONE_HAND, hands=8))
    called = extended(game, last_hand(replay(game)))
    assert not replay(called).finished
    assert last_hand(replay(called)) == []
    assert replay(extended(called, game.events)).finished
