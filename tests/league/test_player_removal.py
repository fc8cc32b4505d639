"""Before a removal the host sees every text that may name the person, to keep or to change."""

import html
import re
from decimal import Decimal

import pytest

from games.engine.names.mentions import Mentions
from games.models import Penalty, RuleSet, Session
from games.models.league.seasons import Adjustment
from games.services.database.league_writes import HOST
from games.services.game.add_events import record_event
from games.services.league.leagues import name_league, save_rule_set
from games.services.league.players import add_players, merge_players, remove_player, rename_player
from games.services.league.seasons import add_adjustment
from games.transfer.archive import archive_file
from tests.helpers.factories import SessionFactory
from tests.helpers.table_page import words
from tests.league.play_games import person, season_of, url

ALIAS = "Former player 1"


def blame(league, *reasons):
    game = SessionFactory(league=league, players=["Ben", "Chen"])
    for reason in reasons:
        record_event(
            game, {"type": "penalty", "player": "Ben", "points": 1, "reason": reason}, HOST
        )


def reasons():
    return list(Penalty.objects.order_by("pk").values_list("reason", flat=True))


def review(host, league, name):
    return host.get(url("remove-player", league, person(league, name)))


def confirm(host, page, keep=(), change=None):
    """Post the page as a browser would, having kept some texts and typed new words for others."""
    inputs = [
        dict(re.findall(r'(\w+)(?:="([^"]*)")?', tag))
        for tag in re.findall("<input[^>]+>", page.text)
    ]
    fields = {
        field["name"]: html.unescape(field.get("value", ""))
        for field in inputs
        if field["type"] != "radio" or "checked" in field
    }
    boxes = re.findall(r'<textarea name="(\w+)"[^>]*>([^<]*)', page.text)
    fields |= {name: html.unescape(typed) for name, typed in boxes}
    for text in page.context["form"].texts if keep or change else ():
        if text.words in (change or {}):
            fields |= {f"{text.key}-choice": "change", text.key: change[text.words]}
        if text.words in keep:
            fields[f"{text.key}-choice"] = "keep"
    return host.post(page.request["PATH_INFO"], fields, follow=True)


def test_ordinary_words_and_other_peoples_names_are_shown_and_kept(league, host):
    add_players(league, ["May", "Will", "Sam", "Sam K"])
    season_of(league, "May 2026")
    blame(league, "will not shuffle", "Sam K dealt twice", "hid Sam's cards from Sam K")
    for name, shown in (("May", "May 2026"), ("Will", "will not shuffle"), ("Sam", "Sam K dealt")):
        page = review(host, league, name)
        confirm(host, page)
        assert shown in words(page)
    assert league.seasons.get().name == "May 2026"
    assert reasons() == [
        "will not shuffle",
        "Sam K dealt twice",
        "hid Former player 3's cards from Sam K",
    ]
    assert sorted(map(str, league.players.people())) == ["Ben", "Chen", "Sam K"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Priya Shah", "Priya"),
        ("Priya Shah", "SHAH"),
        ("Priya Shah", "priya-shah"),
        ("Zoë", "Zoe"),
        ("Zoe", "ZOË"),
        ("Jo", "jo"),
        ("Işık", "ISIK"),
        ("\u202aOmar\u202c", "Omar"),
    ],
)
def test_any_spelling_of_the_name_is_found(league, host, name, written):
    add_players(league, [name])
    blame(league, f"{written} was caught peeking", "a joke about Zoetrope")
    confirm(host, review(host, league, name))
    assert reasons() == [f"{ALIAS} was caught peeking", "a joke about Zoetrope"]


def test_earlier_names_are_found_and_forgotten(league, host):
    kept, extra = add_players(league, ["Tove", "Bubbles"])
    rename_player(extra, "Bub")
    merge_players(extra, kept)
    rename_player(kept, "Lind")
    blame(league, "Tove peeked", "Bubbles peeked", "Bub peeked")
    confirm(host, review(host, league, "Lind"))
    assert set(reasons()) == {f"{ALIAS} peeked"}
    assert not re.search("Tove|Bub|Lind", archive_file(league)[1].decode())


