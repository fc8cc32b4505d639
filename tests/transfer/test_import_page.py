import gzip
import json
import re
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games.engine import TooLarge
from games.engine.league.game_history import night_of
from games.models import League, Role
from games.models.transfer import Upload
from games.queries.league.results import load_league_results
from games.services.database.league_writes import HOST
from games.services.game.apply_corrections import correct_event
from games.services.transfer import store_import, uploads
from games.transfer.archive import archive_file
from tests.helpers.factories import LeagueFactory, PlayerFactory, SessionFactory
from tests.helpers.game_records import hand, points, record
from tests.transfer.import_page import Host, digest
from tests.transfer.make_workbooks import SAMPLES
from tests.transfer.test_archive import empty_the_install

pytestmark = pytest.mark.django_db
MANY = (SAMPLES / "many-games.csv").read_text(encoding="utf-8")
TWINS = "Date,Game,Hand,Asha,Ben\n2026-03-14,1,1,0,5\n2026-03-14,2,1,0,5\n"


def test_the_preview_saves_nothing_and_is_the_table_that_follows(host):
    SessionFactory(league=host.league, events=[points(Asha=3, Ben=9), {"type": "end"}])
    page = host.hand_in(MANY.upper().encode())
    assert (host.league.sessions.count(), host.league.players.count()) == (1, 3)
    previewed = [row for row, *_ in page.context["form"].preview.table]
    assert "Imported 2 games" in host.answer(previewed=digest(page)).text
    assert previewed == [standing.row for standing in load_league_results(host.league).table()]
    nights = [played.night for played in load_league_results(host.league).history]
    assert nights[:2] == [date(2026, 3, 14), date(2026, 3, 15)]
    assert not Upload.objects.exists()


def test_a_file_imported_twice_adds_nothing_even_after_a_correction(host):
    host.bring_in(MANY)
    game = host.league.sessions.earliest("started")
    correct_event(game, game.log.hands[0].id, points(Asha=1, Ben=2), HOST)
    page = host.hand_in(MANY.replace(",", ";").replace("2026-03-14", "14 Mar 2026"))
    assert "nothing to add" in page.text
    assert 'name="previewed"' not in page.text


def test_two_real_games_that_look_alike_both_stay_and_a_longer_file_adds_the_rest(host):
    host.bring_in(TWINS)
    assert len(host.totals()) == 2
    assert "Imported 1 game." in host.bring_in(TWINS + "2026-03-14,3,1,0,5").text
    assert len(host.totals()) == 3


def test_two_hosts_importing_one_file_store_it_once(host):
    first, first_page = digest(host.hand_in(MANY)), host.review
    host.bring_in(MANY)
    host.review = first_page
    assert "already has all" in host.answer(previewed=first).text
    assert len(host.totals()) == 2


def test_an_open_question_holds_the_import_until_it_is_answered(host):
    content = (SAMPLES / "running-totals.csv").read_bytes()
    page = host.hand_in(content)
    assert "No column ever falls" in page.text
    assert 'name="previewed"' not in page.text
    host.bring_in(content, scores="running", night="2026-02-01", rules="temperature")
    [game] = host.league.sessions.all()
    assert game.sheet().totals == {"Asha": 57, "Ben": 29, "Zoë": 62}
    assert (game.preset, night_of(game.started, host.league.zone)) == (
        "temperature",
        date(2026, 2, 1),
    )


def test_columns_can_be_mapped(host):
    answers = {"column:wer": "names", "column:wie%20viel": "points"}
    host.bring_in("Hand,Wer,Wie viel\n1,Asha,0\n1,Ben,5", **answers)
    assert host.totals() == [{"Asha": 0, "Ben": 5}]


def test_a_near_miss_is_asked_about_and_any_name_can_be_matched(host):
    for name in ("Asha", "Benjamin"):
        PlayerFactory(league=host.league, name=name)
    assert "Who is" not in host.hand_in("Hand,Ashaa,Asha\n1,0,5").text
    sheet = "Hand,Ashaa,BJ\n1,0,5"
    page = host.hand_in(sheet)
    assert "Who is Ashaa?" in page.text
    assert 'name="previewed"' not in page.text
    assert "cannot both be Asha" in host.answer(**{"name:ashaa": "asha", "name:bj": "asha"}).text
    host.bring_in(sheet, **{"name:ashaa": "asha", "name:bj": "benjamin"})
    assert host.totals() == [{"Asha": 0, "Benjamin": 5}]


def test_nothing_is_imported_that_was_not_previewed(host):
    previewed = digest(host.hand_in(MANY))
    page = host.answer(previewed=previewed, rules="golf")
    assert (page.status_code, host.totals()) == (422, [])
    assert "changed the preview" in page.text


