"""An archive as a long job, out and in, and exports beside other people's writes."""

import gzip
import io
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections
from django.test import Client
from django.urls import reverse

from games.jobs import archives, runner
from games.models import Event, League, Role, Session
from games.models.jobs import Job, Piece
from games.services.database import short_transactions
from games.services.database.league_writes import league_transaction
from games.services.database.revisions import standings_changed
from games.services.jobs.hidden_leagues import hide_league
from games.services.league.leagues import delete_league
from games.services.league.players import add_players, remove_player
from games.transfer.archive import archive_file
from games.transfer.archive import write as archive_writing
from games.transfer.archive.read import read_archive
from games.transfer.archive.restore import store_archive
from games.views.transfer import archives as views
from tests.helpers import tournaments
from tests.helpers.archives import write_archive
from tests.helpers.table_page import words
from tests.league import play_games
from tests.transfer.test_archive import empty_the_install, eventful_league, tables


@pytest.fixture
def league(db):
    return eventful_league()


@pytest.fixture
def host(league, visitor):
    return visitor(league, Role.HOST)


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(archives, "QUICK_GAMES", 2)
    monkeypatch.setattr(views, "SMALL_BYTES", 0)


@pytest.fixture
def on_disk(transactional_db, tmp_path, monkeypatch):
    """In memory, SQLite has no snapshots."""
    if connection.vendor != "sqlite":
        yield
        return
    in_memory, path = connections["default"], str(tmp_path / "database")
    in_memory.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        in_memory.connection.backup(copy)
    with monkeypatch.context() as patch:
        patch.setitem(in_memory.settings_dict, "NAME", path)
        connections["default"] = connections.create_connection("default")
        yield
        connection.close()
        connections["default"] = in_memory


def upload(client, content):
    return client.post("/import", {"file": SimpleUploadedFile("a", content)}, follow=True)


