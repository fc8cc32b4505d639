import pytest
from django.urls import reverse

from games.models import Role, Session
from tests.helpers.factories import LeagueFactory, PlayerFactory
from tests.helpers.table_page import words

pytestmark = pytest.mark.django_db
THREE = ["Omar", "Lena", "Tom"]
LISTS = [
    ("Omar, Lena, Tom", THREE),
    ("Omar, Lena\r\nTom,\r\n", THREE),
    ("Omar;Lena\u3001Tom", THREE),
    ("Omar\tLena\tTom", THREE),
    ("Omar, Lena and Tom", THREE),
    ("Omar, Lena & Tom", THREE),
    ("Omar, Lena, and Tom", THREE),
    ("1. Omar\n2) Lena\n- Tom", THREE),
    ("Omar\tAli\nLena\tBerg", ["Omar Ali", "Lena Berg"]),
    ('"Shah, Priya", Tom "Ace" Li', ["Shah, Priya", 'Tom "Ace" Li']),
    ("Omar and Lena, Tom and Bo", ["Omar and Lena", "Tom and Bo"]),
]


def names_in(league):
    return sorted(player.name for player in league.players.all())


@pytest.mark.parametrize("route", ["add-players", "new-tournament"])
@pytest.mark.parametrize(("text", "names"), LISTS)
def test_every_list_of_names_is_read_alike(visitor, route, text, names):
    league = LeagueFactory()
    fields = {"names": text, "name": "Finals", "game": "temperature", "minutes": 120}
    visitor(league, Role.HOST).post(reverse(route, args=[league.pk]), fields)
    assert names_in(league) == sorted(names)


def test_a_known_name_with_a_comma_stays_whole(visitor):
    league = PlayerFactory(name="Shah, Priya").league
    url = reverse("add-players", args=[league.pk])
    visitor(league, Role.HOST).post(url, {"names": "shah, priya\nTom"})
    assert names_in(league) == ["Shah, Priya", "Tom"]


def test_commas_alone_are_no_names(visitor):
    league = LeagueFactory()
    page = visitor(league, Role.HOST).post(reverse("add-players", args=[league.pk]), {"names": ","})
    assert "Type a name" in words(page)


@pytest.mark.parametrize(
    ("boxes", "names"),
    [(["Omar, Lena, Tom", ""], THREE), (["Shah, Priya", "Tom"], ["Shah, Priya", "Tom"])],
)
def test_the_start_page_reads_a_list_when_only_one_box_is_filled(client, boxes, names):
    client.post("/new", {"players": boxes})
    assert list(Session.objects.get().record().players) == names
