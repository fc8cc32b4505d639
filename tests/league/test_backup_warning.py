"""What the Host page says of backups."""

import sqlite3
from datetime import timedelta

import pytest
from django.db import DatabaseError
from django.utils import timezone

from games.models import League
from games.services.backups import health
from tests.helpers.table_page import words
from tests.server.damage_files import date


@pytest.fixture
def said(league, host, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "backups").mkdir()
    return lambda: words(host.get(f"/leagues/{league.pk}/host"))


def test_a_missing_backup_is_said_once_there_should_be_one(said):
    assert "There is no backup" not in said()
    League.objects.update(created=timezone.now() - timedelta(days=3))
    assert "There is no backup" in said()
    assert "scorekeeper backup" in said()


@pytest.mark.parametrize(("days_ago", "overdue"), [(1, False), (3, True)])
def test_an_overdue_backup_is_said_whatever_is_dated_ahead(said, tmp_path, days_ago, overdue):
    for name, age in (("daily-1", days_ago), ("daily-2", -400)):
        (file := tmp_path / f"backups/{name}.sqlite3").touch()
        date(file, age)
    assert ("A backup is overdue" in said()) == overdue


def test_damage_that_a_request_meets_has_the_database_checked(said, monkeypatch, tmp_path):
    def damaged(league):
        cause = sqlite3.DatabaseError("database disk image is malformed")
        cause.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise DatabaseError from cause

    monkeypatch.setattr(health, "database_file", lambda: tmp_path / "lost.sqlite3")
    health.check_if_suspected()
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr("games.views.league.host._corrections", damaged)
        said()
    with pytest.raises(health.Damaged, match="No good backup"):
        health.check_if_suspected()
    assert "There is no good one on the server" in said()
