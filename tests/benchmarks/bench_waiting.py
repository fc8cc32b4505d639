"""A page, while saves wait and while another request computes.

First the real server: another connection holds the league's lock while 80 saves wait for it,
and a game's page is loaded again and again until they have all given up. Then the GIL: a game of
100 hands is read afresh and shown, through the test client, beside a thread that only computes.
That needs two idle cores: on a busy machine the computing thread is too slow to snatch the GIL.
"""

import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.bare_view import fresh_install, median_ms, new_client
from tests.benchmarks.report import Figure
from tests.helpers.game_records import FIVE, hand, points
from tests.helpers.real_server import Server
from tests.server.api_game import Game

SAVES = 80


def timed(work, *given):
    start = time.perf_counter()
    return work(*given).status_code, time.perf_counter() - start


def behind_the_lock(server):
    game, pages = Game(server), []
    server.http.get(f"/join/{game.key}")
    page = f"/games/{game.session['id']}"
    server.http.get(page)
    with game.lock_held(), ThreadPoolExecutor(SAVES) as tables:
        saves = [tables.submit(timed, game.save, points(Asha=1)) for _ in range(SAVES)]
        while not all(save.done() for save in saves):
            pages.append(timed(server.http.get, page))
    answers = [save.result() for save in saves]
    wrong = sum(status != 200 for status, _ in pages) + sum(status != 503 for status, _ in answers)
    return [
        Figure(f"the slowest page while {SAVES} saves wait", max(s for _, s in pages), "s", 1),
        Figure("until the last save has given up", max(s for _, s in answers), "s", at_most=6),
        Figure("pages that did not come, and saves that did not say 503", wrong, at_most=0),
    ]


def beside_computing():
    from games.models import Role
    from games.queries.game.event_log_cache import clear_log_cache
    from scorekeeper.server.thread_pool import SWITCH_SECONDS
    from tests.helpers.factories import SessionFactory

    hands = [hand("Asha", **dict(zip(FIVE, (3, 12, 25, 8, 17), strict=True)))] * 100
    session, phone = SessionFactory(players=FIVE, events=hands, threshold=None), new_client()
    phone.get(session.league.links.get(role=Role.PLAYER).get_absolute_url())

    def page_ms():
        return median_ms(lambda: phone.get(session.get_absolute_url()), 9, clear_log_cache)

    def compute():
        while not ended.is_set():
            sum(range(1000))

    alone, ended = page_ms(), threading.Event()
    threading.Thread(target=compute, daemon=True).start()
    usual = page_ms()
    sys.setswitchinterval(SWITCH_SECONDS)
    ours = page_ms()
    ended.set()
    return [
        Figure(f"a page ({alone:.0f} ms alone) beside a busy thread", ours / alone, "x", 5),
        Figure("the same, at Python's own switch interval", usual / alone, "x"),
    ]


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        figures = behind_the_lock(server)
    with fresh_install():
        return figures + beside_computing()
