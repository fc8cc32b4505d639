"""A sheet that is kept all term, and imported again whenever it changes."""

import json
import re

import pytest

from games.models import Role
from games.services.database.league_writes import HOST
from games.services.game.apply_corrections import correct_event
from games.services.game.sessions import discard_session
from games.services.league.leagues import delete_league
from games.services.league.players import merge_players, remove_player, rename_player
from games.transfer.importing import match_stored_games, score_similarity
from tests.helpers.archives import restore_archive, write_archive
from tests.helpers.factories import PlayerFactory
from tests.helpers.game_records import points
from tests.helpers.real_server import Server
from tests.promises.test_stored import MORE, unpack
from tests.transfer.import_page import Host
from tests.transfer.imported_league import (
    DATED,
    ONE_GAME,
    as_the_first_release_stored_it,
    changed,
    each_shape,
    in_any_order,
    league,
    played,
    player,
    stored,
    through_an_archive,
    undo,
)
from tests.transfer.make_workbooks import term_csv
from tests.transfer.spreadsheet_layouts import SHAPES, WEEKS

pytestmark = pytest.mark.django_db


@each_shape
def test_adding_a_week_adds_only_that_week(bring, shape):
    for count in range(1, len(WEEKS) + 1):
        bring(shape, WEEKS[:count], answered=count < 3)
        assert stored() == played(shape, WEEKS[:count])
    for count in (4, 2):
        assert "nothing was added" in bring(shape, WEEKS[:count]).out
    assert stored() == played(shape, WEEKS)


@each_shape
def test_so_it_does_on_the_page_after_a_rename_a_merge_a_removal_and_a_move(host, visitor, shape):
    host.bring_in(shape.file(WEEKS[:2]), **shape.answers)
    rename_player(player("Asha"), "Usha Rao")
    merge_players(player("Ben"), PlayerFactory(league=host.league, name="Binyamin"))
    remove_player(player("Chen"))
    through_an_archive()
    Host(league(), visitor(league(), Role.HOST)).bring_in(shape.file(WEEKS))
    assert stored() == played(shape, WEEKS, Asha="Usha Rao", Ben="Binyamin", Chen="Former player 1")
    assert not re.search(r"\bchen\b", json.dumps(write_archive(league())), re.IGNORECASE)


@each_shape
def test_so_it_does_for_an_import_of_which_only_fingerprints_were_kept(bring, shape):
    bring(shape, WEEKS[:2], answered=True)
    as_the_first_release_stored_it()
    league().players.filter(name="Asha").update(name="Usha", folded="usha")
    remove_player(player("Chen"))
    bring(shape, WEEKS, answered=True)
    assert stored() == played(shape, WEEKS, Asha="Usha", Chen="Former player 1")


@pytest.mark.parametrize("last_hand", [[], [{"Asha": 2}], [{"Asha": 2, "Ben": 1}]])
@pytest.mark.parametrize(
    "name",
    ["dates, games and hands", "hands that start again", "sorted by player", "one game, across"],
)
def test_a_game_that_was_unfinished_is_finished(bring, name, last_hand):
    shape = SHAPES[name]
    bring(shape, [WEEKS[0], [WEEKS[1][0], *last_hand]], "--scores each-hand")
    bring(shape, WEEKS[:3])
    assert stored() == played(shape, WEEKS[:3])
    left = [
        it.name
        for game in league().sessions.all()
        for it in game.sheet().players
        if it.status != "in"
    ]
    assert left == ["Chen"] * shape.one_game


def test_the_fingerprints_of_the_first_release_still_match(bring):
    restore_archive(json.loads((MORE / "archive.json").read_bytes()))
    before, sheet = len(stored()), (MORE / "sheet.csv").read_text("utf-8")
    assert "Imported 1 game" in bring(sheet + "2026-04-20,1,2,3", flags="--rows games").out
    assert len(stored()) == before + 1


@pytest.mark.server
def test_an_import_of_the_first_release_is_known_and_can_be_undone(tmp_path):
    unpack("database.sqlite3", tmp_path / "data/scorekeeper.sqlite3", MORE)
    with Server(tmp_path, DATABASE_URL="") as server:
        again = server.command("import", MORE / "sheet.csv", "--rows", "games")
        assert "nothing was added" in again.stdout
        assert "Ilka" in server.command("export").stdout
        assert "Took out 2 games" in server.command("import", "--undo", "1").stdout
        assert "Ilka" not in server.command("export").stdout


def test_weeks_that_came_in_as_one_game_are_not_added_again_as_several(bring):
    bring(SHAPES["one game of weeks"], WEEKS[:2], answered=True)
    said = bring(SHAPES["a column for each week"], WEEKS[:3], answered=True)
    assert "Imported 1 game" in said.out
    assert "The first 2 games were imported before as the hands of one game" in said.err


