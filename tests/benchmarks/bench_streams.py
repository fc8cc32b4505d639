"""A thousand phones on one game, against the real server on loopback.

The time runs from sending a hand until the last stream has its revision, so it includes the
save and this process reading a thousand sockets. It is the worst of ten hands.
"""

import asyncio
import signal
import tempfile
import time

from scorekeeper.server.listen import allow_many_streams
from tests.benchmarks.report import Figure
from tests.benchmarks.watching_phones import resident_mb, watch
from tests.helpers.game_records import hand
from tests.helpers.real_server import Server
from tests.server.api_game import Game

PHONES = 1000


async def measure(server):
    game = Game(server)
    watchers, taken = await watch([game] * PHONES), []
    for revision in range(2, 12):
        start = time.perf_counter()
        await asyncio.gather(
            asyncio.to_thread(game.save, hand("Asha", Asha=1, Ben=2, Chen=3)),
            *(watcher.until(revision) for watcher in watchers),
        )
        taken.append(max(watcher.heard[revision] for watcher in watchers) - start)
    memory, start = resident_mb(server), time.perf_counter()
    server.process.send_signal(signal.SIGINT)
    server.process.wait(30)
    return [
        Figure(f"until all {PHONES:,} phones have heard of a hand", 1000 * max(taken), "ms", 250),
        Figure("the server's memory with them open", memory, "MB", at_most=120),
        Figure("Ctrl-C with them open", time.perf_counter() - start, "s", at_most=2),
    ]


def run():
    allow_many_streams()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        return asyncio.run(asyncio.wait_for(measure(server), 300))
