from games.engine import read_record, replay
from games.engine.league.standings import earnings
from games.engine.rules import winning
from games.engine.tournament.ranking import tournament_order
from tests.helpers.game_records import points, record


def game(*hands):
    events = [points(Asha=asha, Ben=ben) for asha, ben in hands]
    events += [{"type": "join", "player": "Chen"}, {"type": "end"}]
    return replay(read_record(record(["Asha", "Ben"], events, "points")))


def test_one_function_decides_which_total_wins(monkeypatch):
    def outcome():
        sheet = game((1, 9), (20, 2))
        comeback = max(line.comeback for line in earnings(sheet))
        both = [*earnings(sheet), *earnings(game((1, 2)))]
        leader = tournament_order(["Asha", "Ben"], both)[0].player
        return sheet.winners, sheet.hands[0].result.winners, sheet.totals["Chen"], comeback, leader

    assert outcome() == (("Ben",), ("Asha",), 21, 8, "Ben")
    monkeypatch.setattr(winning, "sort_key", lambda total: -total)
    assert outcome() == (("Asha",), ("Ben",), 11, 8, "Asha")
