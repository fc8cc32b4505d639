"""No change of seats uncovers a hand on a phone that is passed round."""

import re

import pytest

from games.models import Role


def uncover(game, query=""):
    """Tap Show my cards. Gives whom the cover named, and the address that it led to."""
    page = game.page("Asha", query)
    assert "Your cards" not in page
    return re.search(r"Pass to (\w+)", page)[1], re.search(r'href="(\?as=[\w-]+)"', page)[1]


@pytest.mark.parametrize("name", ["temperature", "golf"])
@pytest.mark.parametrize("level", ["easy", ""])
def test_giving_up_the_last_seat_but_one_leaves_the_friends_hand_covered(start, name, level):
    game = start(name).share_one_phone()
    _, ashas = uncover(game)
    game.post("Asha", "seats/1/free", level=level)
    assert uncover(game) == uncover(game, ashas)
    who, bens = uncover(game)
    assert who == "Ben"
    assert "Your cards" in game.page("Asha", bens)


def test_the_last_player_at_a_phone_uncovers_once_a_hand_until_the_other_is_back(start):
    game = start().share_one_phone()
    game.play("Asha", "draw")
    game.play("Asha", game.state.legal_moves(0)[0])
    game.post("Asha", "seats/1/free", level="easy")
    _, bens = uncover(game)
    game.play("Ben", "draw")
    game.play("Ben", game.state.legal_moves(1)[0])
    assert "Your cards" in game.page("Asha", bens)
    game.post("Asha", "seats/1/claim")
    assert uncover(game, bens)[0] == "Asha"


def test_a_seat_that_moves_to_its_own_phone_leaves_the_cover_on_for_that_hand(start):
    game = start().share_one_phone()
    game.post(game.visit(Role.HOST), "seats/1/free")
    own_phone = game.visit()
    game.post(own_phone, "seats/1/claim")
    assert uncover(game)[0] == "Ben"
    assert "Your cards" in game.page(own_phone)
    game.post(own_phone, "moves", **game.form("Asha", "call"))
    game.move_on("Ben")
    assert "Your cards" in game.page("Ben")


def test_a_player_who_has_left_is_not_shown_the_next_hand_of_the_friend_beside_them(start):
    game = start(bots=1).share_one_phone()
    game.play("Asha", "call")
    game.on_scoreboard("Asha", "leave", player=1)
    game.move_on("Asha")
    assert uncover(game)[0] == "Ben"


def test_a_seat_cannot_be_looked_into_while_its_hand_is_set_aside(start):
    game = start(people=("Asha", "Ben", "Chen")).seat_everyone()
    game.on_scoreboard("Asha", "leave", player=3)
    game.post("Asha", "seats/2/free")
    assert game.post("Asha", "seats/2/claim").status_code == 403
