import pytest

from games.engine import BadRecord, Paper, write_event
from games.models import Role
from games.services.database.league_writes import HOST, Actor
from games.services.errors import Conflict, Forbidden
from games.services.game.add_events import record_event, record_hand
from games.services.game.apply_corrections import correct_event, insert_event, undo_event
from games.services.tournament.entrants import leave_now
from games.services.tournament.tables import call_last_hand, report_on_paper, take_back_paper
from tests.helpers.game_records import points
from tests.helpers.tournaments import checked_in, play, start_next, tonight

pytestmark = pytest.mark.django_db

TOTALS = {"P01": 80, "P02": 16, "P03": 40, "P04": 24}
PLAYER = Actor(Role.PLAYER)


def sheets(tournament):
    return [table.session.sheet() for table in tonight(tournament).tables]


def a_hand(tournament):
    return {placing.player: placing.per_hand for placing in tonight(tournament).order}


@pytest.fixture
def night():
    tournament = checked_in(4, hands=8)
    start_next(tournament)
    return tonight(tournament)


@pytest.mark.parametrize("entered", [0, 3])
def test_a_paper_result_counts_as_all_its_hands(night, entered):
    tournament, [table] = night.tournament, night.tables
    if entered:
        play(table, hands=entered)
    report_on_paper(tournament, table.pk, TOTALS, 8, HOST)
    assert sheets(tournament)[0].totals == TOTALS
    assert a_hand(tournament) == {"P02": 2, "P04": 3, "P03": 5, "P01": 10}


def test_a_paper_result_can_be_corrected_and_taken_back(night):
    tournament, [table] = night.tournament, night.tables
    before = play(table, hands=2).record()
    report_on_paper(tournament, table.pk, TOTALS, 8, HOST)
    report_on_paper(tournament, table.pk, TOTALS | {"P01": 8}, 4, HOST)
    assert a_hand(tournament) == {"P01": 2, "P02": 4, "P04": 6, "P03": 10}
    take_back_paper(tournament, table.pk, HOST)
    assert tonight(tournament).tables[0].session.record() == before


def test_a_paper_result_undone_at_the_table_is_forgotten(night):
    tournament, [table] = night.tournament, night.tables
    report_on_paper(tournament, table.pk, TOTALS, 8, HOST)
    game = tonight(tournament).tables[0].session
    for version in game.log.versions[::-1]:
        undo_event(game, version.id, HOST)
    play(table)
    assert a_hand(tournament) == {"P01": 1, "P02": 2, "P03": 3, "P04": 4}


def test_a_paper_result_stands_whatever_the_phones_do_afterwards(night):
    tournament, [table] = night.tournament, night.tables
    first, second = (version.id for version in play(table, hands=2).log.hands)
    report_on_paper(tournament, table.pk, TOTALS, 8, HOST)
    game, order = table.session, tonight(tournament).order
    ruinous = points(P01=0, P02=400, P03=400, P04=400)
    for change in (
        lambda: record_hand(game, ruinous, PLAYER, 3),
        lambda: undo_event(game, first, PLAYER),
        lambda: insert_event(game, second, ruinous, PLAYER),
        lambda: correct_event(game, second, ruinous, PLAYER),
    ):
        change()
        assert (sheets(tournament)[0].totals, tonight(tournament).order) == (TOTALS, order)


def test_only_the_host_gives_or_changes_a_paper_result(night):
    tournament, [table] = night.tournament, night.tables
    other = write_event(Paper(TOTALS | {"P01": 0}, 8))
    with pytest.raises(Forbidden):
        record_event(table.session, other, PLAYER)
    report_on_paper(tournament, table.pk, TOTALS, 8, HOST)
    game = tonight(tournament).tables[0].session
    [paper] = game.log.versions
    for change in (
        lambda: undo_event(game, paper.id, PLAYER),
        lambda: correct_event(game, paper.id, other, PLAYER),
        lambda: record_event(game, other, PLAYER),
        lambda: insert_event(game, paper.id, {"type": "leave", "player": "P02"}, PLAYER),
    ):
        with pytest.raises(Forbidden, match="paper result"):
            change()
    assert tonight(tournament).tables[0].session.record() == game.record()


def test_a_leaver_at_a_paper_table_comes_last_as_at_a_phones(night):
    tournament, [table] = night.tournament, night.tables
    leave_now(tournament, night.entrants["P01"].pk, HOST)
    report_on_paper(tournament, table.pk, {"P02": 16, "P03": 40, "P04": 24}, 8, HOST)
    earned = {line.player: round(float(line.points), 2) for line in tonight(tournament).order}
    assert earned == {"P02": 10, "P04": 6.67, "P03": 3.33, "P01": 0}


def test_paper_is_refused_when_it_disagrees_with_the_phones(night):
    tournament, [table] = night.tournament, night.tables
    play(table, hands=3)
    with pytest.raises(BadRecord, match="already has 3"):
        report_on_paper(tournament, table.pk, TOTALS, 3, HOST)
    with pytest.raises(Conflict, match="has changed"):
        report_on_paper(tournament, table.pk, {"P01": 1, "P02": 2}, 8, HOST)
    play(table)
    with pytest.raises(Conflict, match="finished on its phones"):
        report_on_paper(tournament, table.pk, TOTALS, 9, HOST)


def test_last_hand_ends_each_table_after_the_hand_that_it_is_on():
    tournament = checked_in(12, hands=4)
    round_ = start_next(tournament)
    one, two, three = round_.tables.all()
    play(two, hands=2)
    play(three)
    call_last_hand(tournament, round_.pk, HOST)
    play(one, hands=1)
    call_last_hand(tournament, round_.pk, HOST)
    play(two, hands=1)
    assert [(len(sheet.hands), sheet.finished) for sheet in sheets(tournament)] == [
        (1, True),
        (3, True),
        (4, True),
    ]


@pytest.mark.parametrize("hands", [4, None])
def test_last_hand_can_be_taken_back(hands):
    tournament = checked_in(8, hands=hands)
    round_ = start_next(tournament)
    play(round_.tables.all()[0], hands=3)
    call_last_hand(tournament, round_.pk, HOST)
    call_last_hand(tournament, round_.pk, HOST, called=False)
    assert [sheet.rules.hands for sheet in sheets(tournament)] == [hands, hands]