@pytest.mark.parametrize(
    ("name", "text", "reworded"),
    [
        ("小明", "小明偷看了", "X偷看了"),
        ("Ben", "Ben偷看了", "X偷看了"),
        ("Strauß", "STRAUSS, again", "X, again"),
        ("Priya", "Priyas Karten", "X Karten"),
        ("Room 1", "not 12 but room1", "not 12 but X"),
        ("May", "May's cup, May 2026", "X's cup, May 2026"),
        ("Will", "Will will not shuffle", "X will not shuffle"),
        ("(.*)", "anything", "anything"),
        ("🙂", "🙂 peeked", "X peeked"),
    ],
)
def test_the_suggestion_replaces_the_name_and_no_more(name, text, reworded):
    assert Mentions([name], []).reword(text, "X") == reworded


def test_the_host_may_keep_or_edit_every_kind_of_text(league, host):
    [priya, _] = add_players(league, ["Priya", "Priya's brother"])
    name_league(league, "Priya Hall")
    season = season_of(league, "Priya cup")
    add_adjustment(Adjustment(None, season.pk, priya.pk, Decimal(1), "Priya baked"))
    save_rule_set(RuleSet(league=league, name="Priya rules", rules={"preset": "golf"}))
    SessionFactory(league=league, unit="Priya coins")
    edits = {"Priya cup": "The\r\ncup", "Priya coins": "coins", "Priya's brother": "Raj"}
    confirm(host, review(host, league, "Priya"), keep=["Priya Hall"], change=edits)
    league.refresh_from_db()
    assert (league.name, league.seasons.get().name) == ("Priya Hall", "The cup")
    assert season.adjustments.get().reason == f"{ALIAS} baked"
    assert league.rule_sets.get().name == f"{ALIAS} rules"
    assert Session.objects.get().record().rules.unit == "coins"
    assert add_players(league, ["RAJ"]) == []


@pytest.mark.parametrize(
    ("typed", "kept", "error"),
    [
        ("WINTER", False, "already one called WINTER"),
        ("", False, "cannot be blank"),
        ("x" * 41, False, "at most 40"),
        ("Autumn", True, "choose “Change it to”"),
    ],
)
def test_wrong_words_remove_nobody_and_lose_nothing(league, host, typed, kept, error):
    add_players(league, ["Priya"])
    name_league(league, "Priya Hall")
    season_of(league, "Winter")
    season_of(league, "Priya cup")
    edits = {"Priya Hall": "Oak Hall", "Priya cup": typed}
    page = confirm(host, review(host, league, "Priya"), ["Priya cup"] * kept, edits)
    assert (page.status_code, error in words(page)) == (422, True)
    assert "Oak Hall</textarea>" in page.text
    league.refresh_from_db()
    assert (league.name, person(league, "Priya").removed) == ("Priya Hall", False)


def test_a_text_added_meanwhile_is_shown_first(league, host):
    add_players(league, ["Priya"])
    blame(league, "Priya peeked")
    page = review(host, league, "Priya")
    blame(league, "Priya dealt twice")
    again = confirm(host, page, change={"Priya peeked": "peeked"})
    assert "Not seen yet Priya dealt twice" in words(again)
    assert reasons() == ["Priya peeked", "Priya dealt twice"]
    confirm(host, again)
    assert reasons() == ["peeked", f"{ALIAS} dealt twice"]


def test_a_suggestion_never_uses_the_number_of_someone_removed_meanwhile(league, host):
    _, other = add_players(league, ["Priya", "Omar"])
    blame(league, "Priya peeked")
    page = review(host, league, "Priya")
    remove_player(other)
    confirm(host, confirm(host, page))
    assert reasons() == ["Former player 2 peeked"]


def test_a_form_with_no_answers_removes_only_someone_whom_no_text_names(league, host):
    named, unnamed = add_players(league, ["May", "Omar"])
    season_of(league, "May 2026")
    assert "May 2026" in words(host.post(url("remove-player", league, named)))
    assert host.post(url("remove-player", league, unnamed)).status_code == 302
    assert (list(league.players.people()), league.seasons.get().name) == ([named], "May 2026")
