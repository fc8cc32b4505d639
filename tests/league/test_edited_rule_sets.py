"""Named rules that are edited or deleted between one game and the next."""

import re

import pytest

from games.models import Session
from games.services.database.league_writes import HOST
from games.services.game.add_events import record_event
from games.services.game.settings import move_session
from tests.helpers.archives import restore_archive, write_archive
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import points
from tests.helpers.table_page import post, words
from tests.league.play_games import END, url
from tests.league.test_house_rules import save

PLAYERS = ["Asha", "Ben"]
HAND = points(Asha=0, Ben=5)


@pytest.fixture
def friday(league, host):
    save(host, url("new-rule-set", league, game="golf"), name="Friday rules", hands=3)
    return league.rule_sets.get()


@pytest.fixture(params=["start-game", "play-new"])
def start_url(request, league):
    return url(request.param, league)


def as_sent(page):
    """The start form on a page, as a browser would send it."""
    form = page.context["form"]
    hidden = dict(re.findall(r'type="hidden" name="(rules_\w+)" value="([^"]*)"', page.text))
    rules = {field.name: field.value() for field in form.rules}
    filled = {name: it for name, it in rules.items() if it is not None and it is not False}
    return {"game": form.game, "players": PLAYERS, "bots": 0, **hidden, **filled}


@pytest.fixture
def open_page(host, friday, start_url):
    asked = {"HX-Request": "true", "HX-Target": "rule-fields"}
    return as_sent(host.post(start_url, {"game": f"house-{friday.pk}"}, headers=asked))


@pytest.fixture
def played(host, start_url, open_page):
    host.post(start_url, open_page)
    return record_event(record_event(Session.objects.get(), HAND, HOST), END, HOST)


def edit(host, rule_set, **changes):
    save(host, url("rule-set", rule_set.league, rule_set), **changes)


def delete(host, rule_set):
    host.post(url("delete-rule-set", rule_set.league, rule_set))


def rematch(host, game, **answer):
    return post(host, "play-rematch" if game.digital else "rematch", game, **answer)


def newest():
    return Session.objects.latest("started")


@pytest.mark.parametrize(("answer", "hands"), [("new", 5), ("same", 3)])
def test_rematch_asks_once_about_edited_rules(host, friday, played, answer, hands):
    edit(host, friday, hands=5)
    assert "Hands: was 3, now 5" in words(rematch(host, played))
    assert Session.objects.count() == 1
    second = rematch(host, played, rules=answer).context["session"]
    assert (second.rules["hands"], second.digital) == (hands, played.digital)
    assert rematch(host, played).context["session"] == second
    record_event(record_event(second, HAND, HOST), END, HOST)
    assert rematch(host, second).context["session"].rules["hands"] == hands
    assert newest().rule_set == friday


def test_rematch_does_not_ask_about_a_new_name_or_an_edit_taken_back(host, friday, played):
    edit(host, friday, name="Saturday rules", hands=5)
    edit(host, friday, hands=3)
    assert rematch(host, played).status_code == 200


def test_rematch_says_that_the_rules_were_deleted(host, friday, played):
    delete(host, friday)
    for answer in ({}, {"rules": "new"}):
        assert "has deleted the house rules" in words(rematch(host, played, **answer))
    assert rematch(host, played, rules="same").context["session"].rules == played.rules


@pytest.mark.parametrize(("hands", "asked"), [(3, True), (4, False), (9, False)])
def test_an_older_game_is_recognised_by_its_rules(league, host, friday, hands, asked):
    game = SessionFactory(
        league=league, players=PLAYERS, events=[HAND, END], preset="golf", hands=hands
    )
    edit(host, friday, hands=9)
    edit(host, friday, hands=5)
    assert ("has changed “Friday rules”" in words(rematch(host, game))) == asked


def test_the_archive_remembers_where_a_games_rules_came_from(league, host, friday, played):
    edit(host, friday, hands=5)
    archive = write_archive(league)
    league.delete()
    game = restore_archive(archive).sessions.get()
    assert (game.rule_set.name, game.rule_set_changed) == ("Friday rules", True)


def test_a_moved_game_leaves_its_leagues_rules_behind(played):
    assert move_session(played, LeagueFactory(), HOST).rule_set is None


@pytest.mark.parametrize(("answer", "hands"), [("new", 5), ("same", 3)])
def test_an_open_start_page_asks_about_edited_rules(
    host, friday, start_url, open_page, answer, hands
):
    edit(host, friday, hands=5)
    for _ in range(2):
        page = host.post(start_url, open_page)
        assert "Hands: was 3, now 5" in words(page)
        open_page = as_sent(page)
    host.post(start_url, open_page | {"rules_choice": answer})
    assert Session.objects.get().rules["hands"] == hands


def test_an_open_start_page_keeps_deleted_rules_and_says_so(host, friday, start_url, open_page):
    delete(host, friday)
    page = host.post(start_url, open_page)
    assert not Session.objects.exists()
    assert "have been deleted" in words(page)
    host.post(start_url, as_sent(page))
    assert (newest().preset, newest().rules["hands"]) == ("golf", 3)


def test_deleted_rules_start_no_other_game(host, friday, start_url):
    delete(host, friday)
    page = host.post(start_url, {"game": f"house-{friday.pk}", "players": PLAYERS})
    assert (page.status_code, Session.objects.count()) == (422, 0)
