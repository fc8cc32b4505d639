import pytest

from games.models import League, Role, Session
from tests.helpers.table_page import words

pytestmark = pytest.mark.django_db
HALL = {"name": "Maple Hall", "timezone": "Asia/Kolkata"}


@pytest.mark.parametrize(
    ("button", "next_page"), [({}, "host-link"), ({"import": ""}, "import-sheet")]
)
def test_a_league_is_founded_without_a_game(client, button, next_page):
    assert 'href="/new-league"' in client.get("/").text
    page = client.post("/new-league", HALL | button, follow=True)
    assert page.resolver_match.url_name == next_page
    assert page.wsgi_request.visit.role == Role.HOST
    assert list(League.objects.values("name", "timezone")) == [HALL]
    assert not Session.objects.exists()
    assert 'href="/new-league"' in client.get("/").text


@pytest.mark.parametrize(
    ("typed", "status", "error"),
    [
        ({"name": " "}, 422, "Type a name."),
        ({"name": "B\x07n"}, 422, "cannot be shown"),
        ({"passphrase": "guess"}, 403, "needs its passphrase"),
    ],
)
def test_a_refusal_founds_nothing(client, settings, typed, status, error):
    settings.PASSPHRASE = "open sesame"
    page = client.post("/new-league", HALL | {"passphrase": "open sesame"} | typed)
    assert (page.status_code, error in words(page)) == (status, True)
    assert not League.objects.exists()
