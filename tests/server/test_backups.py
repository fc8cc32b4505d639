import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.helpers.game_records import hand
from tests.helpers.real_server import ROOT, Server
from tests.server.api_game import Game
from tests.server.damage_files import daily_backup, date, eventually, host_page, kept, restart

pytestmark = pytest.mark.server
WON = hand("Asha", Asha=1, Ben=2, Chen=3)


@pytest.fixture(scope="module")
def backed_up(server):
    """A game of one hand, and a backup taken while it is being served."""
    game, file = Game(server), server.folder / "backup.sqlite3"
    game.save(WON)
    assert server.command("backup", file).returncode == 0
    return game, file


def test_a_restore_keeps_what_it_replaces(server, backed_up):
    game, file = backed_up
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    then = game.events()
    game.save(WON)
    assert server.command("restore", file).returncode == 0
    assert game.events() == then
    assert server.command("restore", kept(server, "before-restore")[-1]).returncode == 0
    assert len(game.events()) == len(then) + 1
    assert game.save(WON).status_code == 201


def test_a_backup_moves_to_an_empty_install_or_over_a_damaged_one(server, backed_up, tmp_path):
    game, file = backed_up
    (tmp_path / "scorekeeper.sqlite3").write_bytes(b"damaged" * 1000)
    elsewhere = {"DATABASE_URL": ""}
    assert server.command("restore", file, "--data", tmp_path, **elsewhere).returncode == 0
    assert (
        game.league["links"]["host"]
        in server.command("links", "--data", tmp_path, **elsewhere).stdout
    )
    assert next(tmp_path.glob("backups/damaged-*")).read_bytes().startswith(b"damaged")


@pytest.mark.parametrize("fault", ["empty", "truncated", "later", "missing"])
def test_a_bad_backup_is_refused_in_one_line(server, backed_up, tmp_path, fault):
    (game, good), file = backed_up, tmp_path / "bad"
    whole = good.read_bytes()
    if fault != "missing":
        file.write_bytes({"empty": b"", "truncated": whole[: len(whole) // 2]}.get(fault, whole))
    if fault == "later":
        with closing(sqlite3.connect(file)) as later, later:
            later.execute(
                "INSERT INTO django_migrations VALUES (99, 'games', '9999_x', '2030-01-01')"
            )
    before, refused = game.events(), server.command("restore", file)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert str(file) in refused.stderr
    assert game.events() == before


def test_a_daily_backup_is_taken_while_serving_and_the_last_few_are_kept(tmp_path):
    with Server(tmp_path) as server:
        Game(server)
        server.kill()
        (tmp_path / "data/backups").mkdir(exist_ok=True)
        for day in range(1, 10):
            old = tmp_path / f"data/backups/daily-2020010{day}.sqlite3"
            subprocess.run(["touch", "-t", f"2020010{day}0000", old], check=True)
        server.start()
        for _ in range(600):
            if len(kept(server, "daily")) == 7:
                break
            time.sleep(0.05)
        assert len(kept(server, "daily")) == 7
        assert server.command("restore", kept(server, "daily")[-1]).returncode == 0


def test_backups_dated_in_the_future_stop_no_others_and_go_first(tmp_path):
    with Server(tmp_path) as server:
        Game(server)
        (folder := tmp_path / "data/backups").mkdir(exist_ok=True)
        for year in (2020, *range(2091, 2098)):
            (old := folder / f"daily-{year}0101.sqlite3").touch()
            date(old, days_ago=3 if year == 2020 else -9000)
        (folder / ".unfinished-k3_x9abc").touch()
        new = daily_backup(server)
        eventually(lambda: len(kept(server, "daily")) == 7)
        assert kept(server, "daily")[:2] == [folder / "daily-20200101.sqlite3", new]
        assert "A backup is overdue" in server.log
        assert not (folder / ".unfinished-k3_x9abc").exists()


def test_a_daily_backup_that_fails_is_said_until_one_is_taken(tmp_path):
    with Server(tmp_path) as server:
        game = Game(server)
        (in_the_way := tmp_path / "data/backups").touch()
        restart(server)
        eventually(lambda: "The daily backup failed" in server.log)
        assert "The daily backup failed" in host_page(game)
        in_the_way.unlink()
        daily_backup(server)
        eventually(lambda: "The daily backup failed" not in host_page(game))


def test_a_backup_is_taken_before_a_migration(server, backed_up, tmp_path):
    """The next version is played by a copy of the migrations with one more."""
    (tmp_path / "later").mkdir()
    released = sorted((ROOT / "games/migrations").glob("*.py"))
    for path in released:
        (tmp_path / "later" / path.name).write_bytes(path.read_bytes())
    last = max(path.stem for path in released if path.stem[0].isdigit())
    (tmp_path / "later/9999_next.py").write_text(
        "from django.db import migrations\n"
        f"class Migration(migrations.Migration): dependencies = [('games', '{last}')]\n"
    )
    (tmp_path / "upgraded.py").write_text(
        "from scorekeeper.settings import *\nMIGRATION_MODULES = {'games': 'later'}\n"
    )
    migrate = [
        sys.executable,
        "manage.py",
        "migrate",
        "--settings=upgraded",
        f"--pythonpath={tmp_path}",
    ]
    subprocess.run(migrate, env=server.environment, cwd=ROOT, check=True, capture_output=True)
    assert "later Scorekeeper" in server.command("links").stderr
    subprocess.run(
        [*migrate, "games", last], env=server.environment, cwd=ROOT, check=True, capture_output=True
    )
    assert server.command("restore", kept(server, "before-upgrade")[0]).returncode == 0
    assert backed_up[0].events()
