"""A file is written whole or not at all, and what a crash leaves is cleared away."""

import os
import resource
import stat
import subprocess
import sys

import pytest

from games.atomic_files import clear_unfinished, write_whole, writing_whole
from tests.helpers.real_server import ROOT

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from games.atomic_files import writing_whole
with writing_whole(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    os.kill(os.getpid(), 9)
"""


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.server
@pytest.mark.parametrize("command", ["export", "backup"])
def test_a_full_disk_leaves_the_earlier_file(server, game, tmp_path, command):
    file = tmp_path / "kept"
    file.write_text("earlier")
    league = ["--league", game.league["id"]] if command == "export" else []
    refused = subprocess.run(
        [*server.program, command, file, *league],
        env=server.environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert command == "backup" or str(file) in refused.stderr
    assert (file.read_text(), names(tmp_path)) == ("earlier", ["kept"])


def test_the_next_write_clears_what_a_killed_one_left_and_nothing_else(tmp_path):
    file = tmp_path / "kept"
    file.write_text("earlier")
    (tmp_path / ".unfinished-homework").touch()
    subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, file], cwd=ROOT)
    assert file.read_text() == "earlier"
    assert len(names(tmp_path)) > 2
    write_whole(file, b"later")
    assert names(tmp_path) == [".unfinished-homework", "kept"]


def test_a_file_being_written_is_not_cleared(tmp_path):
    with writing_whole(tmp_path / "kept") as file:
        file.write(b"whole")
        clear_unfinished(tmp_path)
    assert (tmp_path / "kept").read_text() == "whole"


def test_the_content_is_synced_before_it_has_its_name_and_the_name_after(tmp_path, monkeypatch):
    file, synced = tmp_path / "kept", []
    monkeypatch.setattr(os, "fsync", lambda it: synced.append((os.fstat(it).st_ino, file.exists())))
    write_whole(file, b"whole")
    assert synced == [(file.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    file, link = tmp_path / "kept", tmp_path / "link"
    file.touch(0o640)
    link.symlink_to(file)
    write_whole(link, b"later")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("later", 0o640)


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"whole")
        assert reader.read() == b"whole"


def test_a_missing_folder_is_named_and_not_made(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        write_whole(tmp_path / "nowhere/kept", b"whole")
    assert names(tmp_path) == []
