"""An archive comes in whole or not at all, through `kill -9` of the command or the server."""

import json
import re
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from tests.helpers.game_records import points, record
from tests.helpers.real_server import ROOT, Server

pytestmark = pytest.mark.server
GAMES, WHEN = 600, "2026-03-14T21:00:00Z"
NAMES = ["Asha", "Ben", "Chen"]
ID = "maple"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def archive(tmp_path):
    events = [points(Asha=0, Ben=1, Chen=2)] * 9 + [{"type": "end"}]
    game = {
        "record": record(NAMES, events, started=WHEN),
        "seats": NAMES,
        "history": [{"position": n + 1, "created": WHEN} for n in range(len(events))],
        "changed": WHEN,
    }
    league = {
        "scorekeeper_archive": 1,
        "league": {"id": ID, "name": "Maple Hall", "timezone": "UTC", "created": WHEN},
        "players": [{"name": name} for name in NAMES],
        "games": [game | {"id": f"g{n}"} for n in range(GAMES)],
    }
    # Padded, so that its upload leads to the progress page.
    (path := tmp_path / "archive.json").write_text(json.dumps(league) + " " * 2**20)
    return path


def stored(server):
    """How many leagues are shown, and how many games there are, hidden or not."""
    if server.database:
        import psycopg

        database = psycopg.connect(server.environment["DATABASE_URL"])
    else:
        database = sqlite3.connect(next((server.folder / "data").glob("*.sqlite3")), timeout=30)
    shown, games = "games_league WHERE NOT hidden", "games_session"
    with closing(database):
        counts = f"SELECT (SELECT count(*) FROM {shown}), (SELECT count(*) FROM {games})"
        return database.execute(counts).fetchone()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def test_a_killed_command_shows_nothing_and_can_be_run_again_at_once(server, archive):
    line = [*server.program, "import", archive]
    with subprocess.Popen(line, env=server.environment, cwd=ROOT) as importing:
        wait_until(lambda: stored(server)[1])
        importing.kill()
    shown, games = stored(server)
    assert (shown, 0 < games < GAMES) == (0, True)
    assert "No game has the id" in server.command("export", "--game", "g0").stderr
    again = subprocess.run(
        [*server.program, "import", "-"],
        input=archive.read_bytes(),
        env=server.environment,
        cwd=ROOT,
        capture_output=True,
    )
    assert f"Imported Maple Hall, with {GAMES} games.".encode() in again.stdout
    assert stored(server) == (1, GAMES)


def test_a_killed_server_shows_nothing_and_takes_the_archive_again(server, archive):
    def upload():
        form = dict(re.findall(r'name="(\w+)" value="(\w+)"', phone.get("/import").text))
        sent = phone.post("/import", data=form, files={"file": archive.read_bytes()})
        return sent.headers["location"]

    with server.client(timeout=60) as phone:
        job = upload()
        wait_until(lambda: stored(server)[1])
        server.kill()
        shown, games = stored(server)
        assert (shown, 0 < games < GAMES) == (0, True)
        server.start()
        second = upload()
        wait_until(lambda: "<progress" not in phone.get(second).text)
        assert stored(server) == (1, GAMES)
        assert "The server stopped before this was finished" in phone.get(job).text
        assert phone.get(f"/leagues/{ID}/host").status_code == 200
        # Too large for its request to make, so that waits for the worker.
        assert len(phone.get(f"/leagues/{ID}/export/archive").json()["games"]) == GAMES
