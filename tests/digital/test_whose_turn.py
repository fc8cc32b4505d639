"""Everyone can see whom the table waits for, and can sit down from wherever they are."""

from datetime import timedelta

from django.utils import timezone

from games.models.digital import Deal


def test_a_rematch_waits_for_each_friend_to_come_and_tells_them_so(start):
    game = start(hands=1).seat_everyone()
    game.play("Asha", "call")
    rematch = game.post("Asha", "rematch").url
    lobby = game.phones["Asha"].get(rematch).text
    assert "Everyone is here" not in lobby
    assert "Waiting for Ben" in lobby
    assert "The rematch is waiting for Ben" in game.page("Ben")
    game.post("Ben", "rematch")
    assert "is waiting" not in game.page("Ben")
    game.follow(rematch)
    assert "Everyone is here" in game.page("Asha")


def test_a_rematch_on_one_phone_is_dealt_at_once(start):
    game = start(hands=1).share_one_phone()
    game.play("Asha", "call")
    game.follow(game.post("Asha", "rematch").url)
    assert "Pass to" in game.page("Asha")


def test_a_friend_still_reading_the_result_is_told_when_the_table_waits_for_them(start):
    game = start().seat_everyone()
    game.play("Asha", "call")
    assert "is waiting" not in game.page("Ben")
    game.move_on("Asha")
    page = game.page("Ben")
    assert "Step through" in page
    assert "The table is waiting for Ben" in page


def test_a_seat_can_be_taken_or_taken_back_from_the_result(start):
    game = start().seat_everyone()
    game.play("Asha", "call")
    game.post("Asha", "seats/2/free", level="easy")
    assert "Take a seat" in game.page(game.visit())
    assert "Take back Ben" in game.page("Ben")
    assert "Take " not in game.page("Asha")
    game.move_on("Asha")
    game.post("Ben", "seats/2/claim")
    assert "Your cards" in game.page("Ben")


def test_not_there_is_offered_by_how_long_the_table_has_waited(start):
    game = start().seat_everyone()
    assert "Not there?" not in game.page("Ben")
    Deal.objects.update(moved=timezone.now() - timedelta(seconds=31))
    assert "Not there?" in game.page("Ben")


def test_not_there_is_offered_at_once_for_a_seat_that_nobody_has(start):
    game = start().seat_everyone()
    game.post("Asha", "seats/1/free")
    assert "Not there?" in game.page("Ben")
    assert game.post("Ben", "seats/1/free", level="easy").status_code == 302


def test_a_bot_in_a_friends_seat_is_marked(start):
    game = start(bots=1).seat_everyone()
    assert ">bot<" not in game.page("Asha")
    game.post("Asha", "seats/2/free", level="easy")
    assert game.page("Asha").count(">bot<") == 1
    game.play("Asha", "call")
    assert game.page("Asha").count(">bot<") == 1
