import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.helpers.game_records import hand, points
from tests.server.api_game import Game

pytestmark = pytest.mark.server
MOST_HANDS = 400


def numbered(number):
    return points(Asha=number, Ben=number, Chen=number)


def save_until_the_crash(game, saved):
    """Like a phone: a hand with no answer is sent again, under its key, after the restart."""
    for number in range(len(saved) + 1, MOST_HANDS):
        try:
            reply = game.save(numbered(number), key=f"{game.path}-{number}")
        except httpx.TransportError:
            return
        assert reply.status_code == 201
        saved.append(number)


def test_kill_9_under_load_loses_and_doubles_nothing(server):
    tables = {Game(server): [] for _ in range(4)}
    for more in (3, 5, 8):
        target = sum(map(len, tables.values())) + 4 * more
        with ThreadPoolExecutor(4) as phones:
            saving = [phones.submit(save_until_the_crash, *table) for table in tables.items()]
            while sum(map(len, tables.values())) < target and not any(p.done() for p in saving):
                time.sleep(0.003)
            server.kill()
        assert [phone.result() for phone in saving] == [None] * 4
        server.start()
        for game, saved in tables.items():
            stored = [event["points"] for event in game.events()]
            assert len(stored) - len(saved) in (0, 1)
            assert stored == [numbered(n)["points"] for n, _ in zip(itertools.count(1), stored)]


def test_a_failing_database_says_not_saved_and_the_key_stays_good(server, game):
    entry = hand("Asha", Asha=1, Ben=2, Chen=3)
    with game.streams(1) as [stream]:
        before = next(stream)
        with server.database_failing():
            reply = game.save(entry, key="k")
        assert (reply.status_code, reply.json()["code"]) == (503, "not_saved")
        assert game.events() == []
        assert game.save(entry, key="k").status_code == 201
        assert next(stream) == before + 1
