"""Slow, oversized and odd requests, and stopping."""

import json
import signal
import socket
from contextlib import ExitStack

import pytest

from tests.helpers.real_server import Server
from tests.server.api_game import Game

pytestmark = pytest.mark.server


def stall(server, length=1000):
    """A connection that promises a body and never finishes it."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    head = f"POST /api/v1/leagues HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{{"
    connection.sendall(head.encode())
    return connection


def test_stalled_uploads_do_not_stall_the_site(server, game):
    with ExitStack() as stalled:
        for _ in range(30):
            stalled.enter_context(stall(server))
        assert game.save({"type": "end"}).status_code == 201


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    with stall(server, length=2 * 2**20 + 1) as connection:
        assert connection.recv(200).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_arrives_whole_and_has_the_same_limit(server):
    body = json.dumps({"name": "Maple Hall"}).encode()
    assert server.api("POST", "/leagues", content=iter([body[:5], body[5:]])).status_code == 201
    reply = server.api("POST", "/leagues", content=iter([b" " * 2**20] * 3))
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_no_secret_reaches_the_log(server, game):
    key = game.league["keys"]["host"]
    server.http.get(f"/join/{key}")
    server.http.get(f"/join/{key}/more", headers={"Referer": f"/join/{key}"})
    server.http.post(f"/join/{key}")
    server.http.get(f"/join/{key}", headers={"Host": "elsewhere.test"})
    with server.database_failing():
        assert server.http.get(f"/join/{game.league['keys']['viewer']}").status_code == 503
    assert "/join/[secret]" in server.log
    assert not any(secret in server.log for secret in game.league["keys"].values())


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_exits_with_streams_open(tmp_path, workers):
    with Server(tmp_path, "--workers", workers) as server:
        with Game(server).streams(5) as streams, stall(server):
            assert len([next(stream) for stream in streams]) == 5
            server.process.send_signal(signal.SIGINT)
            # The promise is two seconds; the benchmark times it. This only catches a hang.
            assert server.process.wait(timeout=15) == 0
        assert "Traceback" not in server.log
