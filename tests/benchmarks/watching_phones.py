"""Phones that hold a game's stream open, and the memory of the server that they watch."""

import asyncio
import re
import subprocess
import time


class Watcher:
    """`heard` has, for each revision, when it arrived."""

    def __init__(self, game):
        self.game, self.heard = game, {}

    async def connect(self):
        game = self.game
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", game.server.port)
        self.writer.write(
            f"GET /api/v1{game.path}/stream HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {game.key}\r\n\r\n".encode()
        )
        await self.until(1)

    async def until(self, revision):
        while max(self.heard, default=0) < revision:
            event = await self.reader.readuntil(b"\n\n")
            if found := re.search(rb"^id: (\d+)", event, re.M):
                self.heard[int(found[1])] = time.perf_counter()


async def watch(games):
    watchers = [Watcher(game) for game in games]
    for start in range(0, len(watchers), 50):
        await asyncio.gather(*(watcher.connect() for watcher in watchers[start : start + 50]))
    return watchers


def resident_mb(server):
    """Of the server and its workers together."""
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,rss="], capture_output=True, text=True)
    lines = (map(int, line.split()) for line in listed.stdout.splitlines())
    return sum(rss for group, rss in lines if group == server.process.pid) / 1024
