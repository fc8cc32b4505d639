"""A program written against a release keeps working in every later one."""

import subprocess
import sys

import pytest

from games.engine import read_record, replay
from tests.helpers.game_records import hand, record
from tests.helpers.real_server import ROOT
from tests.promises.surface import PINNED, surface


def test_nothing_public_has_been_renamed_or_removed():
    assert sorted(set(PINNED.read_text().splitlines()) - surface()) == []


def test_everything_public_is_pinned():
    assert sorted(surface() - set(PINNED.read_text().splitlines())) == []


@pytest.mark.parametrize("command", ["score", "simulate", "seat"])
def test_a_command_with_no_database_does_not_load_django(command):
    program = f"import sys, scorekeeper.commands.{command}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_a_program_may_still_change_the_dicts_that_the_engine_gives_it():
    game = read_record(record(events=[hand("Asha", Asha=1, Ben=5)]))
    [step] = replay(game).steps
    given = (game.rules.values, step.event.shown, step.points, step.totals, step.result.points)
    assert {type(mapping) for mapping in given} == {dict}
