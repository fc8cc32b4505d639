"""A restore, beside whatever else has the database open."""

import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from tests.helpers.game_records import hand
from tests.helpers.real_server import ROOT
from tests.server.api_game import Game
from tests.server.damage_files import kept

pytestmark = pytest.mark.server
WON = hand("Asha", Asha=1, Ben=2, Chen=3)

HALF_WAY_THROUGH_A_JOB = """
from games.models import League
from games.models.jobs import Job
from games.services.jobs.hidden_leagues import hidden_league
from games.services.jobs.lock import job_lock
from games.services.jobs.queue import keep_file
import io
with job_lock(), hidden_league(League(name="Half done")):
    for state in ("waiting", "running"):
        keep_file(Job.objects.create(kind="import", state=state), io.BytesIO(bytes(range(256))))
    print("half way", flush=True)
    input()
    Job.objects.all().delete()
"""
AFTERWARDS = """
from games.models import League
from games.models.jobs import Job
from games.services.jobs.lock import job_lock
with job_lock():
    jobs = Job.objects.all()
    print({(job.state, b"".join(job.read_file()) == bytes(range(256))) for job in jobs})
    print(League.with_hidden.filter(name="Half done").count())
"""


def begin(server, *words):
    line = [sys.executable, *map(str, words)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(line, env=server.environment, cwd=ROOT, text=True, **pipes)


def in_django(server, code):
    return begin(server, "manage.py", "shell", "--no-imports", "-c", code)


def hands_in(backup, game):
    with closing(sqlite3.connect(backup)) as file:
        count = "SELECT count(*) FROM games_event WHERE session_id = ?"
        return file.execute(count, [game.session["id"]]).fetchone()[0]


def test_while_phones_save_each_hand_is_in_the_restored_data_or_the_copy_kept(server, tmp_path):
    games, stop = [Game(server) for _ in range(3)], threading.Event()
    server.command("backup", file := tmp_path / "backup").check_returncode()

    def play(game):
        statuses = []
        while len(statuses) < 1500 and not stop.wait(0.02):
            statuses.append(game.save(WON).status_code)
            # A new phone, which writes to other tables, and in another order.
            joined = httpx.get(f"{server.direct}/join/{game.key}", trust_env=False, timeout=30)
            assert joined.status_code in (302, 503)
        return statuses

    with ThreadPoolExecutor() as phones:
        playing = [phones.submit(play, game) for game in games]
        restores = [server.command("restore", file) for _ in range(3)]
        stop.set()
    assert [restore.stderr for restore in restores] == [""] * 3
    assert "deadlock" not in server.log
    for game, phone in zip(games, playing, strict=True):
        assert set(phone.result()) <= {201, 503}
        replaced = sum(hands_in(copy, game) for copy in kept(server, "before-restore"))
        assert replaced + len(game.events()) == phone.result().count(201) > 0


def test_it_waits_for_a_job_and_a_backup_from_half_way_restores_without_it(server, tmp_path):
    with in_django(server, HALF_WAY_THROUGH_A_JOB) as job:
        assert job.stdout.readline() == "half way\n"
        server.command("backup", file := tmp_path / "backup").check_returncode()
        with begin(server, "-m", "scorekeeper", "restore", file) as restore:
            said = restore.stdout.readline()
            job.communicate("\n")
            restore.communicate()
    assert (said[:22], job.returncode, restore.returncode) == ("Waiting for a long job", 0, 0)
    assert in_django(server, AFTERWARDS).communicate()[0] == "{('failed', True)}\n0\n"


def test_a_database_copied_by_hand_is_restored_with_the_log_beside_it(server, game, tmp_path):
    server.command("backup", file := tmp_path / "backup").check_returncode()
    with closing(sqlite3.connect(file, isolation_level=None)) as serving:
        serving.execute("PRAGMA journal_mode=WAL")
        serving.execute("UPDATE games_league SET name = 'Only in the log'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{file}{suffix}", tmp_path / f"copy{suffix}")
    assert server.command("restore", tmp_path / "copy").returncode == 0
    assert "Only in the log" in server.command("links").stdout