def test_a_game_that_grows_keeps_its_corrections_and_each_import_can_be_undone(bring, run):
    bring(ONE_GAME, WEEKS[:1])
    game = league().sessions.get()
    correct_event(game, game.log.hands[0].id, points(Asha=16, Ben=2, Chen=8), HOST)
    weeks = changed(WEEKS, 0, 0, Asha=16)
    sheets = [league().sessions.get().sheet().as_json()]
    for count in (3, 4):
        bring(ONE_GAME, WEEKS[:count], "--rules points")
        assert stored() == played(ONE_GAME, weeks[:count])
        sheets.append(league().sessions.get().sheet().as_json())
    through_an_archive()
    _, second, third = league().imports.order_by("pk").values_list("pk", flat=True)
    assert "Undo that one first" in run(f"import --undo {second}", refused=True)
    for number, sheet in ((third, sheets[1]), (second, sheets[0])):
        assert "Put 1 game back" in run(f"import --undo {number}").out
        assert league().sessions.get().sheet().as_json() == sheet


def test_a_newcomer_to_a_growing_game_starts_from_nothing(bring):
    bring(ONE_GAME, WEEKS[:2], "--rules temperature")
    bring(ONE_GAME, WEEKS)
    assert stored() == played(ONE_GAME, WEEKS)


def test_a_newcomer_to_a_game_goes_again_with_their_import(bring, run):
    first = bring("Hand,Asha,Ben\n1,5,2\n2,0,7\n3,1,1\n4,2,0")
    second = bring(
        "Hand,Asha,Ben,Chen\n1,5,2,\n2,0,7,\n3,1,1,\n4,2,0,3\n5,1,2,3", flags="--changed correct"
    )
    assert stored() == in_any_order([{"Asha": 9, "Ben": 12, "Chen": 6}])
    undo(run, second)
    assert stored() == in_any_order([{"Asha": 8, "Ben": 10}])
    archive = write_archive(league())
    assert "Chen" not in json.dumps(archive)
    undo(run, first)
    assert not league().players.exists()
    delete_league(league())
    restore_archive(archive)
    assert stored() == in_any_order([{"Asha": 8, "Ben": 10}])


def test_a_discarded_game_does_not_come_back_by_growing(bring):
    bring(ONE_GAME, WEEKS[:1])
    discard_session(league().sessions.get(), HOST)
    assert "nothing was added" in bring(ONE_GAME, WEEKS).out


def test_games_with_mistakes_are_left_out_only_when_asked_and_come_in_once_mended(host):
    sheet = DATED.file(WEEKS[:3]).decode()
    page = host.hand_in(sheet.replace(",13,", ",1.5,"))
    assert "Yes, leave that game out" in page.text
    host.bring_in(sheet.replace(",13,", ",1.5,"), mistakes="skip")
    assert stored() == played(DATED, [WEEKS[0], WEEKS[2]])
    assert "is not a number" in host.hand_in(sheet.replace(",13,", ",1O,")).text
    host.bring_in(sheet)
    assert stored() == played(DATED, WEEKS[:3])


def test_two_files_with_one_game_do_not_say_that_the_league_had_it(run, tmp_path):
    for name, count in (("a", 1), ("b", 1), ("c", 2)):
        (tmp_path / name).write_bytes(ONE_GAME.file(WEEKS[:count]))
    said = run("import a b c").out
    assert "already had" not in said
    assert "Left out 2 games that another of the files has too." in said
    assert stored() == played(ONE_GAME, WEEKS[:2])


@pytest.mark.parametrize("shape", [DATED, ONE_GAME], ids=["games", "one game"])
@pytest.mark.parametrize("move", [lambda: None, through_an_archive])
def test_undoing_imports_oldest_first_takes_their_players_too(host, bring, run, shape, move):
    bring(shape, WEEKS[:1])
    PlayerFactory(league=host.league, name="Eli")
    bring(shape, WEEKS[:3])
    move()
    for source in league().imports.order_by("pk"):
        run(f"import --undo {source.pk}")
    assert [str(it) for it in league().players.all()] == ["Eli"]


def test_new_games_are_not_compared_with_every_old_one(bring, monkeypatch):
    def undated(seed):
        return re.sub(r"(?m)^[^,]*,", "", term_csv(60, hands=2, players=5, seed=seed).decode())

    bring(undated(1))
    compared = []
    monkeypatch.setattr(
        match_stored_games,
        "compare",
        lambda *rows: compared.append(1) or score_similarity.compare(*rows),
    )
    assert "Imported 60 games" in bring(undated(2)).out
    assert 0 < len(compared) < 60 * 15