def elsewhere(work):
    """On another connection, as another request would."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def test_a_small_league_is_plain_json_at_once(league, host):
    assert "Download the archive" in words(host.get(play_games.url("league-exports", league)))
    assert host.get(play_games.url("export-archive", league)).json() == write_archive(league)
    assert not Job.objects.exists()


def test_a_large_leagues_button_runs_a_job_and_offers_the_file(league, host, large):
    assert "Make the archive" in words(host.get(play_games.url("league-exports", league)))
    page = host.post(play_games.url("export-archive", league), follow=True)
    assert "The archive is ready" in words(page)
    file = host.get(reverse("job-file", args=[Job.objects.get().pk]))
    assert f'maple-hall-archive-{league.tonight}.json"' in file["Content-Disposition"]
    assert json.loads(file.getvalue()) == write_archive(league)


def test_the_export_page_leads_back_to_this_devices_archive(league, host, large, visitor):
    address = host.post(play_games.url("export-archive", league))["Location"]
    exports = play_games.url("league-exports", league)
    assert address in host.get(exports).text
    assert address not in visitor(league, Role.HOST).get(exports).text
    remove_player(league.players.first())
    assert address not in host.get(exports).text


def test_a_large_leagues_address_still_answers_with_the_file(league, host, large, monkeypatch):
    expected = write_archive(league)
    monkeypatch.setattr(archive_writing, "MAX_IMPORT_BYTES", 3000)
    file = host.get(play_games.url("export-archive", league))
    assert file["Content-Type"] == "application/gzip"
    assert json.loads(gzip.decompress(file.getvalue())) == expected


def test_no_archive_is_kept_that_names_a_player_removed_while_it_was_made(
    league, host, large, monkeypatch
):
    [leaver], keep_file = add_players(league, ["Wilhelmina"]), archives.keep_file

    def remove_first(job, file):
        remove_player(leaver)
        keep_file(job, file)

    monkeypatch.setattr(archives, "keep_file", remove_first)
    page = host.post(play_games.url("export-archive", league), follow=True)
    assert "A player was removed meanwhile" in words(page)
    assert not Piece.objects.exists()


def test_an_upload_waits_its_turn_once_and_ends_with_that_device_as_host(
    league, large, monkeypatch
):
    before, content, phone = tables(league), archive_file(league)[1], Client()
    empty_the_install()
    with monkeypatch.context() as no_worker:
        no_worker.setattr(runner, "run_jobs", lambda: None)
        first, second = upload(phone, content), upload(phone, content)
    address = Job.objects.get().get_absolute_url()
    assert [page.request["PATH_INFO"] for page in (first, second)] == [address] * 2
    assert "Bringing the league" in words(first)
    runner.run_jobs()
    assert Client().get(address).status_code == 404
    landed = phone.get(address, follow=True)
    assert "Maple Hall is here" in words(landed)
    assert landed.wsgi_request.visit.is_host
    assert tables(League.objects.get()) == before


@pytest.mark.parametrize("finished", [False, True])
def test_a_new_browser_whose_first_answer_was_lost_is_still_the_host(
    league, large, monkeypatch, settings, finished
):
    content, phone, stranger = archive_file(league)[1], Client(), Client()
    empty_the_install()
    for client in (phone, stranger):
        client.get("/import")
    with monkeypatch.context() as no_worker:
        if not finished:
            no_worker.setattr(runner, "run_jobs", lambda: None)
        upload(phone, content)
        del phone.cookies[settings.DEVICE_COOKIE]
        upload(phone, content)
    upload(stranger, content)
    assert phone.get(play_games.url("host", league)).status_code == 200
    assert stranger.get(play_games.url("host", league)).status_code == 404


def test_a_league_that_is_still_being_purged_comes_back_at_once(league):
    content = archive_file(league)[1]
    with league_transaction(league):
        hide_league(league)
    assert "Maple Hall is here" in words(upload(Client(), content))
    assert Session.objects.count() == 6


@pytest.mark.django_db(transaction=True)
def test_it_is_stored_in_batches_that_nobody_sees_until_the_last(league, monkeypatch):
    file, seen = io.BytesIO(archive_file(league)[1]), []
    empty_the_install()
    monkeypatch.setattr(short_transactions, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(short_transactions, "PAUSE_SECONDS", 0)

    def look(done, total):
        seen.append(elsewhere(lambda: (League.objects.count(), Session.objects.count())))

    store_archive(read_archive(file), look)
    assert seen == [(0, games) for games in range(1, 7)]
    assert League.objects.get().sessions.exclude(rematch_of=None).count() == 1


@pytest.mark.parametrize("what", ["archive", "standings", "game", "tournament"])
def test_an_export_is_whole_though_its_league_is_deleted_meanwhile(on_disk, league, host, what):
    """The deletion would fail, if the export held the lock."""
    tournament = tournaments.checked_in(4, league)
    tournaments.play_round(tournament, score={"P01": 0, "P02": 3, "P03": 5, "P04": 9}.get)
    game = league.sessions.exclude(finished=None).first()
    address, table = {
        "archive": (play_games.url("export-archive", league), "games_event"),
        "standings": (play_games.url("export-standings", league), "games_result"),
        "game": (reverse("export-game", args=[game.pk], query={"as": "csv"}), "games_entry"),
        "tournament": (f"{tournament.get_absolute_url()}/results.csv", "games_entrant"),
    }[what]
    expected, deleted = host.get(address), []
    with league_transaction(league):
        standings_changed(league)

    def delete_first(execute, sql, *rest):
        if table in sql and connection.in_atomic_block and not deleted:
            deleted.append(elsewhere(lambda: delete_league(league)))
        return execute(sql, *rest)

    with connection.execute_wrapper(delete_first):
        got = host.get(address)
    assert not Event.objects.exists()
    assert (got.status_code, got.content) == (200, expected.content)


def test_an_export_that_comes_just_after_a_deletion_says_so(league, host, monkeypatch):
    monkeypatch.setattr(views, "is_quick_to_archive", lambda league: not delete_league(league))
    page = host.get(play_games.url("export-archive", league))
    assert "This league has been deleted" in words(page)
    assert page.status_code < 500
