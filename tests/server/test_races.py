"""Many phones at once, against two workers."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.game_records import hand, record
from tests.helpers.real_server import Server

pytestmark = pytest.mark.server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("races"), "--workers", "2") as running:
        yield running


def all_at_once(count, action):
    gate = threading.Barrier(count)

    def after_the_gate(number):
        gate.wait()
        return action(number)

    with ThreadPoolExecutor(count) as phones:
        return list(phones.map(after_the_gate, range(count)))


def test_eight_phones_race_to_save_one_hand_and_seven_are_told(game):
    for number in range(1, 6):
        entry = hand("Asha", Asha=1, Ben=2, Chen=3) | {"number": number}
        replies = all_at_once(8, lambda phone, n=number, e=entry: game.save(e, key=f"{n}-{phone}"))
        assert sorted(reply.status_code for reply in replies) == [201] + [409] * 7
    assert len(game.events()) == 5


def test_one_request_repeated_eight_times_stores_one(game):
    replies = all_at_once(8, lambda phone: game.save({"type": "peek", "player": "Ben"}, key="k"))
    assert [reply.status_code for reply in replies] == [201] * 8
    assert len(game.events()) == 1


def test_eight_games_started_together_share_their_new_players(server):
    league = server.league()
    sessions = all_at_once(
        8, lambda n: server.session(league, record(["ZOË" if n % 2 else "Zoë", "Ben"]))
    )
    assert len({session["record"]["players"][0] for session in sessions}) == 1


def test_every_stream_hears_of_a_hand_whichever_worker_has_it(game):
    with game.streams(8) as streams:
        first = {next(stream) for stream in streams}
        revision = game.save({"type": "peek", "player": "Ben"}).json()["revision"]
        assert first == {revision - 1}
        assert {next(stream) for stream in streams} == {revision}


def test_replacing_a_link_ends_its_streams(server, game):
    with server.client(follow_redirects=True) as host:
        host.get(f"/join/{game.league['keys']['host']}")
        page = host.get(f"/leagues/{game.league['id']}/invite").text
        replace = page.partition('">Replace the player link')[0].rpartition('href="')[2]
        token = (
            host.get(replace).text.partition('csrfmiddlewaretoken" value="')[2].partition('"')[0]
        )
        with game.streams(1) as [stream]:
            next(stream)
            host.post(replace, data={"csrfmiddlewaretoken": token}).raise_for_status()
            assert list(stream) == []
