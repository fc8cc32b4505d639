import json
import subprocess
import sys

import pytest

from games.engine.tournament.seating import seating_plan
from scorekeeper.cli import main


def test_json_is_the_plan_alone(capsys):
    words = ["seat", "--players", "23", "--rounds", "4", "--table", "4-5", "--seed", "9", "--json"]
    assert main(words) == 0
    assert json.loads(capsys.readouterr().out) == {"rounds": seating_plan(23, 4, 4, 5, 9)}


def test_the_plain_plan_ends_with_its_repeats(capsys):
    assert main(["seat", "--players", "20", "--table", "5"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], len(lines)) == ("Round 1", 16)
    assert lines[-1] == "4 tables of 5. Repeat meetings: 12."


@pytest.mark.parametrize(
    ("table", "cause"), [("4-5", "Tables of 3-4 or 7 would work"), ("big", "not a table size")]
)
def test_a_refusal_is_one_line(capsys, table, cause):
    assert main(["seat", "--players", "7", "--table", table, "--json"]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_django_is_not_loaded():
    script = (
        "import sys; from scorekeeper.cli import main;"
        "sys.exit(main(['seat', '--players', '8']) or 'django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
