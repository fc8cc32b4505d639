"""Several hosts at once, against two workers."""

import re
from contextlib import ExitStack

import pytest

from tests.helpers.game_records import points
from tests.helpers.real_server import Server
from tests.server.test_races import all_at_once

pytestmark = pytest.mark.server


class Host:
    def __init__(self, server, league):
        self.http = server.client(follow_redirects=True)
        self.http.get(f"/join/{league['keys']['host']}")

    def button(self, page, ending):
        """Open a page, and return what presses the button whose address ends so."""
        html = self.http.get(page).text
        found = re.search(f'action="([^"]+{ending})"', html)
        tokens = dict(re.findall(r'name="(csrfmiddlewaretoken|key)" value="(\w+)"', html))
        address = found[1] if ending else page
        return lambda **fields: self.http.post(address, data=tokens | fields).raise_for_status()


def test_hosts_pressing_next_round_together_make_one_round(tmp_path):
    with Server(tmp_path, "--workers", "2") as server, ExitStack() as stack:
        league = server.league()
        hosts = [Host(server, league) for _ in range(4)]
        for host in hosts:
            stack.callback(host.http.close)
        create = hosts[0].button(f"/leagues/{league['id']}/tournaments/new", "")
        players = create(name="Finals", game="golf", minutes=240, names=",".join("ABCDEFGH")).url
        hosts[0].button(players, "/check-in")()
        night = players.path.removesuffix("/players")
        for number in (1, 2, 3):
            for ending in (f"/rounds/{number}/seat", "/publish"):
                buttons = [host.button(night, ending) for host in hosts]
                pages = all_at_once(len(hosts), lambda n, buttons=buttons: buttons[n]().text)
            games = {game for page in pages for game in re.findall(r'href="/games/(\w+)"', page)}
            assert len(games) == 2
            assert all(f"Round {number} of" in page for page in pages)
            for game in games:
                finish(server, league, game)
        seating = hosts[0].http.get(f"{night}/results.csv").text.partition("Round,Table")[2]
        assert seating.count("Round") == 3 * 8


def finish(server, league, game):
    key = league["keys"]["host"]
    names = server.api("GET", f"/sessions/{game}", key).json()["record"]["players"]
    for event in (points(**dict.fromkeys(names, 1)), {"type": "end"}):
        server.api("POST", f"/sessions/{game}/events", key, json=event).raise_for_status()
