"""One game on a real server, driven through the API."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager

from tests.helpers.game_records import record


class Game:
    def __init__(self, server, league=None, **rules):
        self.server, self.league = server, league or server.league()
        self.session = server.session(self.league, record(**{"threshold": None} | rules))
        self.key, self.path = self.league["keys"]["player"], f"/sessions/{self.session['id']}"

    def save(self, event, key=None):
        once = {"Idempotency-Key": key} if key else None
        return self.server.api("POST", f"{self.path}/events", self.key, once, json=event)

    def events(self):
        answer = self.server.api("GET", self.path, self.key).raise_for_status()
        return answer.json()["record"]["events"]

    def database(self):
        """A connection of the test's own."""
        if self.server.database:
            import psycopg

            return closing(psycopg.connect(self.server.environment["DATABASE_URL"]))
        return closing(sqlite3.connect(self.server.folder / "data" / "scorekeeper.sqlite3"))

    @contextmanager
    def lock_held(self):
        """As if another process were in the middle of a write to the league."""
        with self.database() as other:
            other.execute(f"UPDATE games_league SET name = name WHERE id = '{self.league['id']}'")
            yield other

    @contextmanager
    def streams(self, count):
        """Open streams, each as an iterator of revisions."""
        request = {
            "url": f"/api/v1{self.path}/stream",
            "headers": {"Authorization": f"Bearer {self.key}"},
        }
        with ExitStack() as opened:
            replies = [
                opened.enter_context(self.server.http.stream("GET", **request))
                for _ in range(count)
            ]
            yield [_revisions(reply) for reply in replies]


def _revisions(reply):
    return (int(line[3:]) for line in reply.iter_lines() if line.startswith("id:"))
