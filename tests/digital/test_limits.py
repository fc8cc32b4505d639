from games.engine import limits
from games.models.digital import Deal
from tests.helpers.table_page import words


def test_a_league_has_room_for_only_so_many_deals(start, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DEALS", 1)
    game = start().seat_everyone()
    game.play(game.table.names(game.table.deal)[0], "call")
    page = game.phone("Asha").post(f"{game.url}/next", {"after": game.table.latest.pk}, follow=True)
    assert "at most 1 hands dealt on phones" in words(page)
    assert Deal.objects.count() == 1
