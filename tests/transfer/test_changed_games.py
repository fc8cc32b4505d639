"""A spreadsheet imported again, in which a game that the league has is now different."""

import json
import random
import re

import pytest

from tests.helpers.factories import SessionFactory
from tests.helpers.game_records import hand, points, record
from tests.transfer.imported_league import (
    DATED,
    ONE_GAME,
    changed,
    each_shape,
    league,
    played,
    stored,
    undo,
)
from tests.transfer.spreadsheet_layouts import WEEKS

pytestmark = pytest.mark.django_db


@each_shape
def test_a_changed_cell_is_offered_as_a_correction(bring, run, shape):
    bring(shape, WEEKS[:3], answered=True)
    weeks = changed(WEEKS, 1, 0, Ben=31)
    asked = bring(shape, weeks, refused=True)
    assert re.search(r"Ben's \d+ in hand \d as \d+.* Totals: .*Ben \d+ → \d+", asked)
    assert "--changed correct or --changed keep or --changed add" in asked
    said = bring(shape, weeks, "--changed correct")
    assert stored() == played(shape, weeks)
    assert "nothing was added" in bring(shape, WEEKS[:3]).out
    undo(run, said)
    assert stored() == played(shape, WEEKS[:3])


def test_the_page_shows_what_a_correction_changes_and_the_history_keeps_it(host):
    host.bring_in(DATED.file(WEEKS[:2]))
    game, weeks = host.league.sessions.latest("started"), changed(WEEKS[:2], 1, 0, Asha=40)
    page = host.hand_in(DATED.file(weeks))
    assert "The file has Asha&#x27;s 4 in hand 1 as 40." in page.text
    assert ">42<" in page.text.replace(" ", "").replace("\n", "")
    assert 'name="previewed"' not in page.text
    assert (
        "Updated 1 game." in host.bring_in(DATED.file(weeks), **{f"game:{game.pk}": "correct"}).text
    )
    assert stored() == played(DATED, weeks)
    assert list(game.events.exclude(state="live").values_list("kind", "state")) == [
        ("hand", "replaced")
    ]


def test_many_changed_games_take_one_answer(host):
    def sheet(last):
        return "Game,Hand,Asha,Ben\n" + "".join(
            f"{n},1,{n + 9},{n}\n{n},2,0,{last}\n" for n in range(1, 34)
        )

    host.bring_in(sheet(1))
    page = host.hand_in(sheet(2))
    assert "the 3 other games" in page.text
    answers = dict.fromkeys(re.findall(r'name="(game:\w*)"', page.text), "correct")
    assert "Updated 33 games." in host.bring_in(sheet(2), **answers).text


def test_a_changed_game_can_be_kept_for_good_or_added(bring):
    bring(DATED, WEEKS[:2])
    weeks = changed(WEEKS, 0, 0, Ben=3)
    assert "left as it is" in bring(DATED, weeks[:2], "--changed keep").err
    bring(DATED, weeks[:3])
    assert stored() == played(DATED, WEEKS[:3])
    weeks = changed(weeks[:3], 2, 0, Dev=6)
    bring(DATED, weeks, "--changed add")
    assert stored() == played(DATED, [*WEEKS[:3], weeks[2]])


def test_a_hand_put_in_or_taken_out_is_a_correction(bring):
    hands = [it for week in WEEKS[:2] for it in week] * 2
    bring(ONE_GAME, [hands])
    for now in (hands[:2] + hands[3:], [*hands[:2], {"Asha": 1, "Ben": 1, "Chen": 1}, *hands[3:]]):
        bring(ONE_GAME, [now], "--changed correct")
        assert [it.event.points for it in league().sessions.get().log.hands] == now


@pytest.mark.parametrize("seed", range(12))
def test_however_a_game_is_changed_it_ends_as_its_file_scores_and_can_be_put_back(bring, run, seed):
    chance = random.Random(seed)

    def some_hand(names):
        return {
            name: chance.randrange(1, 60)
            for name in chance.sample(names, chance.choice([1, 2, 3, 3]))
        }

    def as_it_stands():
        return outcome(league().sessions.get().sheet().as_json())

    def outcome(sheet):
        return sorted(map(repr, sheet["players"])), len(sheet["hands"]), sheet["warnings"]

    names = ["Asha", "Ben", "Chen"]
    hands = [*WEEKS[0], *WEEKS[1], *(some_hand(names) for _ in range(6))]
    bring(ONE_GAME, [hands], "--scores each-hand")
    steps = []
    for newcomer in ("Dev", "Eli", "Fay"):
        names.append(newcomer)
        hands[chance.randrange(4, len(hands))] |= some_hand(names)
        hands.insert(chance.randrange(4, len(hands)), some_hand(names))
        hands += [some_hand(names) for _ in range(chance.randrange(3))]
        steps.append((as_it_stands(), bring(ONE_GAME, [hands], "--changed correct")))
        assert as_it_stands() == outcome(
            json.loads(run("score term --json --scores each-hand").out)
        )
    for before, said in reversed(steps):
        undo(run, said)
        assert as_it_stands() == before


def test_a_date_that_was_put_right_does_not_double_its_game(bring):
    sheet = DATED.file(WEEKS[:2]).decode()
    bring(sheet)
    assert "same scores on 27 Dec 2025" in bring(sheet.replace("12-26", "12-27")).err
    assert stored() == played(DATED, WEEKS[:2])


def test_a_game_whose_hands_are_now_given_as_totals_is_the_same_game(bring):
    bring("Player,1,2\nAsha,40,3\nBen,41,1")
    flags = "--column front=points --column back=points"
    assert "nothing was added" in bring("Player,Front,Back\nAsha,40,3\nBen,41,1", flags=flags).out


def test_another_game_on_the_same_night_is_just_added(bring):
    bring(DATED, WEEKS[:1])
    bring(DATED, WEEKS[1:2])
    assert stored() == played(DATED, WEEKS[:2])


def test_an_exported_game_comes_back_corrected_and_keeps_its_cards(host, run):
    events = [
        hand("Asha", Asha=["A", "2"], Ben=9, Chen=12),
        points(Asha=4, Ben=0, Chen=6),
        {"type": "end"},
    ]
    game = SessionFactory(league=host.league, events=events)
    sheet = run(f"export --game {game.pk} --format csv").out.replace(",4,0,6", ",5,0,6")
    host.bring_in(sheet, **{f"game:{game.pk}": "correct"}, scores="each-hand")
    first, second = host.league.sessions.get().log.hands
    assert (first.event.shown["Asha"], second.event.points["Asha"]) == (("A", "2"), 5)


def test_a_record_of_a_game_that_went_on_adds_its_hands(bring):
    events = [points(Asha=4, Ben=0, Chen=6), points(Asha=1, Ben=2, Chen=3), {"type": "end"}]
    for count in (1, 3):
        bring(json.dumps(record(events=events[:count], started="2026-03-14T20:00:00Z")))
    assert league().sessions.get().sheet().winners == ("Ben",)
