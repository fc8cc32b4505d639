"""What the first release stored opens, whole. The files in release-1 are never edited.

They hold one league: every kind of event, a correction and an undo, a season, named rules, a
tournament under way, and a digital game in the middle of its second hand.
"""

import gzip
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from games.engine import read_json, read_record, replay
from tests.running import Server

RELEASE = Path(__file__).with_name("release-1")
EXPECTED = json.loads((RELEASE / "expected.json").read_text("utf-8"))
SECRET = {"SCOREKEEPER_SECRET_KEY": EXPECTED["secret_key"]}


def unpack(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.decompress((RELEASE / f"{name}.gz").read_bytes()))
    return path


def within(then, now):
    """`now` cut down to the keys that `then` had, since a later release may add some."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: within(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [within(*pair) for pair in zip(then, now, strict=True)]
    return now


def check_league(server, key):
    for path, then in EXPECTED["api"].items():
        assert within(then, server.api("GET", path, key).json()) == then, path
    for path, phrases in EXPECTED["pages"].items():
        page = server.http.get(path).raise_for_status().text
        assert [phrase for phrase in phrases if phrase not in page] == [], path


def check_whole_install(server):
    """The old links and the old phone's cookie still work, and its cards are the same."""
    server.http.cookies.update(EXPECTED["cookies"])
    check_league(server, EXPECTED["host_key"])
    table = server.http.get(EXPECTED["digital"]["path"]).text
    assert [card for card in EXPECTED["digital"]["cards"] if card not in table] == []


def test_the_database_opens(tmp_path):
    unpack("database.sqlite3", tmp_path / "data/scorekeeper.sqlite3")
    with Server(tmp_path, DATABASE_URL="", **SECRET) as server:
        check_whole_install(server)


def test_the_backup_restores(tmp_path):
    with Server(tmp_path, **SECRET) as server:
        restored = server.command("restore", unpack("backup.sqlite3", tmp_path / "backup"))
        assert restored.returncode == 0, restored.stderr
        check_whole_install(server)


def test_the_archive_imports(server):
    imported = server.command("import", RELEASE / "archive.json")
    key = imported.stdout.partition("/join/")[2].split()[0]
    server.http.get(f"/join/{key}")
    check_league(server, key)


def test_the_game_record_scores_the_same():
    sheet = replay(read_record(read_json((RELEASE / "record.json").read_bytes()))).as_json()
    assert within(EXPECTED["record"], sheet) == EXPECTED["record"]


@pytest.mark.django_db
def test_the_models_have_no_change_without_a_migration(capsys):
    call_command("makemigrations", check=True)
    assert "No changes detected" in capsys.readouterr().out
