import json

import pytest

from games.engine import read_record, replay
from games.models import League, Session
from games.services.league.players import add_players
from tests.engine.scoring.test_cases import cases
from tests.helpers.game_records import hand, record

pytestmark = pytest.mark.django_db
WON = hand("Asha", Asha=3, Ben=9, Chen=12)


class Api:
    def __init__(self, client):
        self.client, self.key = client, None
        self.league = self.call("POST", "/leagues", {"name": "Maple Hall"}).json()
        self.key = self.league["keys"]["host"]

    def call(self, method, path, body=None, once=None):
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        headers |= {"Idempotency-Key": once} if once else {}
        content = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.generic(
            method, f"/api/v1{path}", content, "application/json", headers=headers
        )

    def start(self, game=None, **options):
        return self.call(
            "POST", f"/leagues/{self.league['id']}/sessions", game or record(), **options
        )


@pytest.fixture
def api(client):
    return Api(client)


@pytest.fixture
def events(api):
    return f"/sessions/{api.start().json()['id']}/events"


def refusal(reply):
    assert set(reply.json()) == {"code", "message"}
    return reply.status_code, reply.json()["code"]


def test_a_league_comes_with_three_keys_and_their_links(api):
    assert set(api.league["keys"]) == set(api.league["links"]) == {"host", "player", "viewer"}
    assert api.client.get(api.league["links"]["viewer"], follow=True).status_code == 200


@pytest.mark.parametrize("case", cases("expect"))
def test_a_worked_game_comes_out_the_same_through_the_database(api, case):
    session = api.call("GET", f"/sessions/{api.start(case['record']).json()['id']}").json()
    assert session["sheet"] == replay(read_record(case["record"])).as_json()
    assert session["sheet"] == replay(read_record(session["record"])).as_json()


@pytest.mark.parametrize("case", cases("refuse"))
def test_a_refused_record_gives_its_code_and_stores_nothing(api, case):
    assert refusal(api.start(case["record"])) == (422, case["refuse"])
    assert not Session.objects.exists()


def test_a_hand_must_be_the_next_one(api, events):
    assert api.call("POST", events, WON | {"number": 1}).status_code == 201
    for number in (1, 3):
        assert refusal(api.call("POST", events, WON | {"number": number})) == (409, "conflict")
    assert refusal(api.call("POST", events, WON | {"number": True})) == (422, "bad_record")


def test_a_version_is_corrected_or_undone_only_once(api, events):
    first = api.call("POST", events, WON).json()["record"]["events"][0]
    mended = api.call("PUT", f"{events}/{first['id']}", first | {"caller": "Ben"}).json()
    assert mended["sheet"]["hands"][0]["outcome"] == "false_call"
    assert refusal(api.call("DELETE", f"{events}/{first['id']}")) == (409, "conflict")
    undone = api.call("DELETE", f"{events}/{mended['record']['events'][0]['id']}").json()
    assert (undone["record"]["events"], undone["revision"]) == ([], mended["revision"] + 1)
    assert refusal(api.call("DELETE", f"{events}/0")) == (404, "not_found")


def test_an_idempotency_key_covers_every_kind_of_write(api):
    started = api.start(record(events=[WON, WON]), once="a").json()
    assert api.start(record(events=[WON, WON]), once="a").json() == started
    assert refusal(api.start(record(), once="a")) == (409, "conflict")
    events = f"/sessions/{started['id']}/events"
    one, two = (event["id"] for event in started["record"]["events"])
    for method, path in (
        ("POST", events),
        ("PUT", f"{events}/{one}"),
        ("DELETE", f"{events}/{two}"),
    ):
        first, again = (api.call(method, path, WON, once=method) for _ in range(2))
        assert first.status_code == again.status_code < 300
        assert first.json() == again.json()


def test_an_event_after_the_finish_is_kept_with_a_warning(api, events):
    api.call("POST", events, {"type": "end"})
    late = api.call("POST", events, WON)
    assert late.status_code == 201
    assert "kept but not counted" in late.json()["sheet"]["warnings"][0]


@pytest.mark.parametrize(
    "event",
    [
        {"type": "join", "player": "x" * 41},
        {"type": "penalty", "player": "Ben", "points": 10_001, "reason": ""},
        {"type": "penalty", "player": "Ben", "points": 1, "reason": "x" * 201},
        {"type": "hand", "points": {"Asha": -10_001, "Ben": 0}},
    ],
)
def test_an_event_past_a_limit_is_too_large(api, events, event):
    assert refusal(api.call("POST", events, event)) == (422, "too_large")


