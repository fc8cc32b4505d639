"""Files too long for one request or one transaction, and what may happen while they come in."""

import re

import pytest
from django.test import Client

from games.engine import limits
from games.models import Event, League, Player, Role, Session
from games.models.jobs import Job
from games.queries.league.results import load_league_results
from games.services.database import short_transactions
from games.services.database.league_writes import HOST, league_transaction
from games.services.game.apply_corrections import correct_event
from games.services.game.sessions import start_session
from games.services.jobs import queue
from games.services.jobs.hidden_leagues import hide_league
from games.services.league.players import add_players, merge_players, remove_player, rename_player
from games.services.transfer import store_import, undo_import
from games.transfer import read_file
from games.views.transfer import imports
from tests.helpers.archives import write_archive
from tests.helpers.factories import LeagueFactory, PlayerFactory
from tests.helpers.game_records import points
from tests.helpers.table_page import words
from tests.transfer.import_page import Host, digest
from tests.transfer.make_workbooks import term_csv

pytestmark = pytest.mark.django_db
TERM = term_csv(4, hands=3, players=6)
CHANGED = "have changed meanwhile"


@pytest.fixture(autouse=True)
def everything_is_long(monkeypatch):
    monkeypatch.setattr(read_file, "_QUICK_BYTES", 0)
    monkeypatch.setattr(store_import, "_SHORT_CELLS", 0)
    monkeypatch.setattr(undo_import, "_SHORT_EVENTS", 0)
    monkeypatch.setattr(short_transactions, "ROWS_AT_ONCE", 100)


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(action)` has it done once, after the first batch of the next import."""
    actions, store = [], store_import.store_games

    def store_and_act(games):
        store(games)
        if actions:
            actions.pop()()

    monkeypatch.setattr(store_import, "store_games", store_and_act)
    return actions.append


def with_a_typo(sheet):
    return re.sub(rb"(?m)^([-\d]+,\d+,1,+)(\d+)", rb"\g<1>1\2", sheet)


def test_it_is_previewed_imported_and_undone_by_jobs(host):
    before = write_archive(host.league)
    assert "Import 4 games" in words(host.hand_in(TERM))
    landed = host.answer(previewed=digest(host.client.get(host.review)))
    assert "Imported 4 games." in words(landed)
    undone = host.client.post(re.search(r'action="([^"]+/undo)"', landed.text)[1], follow=True)
    assert "4 games taken out" in words(undone)
    kinds = Job.objects.filter(state="done").order_by("created").values_list("kind", flat=True)
    assert list(kinds) == ["preview", "import", "undo_import"]
    assert write_archive(host.league) == before
    assert (League.with_hidden.count(), Event.objects.count(), Player.objects.count()) == (1, 0, 0)


def test_its_games_are_as_if_each_had_been_entered(host):
    host.bring_in(TERM)
    other = LeagueFactory(timezone=host.league.timezone)
    for game in host.league.sessions.order_by("started"):
        twin = start_session(other, game.record(), HOST)
        assert (twin.finished, twin.revision) == (game.finished, game.revision)
    assert load_league_results(other).table() == load_league_results(host.league).table() != []
    colours = [set(it.players.values_list("name", "colour")) for it in (other, host.league)]
    assert colours[0] == colours[1]


def test_nothing_shows_until_the_last_commit(host, meanwhile):
    known, seen = PlayerFactory(league=host.league, name="Player 1"), []
    before = write_archive(host.league)
    meanwhile(lambda: seen.extend([Session.objects.count(), write_archive(host.league)]))
    host.bring_in(TERM)
    assert seen == [2, before]
    assert known.seats.exists()


def test_a_new_answer_is_previewed_again_and_an_unseen_one_is_not_stored(host):
    shown = digest(host.hand_in(TERM))
    page = host.answer(rules="temperature", previewed=shown)
    assert "changed the preview" in page.text
    assert 'value="temperature" selected' in page.text
    assert not Session.objects.exists()
    scripted = host.client.post(host.review, {"rules": "points"}, headers={"HX-Request": "true"})
    assert scripted["HX-Redirect"] == host.review


def test_a_preview_in_a_large_league_is_a_job_however_short_the_file(host, monkeypatch):
    host.bring_in(TERM)
    monkeypatch.setattr(read_file, "_QUICK_BYTES", 10_000)
    monkeypatch.setattr(imports, "QUICK_GAMES", 3)
    Job.objects.all().delete()
    assert "Import 1 game" in words(host.hand_in("Date,Hand,Zed,Yan\n2026-03-14,1,1,2"))
    assert Job.objects.get().kind == "preview"


def test_a_second_tap_and_a_second_host_add_nothing(host, visitor):
    other = Host(host.league, visitor(host.league, Role.HOST))
    ours, theirs = digest(host.hand_in(TERM)), digest(other.hand_in(TERM))
    host.answer(previewed=ours)
    assert "no longer waiting" in words(host.answer(previewed=ours))
    assert "already has all" in words(other.answer(previewed=theirs))
    assert Session.objects.count() == 4


@pytest.mark.parametrize(
    "change",
    [
        lambda one, other: rename_player(one, "Asha"),
        lambda one, other: merge_players(one, other),
        lambda one, other: remove_player(one),
    ],
    ids=["renamed", "merged", "removed"],
)
def test_it_stores_nothing_if_a_player_changes_meanwhile(host, meanwhile, change):
    players = add_players(host.league, [f"Player {n}" for n in range(1, 7)] + ["Zed"])
    meanwhile(lambda: change(players[0], players[-1]))
    assert CHANGED in words(host.bring_in(TERM))
    assert (League.with_hidden.count(), Session.objects.count()) == (1, 0)
    assert not Player.objects.filter(name="Player 1").exists()


def test_a_player_added_meanwhile_is_the_same_person_and_stays_after_an_undo(host, meanwhile):
    meanwhile(lambda: add_players(host.league, ["PLAYER 1"]))
    host.bring_in(TERM)
    assert host.league.players.get(folded="player 1").seats.exists()
    undo_import.undo_import(host.league, host.league.imports.get().pk)
    assert [player.name for player in Player.objects.all()] == ["PLAYER 1"]


def test_a_league_deleted_meanwhile_leaves_nothing(host, meanwhile):
    shown = digest(host.hand_in(TERM))

    def hide():
        with league_transaction(host.league):
            hide_league(host.league)

    meanwhile(hide)
    assert host.answer(previewed=shown).status_code == 404
    assert League.with_hidden.count() == Session.objects.count() == 0


def test_corrections_and_new_games_are_one_all_or_nothing(host, meanwhile):
    host.bring_in(b"\n".join(TERM.splitlines()[:-3]))
    game, before = host.league.sessions.earliest("started"), host.totals()
    answers = {f"game:{id}": "correct" for id in Session.objects.values_list("pk", flat=True)}
    hand = game.log.hands[-1]
    meanwhile(lambda: correct_event(game, hand.id, points(**hand.event.points), HOST))
    assert CHANGED in words(host.bring_in(with_a_typo(TERM), **answers))
    assert host.totals() == before

    landed = host.bring_in(with_a_typo(TERM), **answers)
    assert "Imported 1 game. Updated 3 games." in words(landed)
    assert all(old != new for old, new in zip(before, host.totals(), strict=False))
    undo_import.undo_import(host.league, host.league.imports.latest("pk").pk)
    assert host.totals() == before


def test_too_many_games_or_corrections_are_refused_by_name(host, monkeypatch):
    host.bring_in(TERM)
    monkeypatch.setattr(limits, "MAX_CORRECTED_GAMES", 3)
    host.hand_in(with_a_typo(TERM))
    answers = {f"game:{id}": "correct" for id in Session.objects.values_list("pk", flat=True)}
    page = host.answer(**answers)
    assert "can update at most 3 of" in words(page)
    assert 'name="previewed"' not in page.text
    monkeypatch.setattr(limits, "MAX_CORRECTED_GAMES", 4)
    monkeypatch.setattr(limits, "MAX_CORRECTED_EVENTS", 3)
    assert "and 3 hands in them" in words(host.answer(**answers))
    monkeypatch.setattr(read_file, "MAX_IMPORT_GAMES", 3)
    assert "at most 3 games" in words(host.hand_in(TERM))


def test_removing_a_player_leaves_no_job_that_could_name_them(host):
    host.bring_in(TERM)
    remove_player(host.league.players.first())
    queue.clear_jobs()
    assert not Job.objects.exists()


def test_the_first_releases_progress_address_still_answers(host, meanwhile):
    seen = []

    def look():
        queue.note_progress(Job.objects.get(state="running"), 1, 4)
        seen.extend(it.get("/import/progress?key=k").json() for it in (host.client, Client()))

    meanwhile(look)
    host.bring_in(TERM)
    assert seen == [{"done": 1, "total": 4}, {"done": 0, "total": 0}]
