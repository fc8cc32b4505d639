"""A sheet that is kept all term, and imported again whenever it changes."""

import json
import random
import re

import pytest

from games.engine import read_rules
from games.models import League, Role, RuleSet
from games.models.transfer import Import, ImportedGame
from games.services.game.corrections import correct_event
from games.services.game.sessions import discard_session
from games.services.league.leagues import delete_league, save_rule_set
from games.services.league.players import merge_players, remove_player, rename_player
from games.transfer.importing import match_stored_games, score_similarity
from tests.helpers.archives import restore_archive, write_archive
from tests.helpers.factories import PlayerFactory, SessionFactory
from tests.helpers.game_records import hand, points, record
from tests.helpers.real_server import Server
from tests.promises.test_stored import MORE, unpack
from tests.transfer.import_page import Host
from tests.transfer.make_workbooks import term_csv
from tests.transfer.spreadsheet_layouts import SHAPES, WEEKS, summed

pytestmark = pytest.mark.django_db
each_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
DATED, ONE_GAME = SHAPES["dates, games and hands"], SHAPES["one game, down"]


@pytest.fixture
def bring(run, tmp_path):
    """Imports some weeks, or some text, from the command line."""

    def bring_in(shape, weeks=None, flags="", answered=False, refused=False):
        (tmp_path / "term").write_bytes(shape.encode() if weeks is None else shape.file(weeks))
        if answered:
            flags += "".join(f" --{flag} {answer}" for flag, answer in shape.answers.items())
        return run(f"import term {flags}", refused)

    return bring_in


def league():
    return League.objects.get()


def player(name):
    return league().players.get(name=name)


def in_any_order(games):
    return sorted(sorted(game.items()) for game in games)


def stored():
    return in_any_order(game.sheet().totals for game in league().sessions.all())


def played(shape, weeks, **names):
    games = [[it for week in weeks for it in week]] if shape.one_game else weeks
    return in_any_order({names.get(k, k): n for k, n in summed(it).items()} for it in games)


def through_an_archive():
    archive = json.loads(json.dumps(write_archive(league())))
    delete_league(league())
    assert write_archive(restore_archive(archive))["imports"] == archive["imports"]


def as_the_first_release_stored_it():
    Import.objects.update(answers={}, names={})
    ImportedGame.objects.update(dated=False)


def changed(weeks, week, number, **cells):
    copy = json.loads(json.dumps(weeks))
    copy[week][number] |= cells
    return copy


def undo(run, said, refused=False):
    return run(re.search("scorekeeper (import .*)", said.out)[1], refused)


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
    correct_event(game, game.log.hands[0].id, points(Asha=16, Ben=2, Chen=8))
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
    discard_session(league().sessions.get())
    assert "nothing was added" in bring(ONE_GAME, WEEKS).out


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
