"""What the server clears away by itself."""

import time

import pytest

pytestmark = pytest.mark.server


def test_the_server_clears_unused_devices_away(server, game):
    server.http.get(f"/join/{game.key}")
    with game.database() as database:
        assert database.execute("UPDATE games_device SET created = '2020-01-01 00:00:00'").rowcount
        database.commit()
        server.kill()
        server.start()
        for _ in range(400):
            if not (left := database.execute("SELECT count(*) FROM games_device").fetchone()[0]):
                break
            database.rollback()
            time.sleep(0.05)
    assert left == 0
