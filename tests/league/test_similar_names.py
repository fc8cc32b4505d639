"""Hints that two names may be one person's, and dismissing a wrong one."""

import pytest

from games.engine.names.similar import lookalikes
from games.models import Role
from games.services.league.players import add_players, rename_player
from tests.helpers.table_page import words
from tests.league.play_games import person, play, take_back, through_an_archive, url

ASKED = "The same person?"
ALIKE = [
    ("Işık", "IŞIK"),
    ("Işıl Kılıç", "IŞIL KILIÇ"),
    ("ışık", "IŞIK"),
    ("İpek", "ipek"),
    ("İz", "iz"),
    ("Omar", "\u202aOmar\u202c"),
    ("Jo", "\u200eJo\u200f"),
    ("Bjørn Sø", "Bjorn So"),
]


@pytest.mark.parametrize(("known", "typed"), ALIKE)
def test_another_spelling_is_hinted_at_and_is_still_another_player(league, host, known, typed):
    play(league, "Ben Chen")
    add_players(league, [known])
    page = host.post(url("start-game", league), {"game": "temperature", "players": [typed, "Ben"]})
    assert f"Did you mean {known}?" in words(page)
    added = words(host.post(url("add-players", league), {"names": typed}, follow=True))
    assert f"Added {typed}. If {' and '.join(sorted([known, typed]))} are one person" in added
    assert ASKED in words(host.get(url("host", league)))


def test_the_host_is_told_which_name_has_invisible_marks(league, host):
    add_players(league, ["Omar", "\u202aOmar\u202c"])
    assert "The second has invisible marks" in words(host.get(url("host", league)))


def test_many_spellings_of_one_name_are_no_pattern():
    assert len(lookalikes(["Zoe", "Zoë", "Zoé", "Zóe", "\u200eZoe"])) == 10


def test_a_wrong_hint_is_dismissed_for_good_and_can_be_taken_back(league, host, visitor):
    maria, mario = add_players(league, ["Maria", "Mario"])
    assert url("dismiss-hint", league, maria, mario) in host.get(url("host", league)).text
    page = host.post(url("dismiss-hint", league, maria, mario), follow=True)
    assert ASKED not in words(page)
    assert ASKED in words(take_back(host, page))

    for pair in ((maria, mario), (mario, maria)):
        host.post(url("dismiss-hint", league, *pair))
    rename_player(maria, "María")
    league = through_an_archive(league)
    host = visitor(league, Role.HOST)
    assert ASKED not in words(host.get(url("host", league)))
    [hint] = host.get(url("edit-player", league, person(league, "Mario"))).context["dismissed"]
    assert ASKED in words(host.post(url("restore-hint", league, hint), follow=True))
