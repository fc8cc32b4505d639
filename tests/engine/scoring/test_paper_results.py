from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Paper, Refusal, read_record, replay, write_record
from games.engine.league.standings import earnings
from games.engine.tournament.table_events import before_paper
from tests.engine.scoring.random_games import records
from tests.helpers.game_records import FIVE, THREE, points, record

ONE_HAND = [points(Asha=0, Ben=10, Chen=20)]
END = {"type": "end"}


def paper(hands=8, **totals):
    return {"type": "paper", "totals": totals, "hands": hands}


def sheet_of(*events, **game):
    return replay(read_record(record(events=events, **game)))


def standing(sheet):
    return [(p.name, p.total, p.status, p.place) for p in sheet.players]


@given(
    totals=st.tuples(*[st.integers(-50, 400) | st.sampled_from([100, 200])] * 3),
    preset=st.sampled_from(["temperature", "yaniv", "golf", "points"]),
    entered=st.integers(0, 40),
    hands=st.sampled_from([None, 3, 8]),
)
def test_it_ends_the_game_the_same_whatever_hands_came_before(totals, preset, entered, hands):
    wanted = dict(zip(THREE, totals, strict=True))
    game = read_record(
        record(events=[*ONE_HAND * entered, paper(**wanted)], preset=preset, hands=hands)
    )
    sheet, alone = replay(game), sheet_of(paper(**wanted), preset=preset, hands=hands)
    assert (sheet.finished, sheet.totals, sheet.hands_played) == (True, wanted, 8)
    assert standing(sheet) == standing(alone)
    assert [(line.hands, line.scored) for line in earnings(sheet)] == [(8, n) for n in totals]
    assert before_paper(game) == replay(replace(game, events=game.events[:-1]))
    assert read_record(write_record(game)) == game


@given(records())
def test_it_can_end_any_game(game):
    totals = {name: 3 * seat for seat, name in enumerate(game.players)}
    sheet = replay(replace(game, events=(*game.events, Paper(totals, 5))))
    assert {name: sheet.totals[name] for name in totals} == totals
    assert {line.player for line in earnings(sheet)} >= set(totals)


def test_a_hand_after_it_is_kept_and_not_counted():
    sheet = sheet_of(paper(Asha=5, Ben=9, Chen=1), *ONE_HAND)
    assert (sheet.totals, sheet.winners) == ({"Asha": 5, "Ben": 9, "Chen": 1}, ("Chen",))
    assert sheet.warnings == ("The game had already finished: 1 entry is kept but not counted.",)


def test_it_follows_an_end_and_the_last_one_stands():
    assert sheet_of(END, paper(Asha=5, Ben=9, Chen=1)).warnings == ()
    twice = sheet_of(paper(Asha=5, Ben=9, Chen=1), paper(Asha=1, Ben=9, Chen=5))
    assert twice.winners == ("Asha",)


def test_those_who_left_or_are_not_listed_come_last():
    left = {"type": "leave", "player": "Dev"}
    sheet = sheet_of(left, paper(Asha=350, Ben=9, Chen=20, Dev=0), players=FIVE)
    assert standing(sheet) == [
        ("Asha", 350, "out", 3),
        ("Ben", 9, "in", 1),
        ("Chen", 20, "in", 2),
        ("Dev", 0, "left", 4),
        ("Eli", 0, "left", 4),
    ]
    assert [(line.player, line.hands) for line in earnings(sheet)][2:] == [("Chen", 8), ("Dev", 0)]


def test_its_step_has_its_place_in_the_record_and_what_it_added():
    sheet = sheet_of(*ONE_HAND, END, END, paper(Asha=5, Ben=9, Chen=50))
    assert (sheet.ending, sheet.steps[-1].index) == ("paper", 3)
    assert sheet.steps[-1].points == {"Asha": 5, "Ben": -1, "Chen": 30}


def test_it_seats_someone_whose_joining_came_after_the_finish():
    joined = {"type": "join", "player": "Dev"}
    sheet = sheet_of(*ONE_HAND, END, joined, paper(Asha=5, Ben=10, Chen=20, Dev=7))
    assert sheet.seating == (*THREE, "Dev")
    assert sheet.steps[-1].points == {"Asha": 5, "Ben": 0, "Chen": 0, "Dev": 7}


def test_someone_who_is_not_listed_keeps_their_points_and_stopped_before_its_last_hand():
    sheet = sheet_of(*ONE_HAND * 3, paper(3, Asha=5, Ben=9))
    assert sheet.player("Chen").stopped_after == 2
    assert [(line.hands, line.scored) for line in earnings(sheet)] == [(3, 5), (3, 9), (3, 60)]


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (paper(Asha=1), "bad_record"),
        (paper(Asha=1, Zoe=2), "unknown_player"),
        (paper(Asha=1, asha=2), "duplicate_player"),
        (paper(Asha=1, Ben=2.5), "bad_record"),
        (paper(0, Asha=1, Ben=2), "bad_record"),
        (paper(2001, Asha=1, Ben=2), "too_large"),
        (paper(Asha=1, Ben=10**7), "too_large"),
    ],
)
def test_a_mistake_in_it_is_refused(event, code):
    with pytest.raises(Refusal, match="The paper result") as refused:
        sheet_of(event)
    assert refused.value.code == code
