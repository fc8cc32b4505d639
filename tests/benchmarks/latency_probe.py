"""Using the real server as its other visitors do, and watching its memory, while a job runs."""

import itertools
import re
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.helpers.game_records import points, record
from tests.helpers.plain_browser import Visitor

BETWEEN_SECONDS = 0.1
HANDS_A_GAME = 25


def children_of(pid):
    found = []
    for file in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, file.read_text().split())
    return found


def peak_mb(pid):
    with suppress(OSError, TypeError):
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return 0


class Prober:
    """`slowest` has each probe's slowest answer during the latest job, in seconds, and `peaks`
    the most memory that each kind of process has had, in MB."""

    def __init__(self, server):
        self.server, self.peaks, self.command = server, defaultdict(float), None
        self.league = server.league("Next door")
        self.neighbour = Visitor(server, self.league["keys"]["host"])
        self.home = f"/leagues/{self.league['id']}"
        self.css = re.search(r'href="([^"]+\.css)"', self.neighbour.get(self.home).text)[1]
        self.saves = self._saves()

    @contextmanager
    def probing(self, more=()):
        """`more` has further probes, by name."""
        probes = {
            "another league's save": lambda: next(self.saves),
            "another league's page": lambda: self.neighbour.get(self.home),
            "/healthz": lambda: self.neighbour.get("/healthz"),
            "a CSS file": lambda: self.neighbour.get(self.css),
            **dict(more),
        }
        self.slowest, ended = dict.fromkeys(probes, 0.0), threading.Event()

        def repeat(name):
            while True:
                start = time.perf_counter()
                probes[name]()
                self.slowest[name] = max(self.slowest[name], time.perf_counter() - start)
                if ended.wait(BETWEEN_SECONDS):
                    return

        with ThreadPoolExecutor(len(probes) + 1) as threads:
            running = [threads.submit(repeat, name) for name in probes]
            running.append(threads.submit(self._watch_memory, ended))
            try:
                yield
            finally:
                ended.set()
        for probe in running:
            probe.result()

    def _saves(self):
        key, hand = self.league["keys"]["host"], points(Asha=1, Ben=2, Chen=3)
        for number in itertools.count():
            if number % HANDS_A_GAME == 0:
                game = self.server.session(self.league, record(preset="points"))
            else:
                address = f"/sessions/{game['id']}/events"
                self.server.api("POST", address, key, json=hand).raise_for_status()
            yield

    def _watch_memory(self, ended):
        while not ended.wait(0.02):
            server = self.server.process.pid
            watched = [("server", server), *(("worker", pid) for pid in children_of(server))]
            for kind, pid in watched + [("command", self.command)] * bool(self.command):
                self.peaks[kind] = max(self.peaks[kind], peak_mb(pid))
