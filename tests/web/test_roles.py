"""A walk over every route, so that a new one cannot forget its role."""

import pytest
from django.apps import apps
from django.test import Client

from games.api.urls import api
from games.models import Role
from games.services.access import invite_guests
from tests.factories import SessionFactory
from tests.records import hand, record
from tests.web.routes import PAGES, address

pytestmark = pytest.mark.django_db
MARKUP = "<b>x</b>"
PUBLIC = {
    "/",
    "/new",
    "/rules/<slug:preset>",
    "/import",
    "/import/progress",
    "/play",
    "/join",
    "/join/<str:key>",
    "/healthz",
    "/manifest.webmanifest",
    "/service-worker.js",
}
GUARDED = [(route, view) for route, view in PAGES if getattr(view, "role", None)]
OPERATIONS = [
    (method.upper(), path.replace("{", "<").replace("}", ">"))
    for path, methods in api.get_openapi_schema(path_prefix="/api/v1/")["paths"].items()
    for method in methods
    if path != "/api/v1/leagues"
]


@pytest.fixture
def session():
    penalty = {"type": "penalty", "player": MARKUP, "points": 1, "reason": MARKUP}
    events = [hand(MARKUP, **{MARKUP: 3, "Ben": 9}), penalty]
    game = {"players": [MARKUP, "Ben"], "unit": MARKUP, "league__name": MARKUP}
    session = SessionFactory(events=events, **game)
    del game["league__name"]
    SessionFactory(league=session.league, events=[*events, {"type": "end"}], **game)
    invite_guests(session)
    return session


def address_in(route, session):
    return address(
        route,
        league_id=session.league_id,
        session_id=session.pk,
        event_id=session.log.versions[0].id,
        link_id=session.league.links.get(role=Role.VIEWER).pk,
        player_id=session.log.seats[MARKUP].player_id,
    )


def everything_stored():
    models = apps.get_app_config("games").get_models()
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def test_every_route_declares_its_role_and_few_are_public():
    assert [route for route, view in PAGES if not hasattr(view, "role")] == []
    assert {route for route, view in PAGES if view.role is None} == PUBLIC


def test_no_page_answers_a_stranger_another_league_or_another_games_guest(session, visitor):
    elsewhere = SessionFactory(league=session.league)
    outsiders = [
        Client(),
        visitor(SessionFactory().league, Role.HOST),
        visitor(session.league, link=invite_guests(elsewhere)),
    ]
    before = everything_stored()
    for route, view in GUARDED:
        for method in view.methods:
            for client in outsiders:
                answer = client.generic(method, address_in(route, session))
                assert answer.status_code == 404, (method, route)
    assert everything_stored() == before


@pytest.mark.parametrize("role", [Role.VIEWER, Role.PLAYER])
def test_a_weaker_role_is_forbidden(session, visitor, role):
    client = visitor(session.league, role)
    stronger = [(route, view) for route, view in GUARDED if view.role > role]
    assert stronger
    for route, view in stronger:
        for method in view.methods:
            assert client.generic(method, address_in(route, session)).status_code == 403, route


def test_a_viewer_can_write_nothing():
    assert [r for r, view in GUARDED if view.role == Role.VIEWER and "POST" in view.methods] == []


def test_no_get_changes_anything_or_lets_markup_through(session, visitor):
    host = visitor(session.league, Role.HOST)
    before, escaped = everything_stored(), 0
    for route, view in [*GUARDED, PAGES[0]]:
        answer = host.get(address_in(route, session))
        assert answer.status_code in ((200, 302, 404, 409) if "GET" in view.methods else (405,)), (
            route
        )
        if answer.get("Content-Type", "").startswith("text/html"):
            assert MARKUP not in answer.text, route
            escaped += "&lt;b&gt;x&lt;/b&gt;" in answer.text
    assert escaped > 10
    assert everything_stored() == before


def test_no_post_fails_on_an_empty_or_a_senseless_form(session, visitor):
    host = visitor(session.league, Role.HOST)
    names = "name player players seat seats points number link chosen game caller reviewed"
    for route, view in GUARDED:
        if "POST" in view.methods and not route.endswith(("delete", "discard", "replace")):
            for junk in ("", "\x00", "9" * 5000, "²"):
                fields = dict.fromkeys(names.split(), junk)
                assert host.post(address_in(route, session), fields).status_code < 500, route


def test_a_form_from_another_site_is_refused(session, visitor):
    client = visitor(session.league, Role.HOST)
    client.handler.enforce_csrf_checks = True
    for route, view in PAGES:
        if "POST" in view.methods:
            assert client.post(address_in(route, session)).status_code == 403, route


@pytest.mark.parametrize(("method", "route"), OPERATIONS)
def test_each_api_call_checks_its_key(session, visitor, method, route):
    client, url = visitor(session.league, Role.HOST), address_in(route, session)
    guest = invite_guests(SessionFactory(league=session.league))

    def answer(key):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        reply = client.generic(method, url, str(record()), headers=headers)
        return reply.status_code, reply.json()["code"] if reply.status_code > 299 else None

    assert answer(None) == answer("sk_" + "0" * 32) == (401, "unauthorized")
    assert answer(SessionFactory().league.links.get(role=Role.HOST).key) == (404, "not_found")
    assert answer(guest.key) == (404, "not_found")
    viewer = answer(session.league.links.get(role=Role.VIEWER).key)
    assert viewer == ((200, None) if method == "GET" else (403, "forbidden"))
