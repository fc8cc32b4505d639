import json
import re
import subprocess
import sys

import pytest

from tests.helpers.game_records import hand, record
from tests.helpers.real_server import ROOT, clean_environment
from tests.transfer.make_workbooks import SAMPLES


def test_score_prints_a_table(run, tmp_path):
    game = record(["Asha", "[red]Ben", "Chen"], [hand("Asha", Asha=9, Chen=3)], threshold=40)
    (tmp_path / "game.json").write_text(json.dumps(game))
    assert run("score game.json").out.splitlines() == [
        "Temperature, 1 hand: not finished",
        "Place  Player    Total  Hands won",
        "    1  [red]Ben      0          0",
        "    1  Chen          0          1",
        "    3  Asha         50          0  out after hand 1",
    ]


@pytest.mark.parametrize(
    ("event", "title"),
    [
        ({"type": "end"}, "0 hands: no winner"),
        ({"type": "paper", "totals": {"Asha": 30, "Ben": 12}, "hands": 8}, "8 hands: won by Ben"),
    ],
)
def test_score_says_how_a_game_with_no_hand_entered_ended(run, tmp_path, event, title):
    game = record(events=[{"type": "leave", "player": "Chen"}, event])
    (tmp_path / "game.json").write_text(json.dumps(game))
    lines = run("score game.json").out.splitlines()
    assert lines[0] == f"Temperature, {title}"
    assert lines[-1].endswith("left before hand 1")


def test_score_as_json_is_one_sheet_a_line_with_warnings_apart(run):
    said = run("score many-games.csv wrong-total-row.csv --json")
    sheets = [json.loads(line) for line in said.out.splitlines()]
    assert [(len(sheet["hands"]), sheet["finished"]) for sheet in sheets] == [
        (2, True),
        (3, True),
        (4, True),
    ]
    assert said.err == "wrong-total-row.csv: row 6: Ben's column adds up to 29, not 39.\n"


def test_score_takes_a_preset_or_a_rules_file(run, tmp_path):
    (tmp_path / "friday.json").write_text('{"preset": "temperature", "threshold": 55}')
    players = json.loads(run("score one-game.csv --rules friday.json --json").out)["players"]
    assert [player["status"] for player in players] == ["out", "in", "out"]
    assert run("score one-game.csv --rules golf").out.startswith("Golf, 4 hands: won by Ben")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "one-game.csv bad-cell.csv",
            "bad-cell.csv: row 3, column Asha: 5O is not a number. To leave that game out and "
            "take the rest, use --mistakes skip. [bad_sheet]",
        ),
        ("running-totals.csv", "Answer with --scores each-hand or --scores running. [bad_sheet]"),
        ("row-per-game.csv", "Answer with --rows hands or --rows games."),
        ("one-game.csv --rules poker", "“poker” is not a preset"),
        ("one-game.csv --rules one-game.csv", "[bad_rules]"),
        ("one-game.csv --column Zed=ignore", "no such column"),
        ("one-game.csv --column Asha", "one of ignore, player"),
        ("expected.json", "[bad_record]"),
        ("missing.csv", "missing.csv: No such file"),
    ],
)
def test_score_refuses_in_one_line(run, line, message):
    assert message in run(f"score {line}", refused=True)


def test_the_flag_that_a_refusal_names_answers_it(run, tmp_path):
    (tmp_path / "t.csv").write_text("Hand,Table,Asha,Ben\n1,4,5,2\n2,2,0,7")
    flag = re.search(r"with (--column \S+) or", run("score t.csv", refused=True))[1]
    assert "won by Asha" in run(f"score t.csv {flag}").out


def test_score_reads_standard_input_and_never_loads_django():
    check = (
        "import sys, scorekeeper.cli as c; c.main(['score', '-']); print('django' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", check],
        input=(SAMPLES / "one-game.csv").read_bytes(),
        capture_output=True,
        cwd=ROOT,
        env=clean_environment(),
    )
    assert b"won by Ben" in done.stdout
    assert done.stdout.split()[-1] == b"False"


@pytest.mark.django_db
def test_import_founds_a_league_adds_nothing_twice_and_can_be_undone(run):
    said = run("import many-games.csv row-per-player.csv --new-league Maple --name dev=Devi").out
    assert "Imported 3 games into Maple. Left out 1 game that another of the files has" in said
    assert "/join/sk_" in said
    assert "nothing was added" in run("import many-games.csv").out
    assert ",Devi," in run("export --standings").out
    assert run(re.search("scorekeeper (import .*)", said)[1]).out == "Took out 3 games.\n"
    assert len(run("export --standings").out.splitlines()) == 1


@pytest.mark.django_db
def test_import_keeps_nothing_when_it_refuses(run):
    assert "bad-cell.csv: row 3" in run("import one-game.csv bad-cell.csv", refused=True)
    assert "cannot both be Ben" in run("import one-game.csv --name Asha=Ben", refused=True)
    assert "not in any" in run("import one-game.csv --name Zed=Ben", refused=True)
    assert "no league" in run("export", refused=True)


@pytest.mark.django_db
def test_one_of_several_leagues_must_be_named(run):
    run("import one-game.csv --new-league Maple")
    run("import one-game.csv --new-league Oak")
    assert "several leagues" in run("import many-games.csv", refused=True)
    assert "into Oak" in run("import many-games.csv --league oak").out
    game = json.loads(run("export --league Maple").out)["games"][0]["id"]
    run(f"export game.xlsx --game {game}")
    assert "won by Ben" in run("score game.xlsx").out


@pytest.mark.server
def test_an_archive_moves_a_league_between_data_folders(tmp_path):
    def command(folder, *words):
        line = [sys.executable, "-m", "scorekeeper", *words, "--data", tmp_path / folder]
        done = subprocess.run(line, capture_output=True, cwd=ROOT, env=clean_environment())
        assert done.returncode == 0, done.stderr
        return done.stdout

    command("old", "import", SAMPLES / "many-games.csv")
    command("old", "export", tmp_path / "league.json")
    assert b"with 2 games" in command("new", "import", tmp_path / "league.json")
    assert json.loads(command("new", "export")) == json.loads(
        (tmp_path / "league.json").read_bytes()
    )
