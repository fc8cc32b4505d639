"""Each error names its own cause."""

import sqlite3

import pytest
from django.db import connection
from django.test import Client

from games.models import Device, League, Link, Role, Session
from games.services.access import links
from games.services.database.batched_delete import purge
from games.services.database.league_writes import atomically
from games.services.league.leagues import delete_league
from scorekeeper.cli import main
from scorekeeper.command_error import CommandError
from scorekeeper.commands.common.django_setup import plain_failures
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.table_page import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def asking(visitor, monkeypatch):
    """`asking(meanwhile)` reads a game by its page and by the API, with that done on the way."""

    def ask(meanwhile):
        for address in ("/games/{}/export?as=json", "/api/v1/sessions/{}"):
            session = SessionFactory()
            client = visitor(session.league, Role.HOST)
            client.raise_request_exception = False
            key = {"Authorization": f"Bearer {session.league.links.first().key}"}
            with monkeypatch.context() as patch:
                patch.setattr(Session, "record", meanwhile)
                reply = client.get(address.format(session.pk), headers=key)
            yield reply

    return ask


def failing(sqlite_code, sqlstate):
    def fail(session):
        if connection.vendor == "sqlite":
            error = sqlite3.OperationalError("failed")
            error.sqlite_errorcode = sqlite_code
        else:
            error = connection.Database.errors.lookup(sqlstate)("failed")
        with connection.wrap_database_errors:
            raise error

    return fail


@pytest.mark.parametrize(
    ("codes", "cause"),
    [
        ((sqlite3.SQLITE_FULL, "53100"), "disk is full."),
        ((sqlite3.SQLITE_BUSY, "55P03"), "is busy"),
        ((sqlite3.SQLITE_CORRUPT, "XX001"), "is damaged"),
        ((sqlite3.SQLITE_CANTOPEN, "57P01"), "has lost its database"),
    ],
)
def test_the_databases_failures_are_told_apart(asking, codes, cause):
    for reply in asking(failing(*codes)):
        assert (reply.status_code, reply["Retry-After"]) == (503, "3")
        assert cause in words(reply)
        assert ("disk" in words(reply)) == ("disk" in cause)


def test_a_bad_query_is_our_fault_and_is_logged_with_its_traceback(asking, caplog):
    for reply in asking(failing(sqlite3.SQLITE_ERROR, "42703")):
        assert reply.status_code == 500
        assert "The fault is ours" in words(reply)
    assert caplog.text.count("in fail\n") >= 2


def test_a_command_names_the_cause_in_one_line(monkeypatch, capsys):
    LeagueFactory()
    monkeypatch.setattr("scorekeeper.commands.links.open_install", lambda arguments: None)
    monkeypatch.setattr(Link, "get_absolute_url", failing(sqlite3.SQLITE_FULL, "53100"))
    assert main(["links"]) == 1
    assert capsys.readouterr().err == "scorekeeper: The server's disk is full. (failed)\n"
    with pytest.raises(CommandError, match="may be our fault"), plain_failures("Cannot export"):
        failing(sqlite3.SQLITE_ERROR, "42703")(None)


def test_every_build_of_sqlite_has_the_stock_limit_on_variables():
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        assert connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) == 32_766
    assert not League.objects.filter(pk__in=[str(n) for n in range(32_000)]).exists()


@pytest.mark.parametrize("purged", [False, True])
def test_a_read_racing_a_leagues_deletion_says_so(asking, purged):
    def delete(session):
        league = session.league_id
        delete_league(session.league)
        if purged:
            purge(League, [league])
        League.objects.get(pk=league)

    for reply in asking(delete):
        assert reply.status_code == 404
        assert "This league has been deleted." in words(reply)
        assert "Back to" not in words(reply)


def test_a_read_racing_the_undoing_of_an_import_says_so(asking):
    def delete(session):
        with atomically():
            Session.objects.filter(pk=session.pk).delete()
        session.refresh_from_db()

    for reply in asking(delete):
        assert reply.status_code == 404
        assert "This game is no longer in this league." in words(reply)


def test_a_link_that_is_replaced_as_it_is_opened_says_so(client, monkeypatch):
    def find_and_lose(*asked):
        link = links.find_link(*asked)
        links.replace_link(Link.objects.get(pk=link.pk))
        return link

    monkeypatch.setattr("games.views.access.invitations.find_link", find_and_lose)
    page = client.get(LeagueFactory().links.first().get_absolute_url())
    assert page.status_code == 404
    assert "The host has just replaced that link." in words(page)
    assert not Device.objects.exists()


def test_a_paste_that_is_too_long_names_the_limit_and_the_way_round(visitor, caplog):
    league = LeagueFactory()
    host = visitor(league, Role.HOST)
    page = host.post(f"/leagues/{league.pk}/import", {"pasted": "1,2,3,4,5\n" * 230_000})
    assert page.status_code == 413
    assert "pasted can be at most 2 MB. Save a longer score sheet as a file" in words(page)
    assert "SCOREKEEPER_URL" not in page.text
    assert "Traceback" not in caplog.text


def test_only_an_unknown_address_blames_the_setting():
    assert "SCOREKEEPER_URL" in Client().get("/", headers={"Host": "elsewhere.test"}).text
    broken = Client().post("/join", b"x", content_type="multipart/form-data; boundary=")
    assert broken.status_code == 400
    assert "SCOREKEEPER_URL" not in broken.text
