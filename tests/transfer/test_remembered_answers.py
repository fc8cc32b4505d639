"""The names, rules and answers that an import takes over from earlier ones."""

import json

import pytest

from games.engine import read_rules
from games.models import RuleSet
from games.services.league.leagues import save_rule_set
from games.services.league.players import remove_player
from tests.helpers.archives import write_archive
from tests.transfer.imported_league import (
    DATED,
    as_the_first_release_stored_it,
    league,
    played,
    player,
    stored,
)
from tests.transfer.spreadsheet_layouts import SHAPES, WEEKS

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["dates, games and hands", "a column for each week", "one game, down"]
)
def test_a_respelt_name_adds_nothing_once_it_is_matched(host, bring, name):
    shape = SHAPES[name]
    host.bring_in(shape.file(WEEKS[:2]), **shape.answers)
    respelt = [shape.file(WEEKS[:count]).decode().replace("Ben", "Ben_K") for count in (2, 3, 4)]
    assert "--name Ben_K=Ben" in bring(
        respelt[0], flags="--rows " + shape.answers.get("rows", "hands"), refused=True
    )
    host.bring_in(respelt[1], **shape.answers, **{"name:ben_k": "ben"})
    assert stored() == played(shape, WEEKS[:3])
    assert "Who is" not in host.hand_in(respelt[2]).text
    host.bring_in(respelt[2])
    assert stored() == played(shape, WEEKS)


def test_a_new_file_knows_a_removed_name_unless_it_is_someone_new(bring):
    bring("Hand,Asha,Chen\n1,5,2")
    remove_player(player("Chen"))
    said = bring("Hand,Asha,Chen\n1,30,40\nPenalty for Chen,,7", flags="--scores each-hand")
    assert "Chen counts as Former player 1" in said.err
    assert "Chen" not in json.dumps(write_archive(league()))
    bring("Hand,Asha,Chen\n1,60,70", flags="--name Chen=Chen")
    assert player("Chen").seats.count() == 1


@pytest.mark.parametrize("forget", [lambda: None, as_the_first_release_stored_it])
def test_the_rules_are_those_of_last_time_unless_others_are_chosen(host, bring, forget):
    rules = {"preset": "yaniv", "threshold": 120}
    save_rule_set(RuleSet(league=host.league, name="Fridays", rules=rules))
    bring(DATED, WEEKS[:1], "--rules fridays")
    forget()
    assert "the rules are as last time: Fridays" in bring(DATED, WEEKS[:2]).err
    assert "Fridays, as last time" in host.hand_in(DATED.file(WEEKS[:3])).text
    host.bring_in(DATED.file(WEEKS[:3]))
    bring(DATED, WEEKS, "--rules points")
    games = host.league.sessions.order_by("started")
    assert [game.record().rules.threshold for game in games] == [120, 120, 120, None]
    assert games[0].preset == read_rules(rules).preset


def test_another_sheet_of_the_same_layout_is_read_alike_but_for_its_year(bring):
    bring("Date,Asha,Ben\n5 Dec,1,2\n12 Dec,4,3", flags="--rows games --year 2024 --rules golf")
    later = "Date,Asha,Ben\n6 Mar,7,8\n13 Mar,6,5"
    assert "which year" in bring(later, refused=True)
    assert "read as last time" in bring(later, flags="--year 2026").err
    assert [game.preset for game in league().sessions.all()] == ["golf"] * 4
    bring("Hand,Asha,Ben\n1,9,9")
    assert league().sessions.filter(preset="points").count() == 1
