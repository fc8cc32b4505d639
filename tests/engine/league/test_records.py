"""The league's records, and head-to-head."""

from games.engine.league import records
from games.engine.league.incremental_totals import IncrementalTotals
from games.engine.league.records import LeagueRecord, Rivalry
from tests.engine.league.histories import played


def personal_bests(player, history):
    return records.personal_bests(player, IncrementalTotals().careers(history).of(player))


def league_records(history):
    names = {line.player for game in history for line in game.earned}
    return records.league_records(personal_bests(name, history) for name in names)


def head_to_head(player, history):
    return records.head_to_head(IncrementalTotals().careers(history).of(player))


def holders(history, kind):
    return [(feat.player, feat.value) for feat in league_records(history)[kind]]


def test_a_streak_runs_through_a_players_own_games_and_shared_wins():
    history = [played(f) for f in ("A B", "B A", "A B", "B C", "AC B", "A B", "B A", "A B", "A B")]
    assert league_records(history)["streak"] == [LeagueRecord("A", 3, (history[2], *history[4:6]))]


def test_equals_share_a_record_in_order_of_name():
    history = [played(finish) for finish in ("C A", "C A", "b A", "b A")]
    assert holders(history, "streak") == [("b", 2), ("C", 2)]


def test_nothing_remarkable_sets_no_record():
    assert league_records([played("A B"), played("B A")]) == {}
    assert personal_bests("C", [played("A B")]) == {}


def test_false_declares_and_the_clubhouse_are_counted_apart():
    history = [
        played("A B", false_calls={"A": 2, "B": 3}),
        played("B A", game="yaniv", false_calls={"A": 2}),
        played("A B", game="golf", false_calls={"B": 5, "A": 1}),
        played("B A"),
    ]
    assert league_records(history)["false_declares"] == [LeagueRecord("A", 4, tuple(history[:2]))]
    assert holders(history, "clubhouse") == [("B", 5)]


def test_the_biggest_comeback_is_the_first_game_that_set_it():
    history = [played("A B", comeback={"A": gap}) for gap in (20, 80, 80, 5)]
    history.append(played("B A", comeback={"B": 79}))
    assert league_records(history)["comeback"] == [LeagueRecord("A", 80, (history[1],))]
    assert personal_bests("B", history) == {"comeback": LeagueRecord("B", 79, (history[4],))}


def test_head_to_head_lists_the_most_often_met_first():
    history = [played(f) for f in ("A D", "D A", "D b A C", "AD", "C b", "A D")]
    assert head_to_head("A", history) == [
        Rivalry("D", ahead=2, level=1, behind=2),
        Rivalry("b", ahead=0, level=0, behind=1),
        Rivalry("C", ahead=1, level=0, behind=0),
    ]
    assert head_to_head("A", history)[0].games == 5
