"""While something holds the write lock: pages come, and saves wait and then give up."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from scorekeeper.server.thread_pool import PAGES, SAVES
from tests.helpers.game_records import points
from tests.helpers.table_page import hand_fields
from tests.server.api_game import Game

pytestmark = pytest.mark.server
HAND = points(Asha=1, Ben=2, Chen=3)


@pytest.fixture
def phone(server, game):
    with server.client() as client:
        client.get(f"/join/{game.key}")
        yield client


def form(phone, game, **fields):
    phone.get(f"/games/{game.session['id']}")
    token = next(value for name, value in phone.cookies.items() if name.startswith("form_"))
    return hand_fields(total_1=1, total_2=17, total_3=9, csrfmiddlewaretoken=token, **fields)


def test_pages_come_while_many_saves_wait_and_then_every_save_goes_through(server, game, phone):
    page = f"/games/{game.session['id']}"
    with ThreadPoolExecutor(30) as tables:
        with game.lock_held() as holder:
            saves = [tables.submit(game.save, HAND, f"key {n}") for n in range(30)]
            wait(saves, timeout=0.7)
            assert phone.get("/healthz").status_code == 200
            assert phone.get("/static/css/common/page.css").status_code == 200
            # This phone's first page, which notes its arrival.
            assert phone.post(f"{page}/preview", data=form(phone, game)).status_code == 200
            assert not any(save.done() for save in saves)
            if server.database:
                others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = %s"
                assert holder.execute(others, [server.database]).fetchone()[0] <= PAGES + SAVES + 2
        assert [save.result().status_code for save in saves] == [201] * 30
    assert len(game.events()) == 30


def test_a_save_that_cannot_get_its_lock_says_busy_and_loses_nothing(server, game, phone):
    page = f"/games/{game.session['id']}"
    entry = form(phone, game, key="typed")
    with game.lock_held(), ThreadPoolExecutor(3) as tables:
        by_form = tables.submit(phone.post, f"{page}/hands", data=entry)
        by_api = tables.submit(game.save, HAND, "sent")
        opening = tables.submit(server.http.get, f"/join/{game.league['keys']['viewer']}")
        for reply in (by_form.result(), by_api.result(), opening.result()):
            assert (reply.status_code, reply.headers["Retry-After"]) == (503, "3")
            assert "The server is busy just now." in reply.text
    assert by_api.result().json()["code"] == "not_saved"
    assert 'name="total_2" value="17"' in by_form.result().text
    assert game.events() == []
    assert phone.post(f"{page}/hands", data=entry).status_code == 302
    assert game.save(HAND, "sent").status_code == 201
    assert len(game.events()) == 2


def test_pages_that_write_in_passing_come_without_the_lock(server, game, phone):
    with game.lock_held():
        assert phone.get(f"/join/{game.key}").status_code == 302
        assert phone.get(f"/games/{game.session['id']}/invite").status_code == 200
        assert phone.get("/join/wrong").status_code == 404
        assert server.api("GET", game.path, "wrong").status_code == 401
    # Its arrival is noted once the lock is free, or it would be cleared away as unused.
    arrived = (
        "SELECT arrived FROM games_grant JOIN games_link ON link_id = games_link.id "
        f"WHERE league_id = '{game.league['id']}'"
    )
    with game.database() as database:
        for _ in range(200):
            if when := database.execute(arrived).fetchone()[0]:
                break
            time.sleep(0.05)
    assert when


def test_saves_in_other_leagues_wait_only_where_the_database_has_one_lock(server, game):
    other = Game(server)
    with ThreadPoolExecutor(9) as tables, game.lock_held():
        wait([tables.submit(game.save, HAND) for _ in range(8)], timeout=0.3)
        elsewhere = tables.submit(other.save, HAND)
        assert bool(wait([elsewhere], timeout=2.5).done) == bool(server.database)
    assert elsewhere.result().status_code == 201
