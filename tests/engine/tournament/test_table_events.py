from dataclasses import replace

from games.engine import check_record, read_record, replay
from games.engine.tournament.table_events import last_hand, substitution
from tests.helpers.game_records import points, record

ONE_HAND = [points(Asha=0, Ben=10, Chen=20)]


def extended(game, events):
    longer = replace(game, events=(*game.events, *events))
    check_record(longer)
    return longer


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
