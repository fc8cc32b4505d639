import shutil

import pytest

from games.models import Role
from scorekeeper.cli import main
from tests.helpers.factories import LeagueFactory
from tests.transfer.import_page import Host
from tests.transfer.make_workbooks import SAMPLES


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command among the sample sheets, on the test database."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for command in ("import_", "export"):
        monkeypatch.setattr(f"scorekeeper.commands.{command}.open_install", lambda arguments: None)

    def run_command(line, refused=False):
        status, said = main(line.split()), capsys.readouterr()
        assert status == refused, said.err
        if refused:
            assert (said.out, said.err.count("\n")) == ("", 1)
        return said.err if refused else said

    return run_command


@pytest.fixture
def host(visitor):
    league = LeagueFactory(timezone="America/New_York")
    return Host(league, visitor(league, Role.HOST))


@pytest.fixture
def bring(run, tmp_path):
    """Imports some weeks, or some text, from the command line."""

    def bring_in(shape, weeks=None, flags="", answered=False, refused=False):
        (tmp_path / "term").write_bytes(shape.encode() if weeks is None else shape.file(weeks))
        if answered:
            flags += "".join(f" --{flag} {answer}" for flag, answer in shape.answers.items())
        return run(f"import term {flags}", refused)

    return bring_in
