"""`kill -9` of the real server and of the real command, in the middle of a long job."""

import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from tests.helpers.plain_browser import Visitor, undo_address
from tests.helpers.real_server import ROOT
from tests.transfer.make_workbooks import term_csv

pytestmark = pytest.mark.server
GAMES = 300
TERM = term_csv(GAMES, hands=25, players=5)
HIDDEN_GAMES = "games_session JOIN games_league ON league_id = games_league.id WHERE hidden"


def count(server, rows):
    if server.database:
        import psycopg

        connection = psycopg.connect(server.environment["DATABASE_URL"])
    else:
        connection = sqlite3.connect(server.folder / "data" / "scorekeeper.sqlite3")
    with closing(connection):
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def games_of(server, league):
    return count(server, f"games_session WHERE league_id = '{league['id']}'")


def assert_cleared_up(server):
    wait_until(lambda: not count(server, "games_league WHERE hidden"))
    assert count(server, "games_event") == 26 * count(server, "games_session")


def test_an_import_is_nothing_until_it_is_everything_and_so_is_its_undoing(server):
    league = server.league()
    host = Visitor(server, league["keys"]["host"])
    page = host.begin_import(league["id"], TERM)
    wait_until(lambda: count(server, HIDDEN_GAMES))
    server.kill()
    assert 0 < count(server, HIDDEN_GAMES) < GAMES
    server.start()
    assert "The server stopped before this was finished" in host.follow(host.get(page.url)).text
    assert_cleared_up(server)
    assert count(server, "games_session") == count(server, "games_player") == 0

    page = host.follow(host.begin_import(league["id"], TERM))
    assert games_of(server, league) == GAMES
    # Not followed: the next page may be the one after the job's own.
    host.http.follow_redirects = False
    job = host.post(undo_address(page)).headers["Location"]
    wait_until(lambda: count(server, HIDDEN_GAMES))
    server.kill()
    assert count(server, HIDDEN_GAMES)
    server.start()
    host.http.follow_redirects = True
    assert f"{GAMES} games taken out" in host.get(job).text
    assert_cleared_up(server)
    assert count(server, "games_session") == count(server, "games_player") == 0


def test_a_killed_command_founds_nothing_and_a_deleted_league_goes_after_a_restart(
    server, tmp_path
):
    (sheet := tmp_path / "term.csv").write_bytes(TERM)
    line = [*server.program, "import", sheet, "--new-league", "Oak Hall"]
    with subprocess.Popen(line, env=server.environment, cwd=ROOT) as command:
        wait_until(lambda: count(server, HIDDEN_GAMES))
        command.kill()
    assert 0 < count(server, HIDDEN_GAMES) == count(server, "games_session")
    assert "Oak Hall" not in server.command("links").stdout

    said = server.command(*line[len(server.program) :]).stdout
    assert count(server, "games_session") == GAMES
    id, key = said.split("--league ")[1].split()[0], said.split("/join/")[1].strip()
    host = Visitor(server, key)
    assert "has been deleted" in host.post(f"/leagues/{id}/delete", name="Oak Hall").text
    wait_until(lambda: count(server, "games_entry") < GAMES * 125)
    server.kill()
    assert count(server, HIDDEN_GAMES)
    server.start()
    assert host.http.get(f"/leagues/{id}").status_code == 404
    assert_cleared_up(server)
    assert count(server, "games_session") == 0


def test_the_worker_ends_with_the_server_and_another_finds_its_job(server):
    league = server.league()
    host = Visitor(server, league["keys"]["host"])
    page = host.begin_import(league["id"], TERM)
    wait_until(lambda: count(server, HIDDEN_GAMES))
    server.process.kill()
    server.process.wait()
    server.start()
    assert "The server stopped before this was finished" in host.follow(host.get(page.url)).text
    assert games_of(server, league) == 0