def test_a_record_past_a_limit_is_too_large(api):
    peeks = [{"type": "peek", "player": "Ben"}] * 2001
    for game in (record([f"P{n}" for n in range(17)]), record(events=peeks)):
        assert refusal(api.start(game)) == (422, "too_large")
    assert refusal(api.start(b" " * (2 * 2**20 + 1))) == (413, "too_large")
    add_players(League.objects.get(), [f"P{n}" for n in range(1998)])
    assert refusal(api.start()) == (422, "too_large")


def test_wrong_keys_are_limited_and_never_slow_a_valid_one(api):
    session, valid, api.key = api.start().json()["id"], api.key, "wrong"
    statuses = [api.call("GET", f"/sessions/{session}").status_code for _ in range(61)]
    assert statuses == [401] * 60 + [429]
    assert api.client.get("/join/wrong").status_code == 429
    api.key = valid
    assert api.call("GET", f"/sessions/{session}").status_code == 200


def test_new_leagues_are_limited(api):
    statuses = [api.call("POST", "/leagues", {"name": "x"}).status_code for _ in range(59)]
    assert statuses == [201] * 59
    assert refusal(api.call("POST", "/leagues", {"name": "x"})) == (429, "too_large")


@pytest.mark.parametrize(
    "body", [b"{", b"[]", {"name": " "}, {"name": 1}, {"name": "x", "timezone": "Mars/Olympus"}]
)
def test_a_bad_league_is_refused(api, body):
    assert refusal(api.call("POST", "/leagues", body)) == (422, "bad_record")


def test_a_wrong_address_or_method_is_json_too(api):
    assert refusal(api.call("GET", "/nowhere")) == (404, "not_found")
    assert refusal(api.call("GET", "/leagues")) == (405, "wrong_method")


def test_under_a_plain_wsgi_server_a_stream_gives_the_revision_and_ends(api, events):
    reply = api.call("GET", events.replace("events", "stream"))
    assert reply.text.endswith("id: 1\ndata: 1\n\n")


def test_a_start_with_no_offset_is_in_the_leagues_zone(api):
    League.objects.update(timezone="America/Los_Angeles")
    session = api.start(record(started="2026-03-14T06:30:00")).json()
    assert session["record"]["started"] == "2026-03-14T06:30:00-07:00"


def test_deep_nesting_is_refused_at_every_depth(api, events):
    for depth in range(850, 1000, 2):
        body = b'{"type": "end", "x": ' + b"[" * depth + b"]" * depth + b"}"
        assert refusal(api.call("POST", events, body, once="k")) == (422, "bad_record")


def test_an_event_is_put_ahead_of_another(api, events):
    [first] = api.call("POST", events, WON).json()["record"]["events"]
    missed = hand("Ben", Asha=7, Ben=1, Chen=2) | {"before": first["id"]}
    for _ in range(2):
        reply = api.call("POST", events, missed, once="missed")
        assert reply.status_code == 201
        assert [event["caller"] for event in reply.json()["record"]["events"]] == ["Ben", "Asha"]
    assert api.call("POST", events, missed | {"number": 1}).status_code == 409
    assert api.call("POST", events, missed | {"before": 10**9}).status_code == 404
    assert api.call("POST", events, missed | {"before": True}).status_code == 422
    api.call("PUT", f"{events}/{first['id']}", WON)
    assert api.call("POST", events, missed).status_code == 409


def test_an_inserted_event_is_checked_at_its_place(api, events):
    [join] = api.call("POST", events, {"type": "join", "player": "Dev"}).json()["record"]["events"]
    early = hand("Dev", Asha=7, Dev=1) | {"before": str(join["id"])}
    assert api.call("POST", events, early).json()["code"] == "unknown_player"


def test_a_paper_result_finishes_a_game_and_counts_as_its_hands(api, events):
    api.call("POST", events, WON)
    paper = {"type": "paper", "totals": {"asha": 30, "Ben": 12, "Chen": 40}, "hands": 8}
    session = api.call("POST", events, paper).json()
    assert session["sheet"]["finished"]
    assert [player["place"] for player in session["sheet"]["players"]] == [2, 1, 3]
    rows = api.call("GET", f"/leagues/{api.league['id']}/standings").json()["rows"]
    assert [(row["player"], row["hands"]) for row in rows] == [("Ben", 8), ("Asha", 8), ("Chen", 8)]
