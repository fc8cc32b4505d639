"""Harm done to a data folder, and what is found in it afterwards."""

import os
import sqlite3
import time
from contextlib import closing

from tests.helpers.table_page import words

DAY = 24 * 3600


def database(server):
    return server.folder / "data/scorekeeper.sqlite3"


def kept(server, occasion):
    return sorted((server.folder / "data/backups").glob(f"{occasion}-*.sqlite3"))


def zero_a_page(path, table="games_entry"):
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [[size]] = file.execute("PRAGMA page_size")
        [[page]] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def date(path, days_ago):
    os.utime(path, (time.time() - days_ago * DAY,) * 2)


def eventually(happened):
    for _ in range(1200):
        if found := happened():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def restart(server):
    server.kill()
    server.start()


def daily_backup(server):
    """The server looks whether one is due as it starts."""
    before = set(kept(server, "daily"))
    restart(server)
    [new] = eventually(lambda: set(kept(server, "daily")) - before)
    return new


def host_page(game):
    game.server.http.get(f"/join/{game.league['keys']['host']}")
    return words(game.server.http.get(f"/leagues/{game.league['id']}/host"))