def test_a_bad_cell_is_named_and_what_was_pasted_is_kept(host):
    page = host.hand_in((SAMPLES / "bad-cell.csv").read_text(encoding="utf-8"))
    assert "Row 3, column Asha: 5O is not a number." in page.text
    again = re.search(r'href="([^"]+\?again=\w+)"', page.text)[1]
    assert "2,5O,0,8" in host.client.get(again).text


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "Choose a file"), (b"", "is empty"), ("just <b>words</b>", "No scores were found")],
)
def test_a_file_with_no_scores_is_refused_beside_its_field(host, content, message):
    page = host.hand_in(content)
    assert page.status_code == 422
    assert message in page.text
    assert "<b>words" not in page.text


def test_headings_and_names_stay_text(host):
    page = host.hand_in('Hand,<b>x</b>,"""><i>",<u> table\n1,0,5,<s>\n2,4,1,3')
    assert not re.search("<b>x|<i>|<u>|<s>", page.text)
    page = host.answer(**{"column:%3Cu%3E%20table": "ignore"})
    assert "&lt;b&gt;x" in page.text
    assert not re.search("<b>x|<i>|<u>|<s>", page.text)


def test_a_failure_halfway_leaves_nothing(host, monkeypatch):
    def fails_at_the_end(league, names):
        assert league.sessions.count() == 2
        raise TooLarge("A league has room for no more.")

    monkeypatch.setattr(store_import, "_seats_of", fails_at_the_end)
    assert "room for no more" in host.bring_in(MANY).text
    league = host.league
    assert (league.sessions.count(), league.players.count(), league.imports.count()) == (0, 0, 0)
    assert League.with_hidden.count() == 1


def test_undo_takes_out_the_games_and_the_players_that_only_they_brought(host):
    PlayerFactory(league=host.league, name="Ben")
    page = host.bring_in(MANY)
    SessionFactory(league=host.league, players=["Dev", "Eli"])
    undo = re.search(r'action="([^"]+/undo)"', page.text)[1]
    assert "2 games taken out" in host.client.post(undo, follow=True).text
    assert sorted(map(str, host.league.players.all())) == ["Ben", "Dev", "Eli"]
    assert load_league_results(host.league).table() == []
    assert host.client.post(undo).status_code == 404
    assert "Imported 2 games" in host.bring_in(MANY).text


def test_another_leagues_upload_and_import_are_out_of_reach(host, visitor):
    host.bring_in(MANY)
    host.hand_in(TWINS)
    other = LeagueFactory()
    stranger = visitor(other, Role.HOST)
    assert stranger.get(host.review.replace(host.league.pk, other.pk)).status_code == 302
    undo = f"/leagues/{other.pk}/imports/{host.league.imports.get().pk}/undo"
    assert stranger.post(undo).status_code == 404
    assert len(host.totals()) == 2


def test_a_game_record_is_imported_with_its_own_rules(host):
    game = record(events=[hand("Asha", Asha=9, Ben=3, Chen=12)], started="2026-03-14T00:00:00")
    host.bring_in(json.dumps(game).encode())
    assert host.totals() == [{"Asha": 50, "Ben": 0, "Chen": 12}]
    assert host.league.sessions.get().started.isoformat() == "2026-03-14T04:00:00+00:00"
    assert "nothing to add" in host.hand_in(json.dumps(game).encode()).text


def test_waiting_files_do_not_pile_up(host):
    for _ in range(uploads.UPLOADS_KEPT + 2):
        host.hand_in(MANY)
    assert Upload.objects.count() == uploads.UPLOADS_KEPT
    Upload.objects.update(created=timezone.now() - timedelta(days=2))
    host.hand_in(MANY)
    assert Upload.objects.count() == 1


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_archive_comes_into_an_empty_install_from_its_page(host, settings, pack):
    host.bring_in(MANY)
    table, content = load_league_results(host.league).table(), pack(archive_file(host.league)[1])
    assert "whole league" in host.hand_in(content).text
    empty_the_install()
    settings.PASSPHRASE, browser = "open sesame", Client()

    def bring(passphrase, content=content):
        given = {"file": SimpleUploadedFile("a", content), "passphrase": passphrase}
        return browser.post("/import", given, follow=True)

    assert "needs its passphrase" in bring("wrong").text
    assert "not a league&#x27;s archive" in bring("open sesame", MANY.encode()).text
    assert "is here" in bring("open sesame").text
    league = League.objects.get()
    assert load_league_results(league).table() == table
    assert "nothing to add" in Host(league, browser).hand_in(MANY).text
