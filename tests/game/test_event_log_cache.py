"""A process keeps the games being played, as many as fit."""

from cachetools import LRUCache

from games.queries.game import event_log_cache
from tests.helpers.factories import SessionFactory
from tests.helpers.game_records import points


def test_one_long_game_takes_the_room_of_many_short_ones(
    db, monkeypatch, django_capture_on_commit_callbacks
):
    kept = LRUCache(1000, getsizeof=event_log_cache._kept.getsizeof)
    monkeypatch.setattr(event_log_cache, "_kept", kept)

    def look_at(hands):
        game = SessionFactory(preset="points", events=[points(Asha=0, Ben=1, Chen=2)] * hands)
        with django_capture_on_commit_callbacks(execute=True):
            event_log_cache.cached_log(game)
        return game.pk

    short = [look_at(1) for _ in range(10)]
    assert set(kept) == set(short)
    long = look_at(120)
    assert set(kept) == {short[-1], long}
