"""What the server's chores clear away, and what they must leave."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Attempt, Device, Grant, Role
from games.models.transfer import Upload
from games.services.access.links import name_owner, replace_link
from games.services.cleanup import clear_unused
from games.services.database.batched_delete import purge
from games.services.league.leagues import delete_league
from games.services.transfer.uploads import keep_upload
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.table_page import hand_fields, post, words

pytestmark = pytest.mark.django_db


def two_hours_later():
    Device.objects.update(created=timezone.now() - timedelta(hours=2))
    clear_unused()


def test_a_device_whose_cookie_never_came_back_goes():
    league = LeagueFactory()
    address = league.links.get(role=Role.VIEWER).get_absolute_url()
    phones = [Client(headers={"User-Agent": agent}) for agent in ("iPhone", "Cubot X30 Mobile")]
    for phone in phones:
        phone.get(address, follow=True)
    Client().get(address)
    clear_unused()
    assert Device.objects.count() == 3
    two_hours_later()
    assert (Device.objects.count(), Grant.objects.count()) == (2, 2)
    assert [phone.get(league.get_absolute_url()).status_code for phone in phones] == [200, 200]


def test_a_device_is_kept_for_a_games_history_and_does_not_outlive_its_league(visitor):
    session = SessionFactory()
    league = session.league
    phone, _ = visitor(league, Role.PLAYER), visitor(league, Role.PLAYER)
    post(phone, "save-hand", session, **hand_fields(total_1=1, total_2=9, total_3=9))
    name_owner(session.events.get().device, league, league.players.get(name="Ben"))
    replace_link(league.links.get(role=Role.PLAYER))
    two_hours_later()
    assert Device.objects.count() == 1
    history = visitor(league, Role.HOST).get(f"/games/{session.pk}/history")
    assert "Ben's phone" in words(history)
    delete_league(league)
    purge(type(league), [league.pk])
    two_hours_later()
    assert not Device.objects.exists()


def test_old_uploads_and_tries_go_though_no_more_come(client):
    league = LeagueFactory()
    for name in ("old", "new"):
        keep_upload(league, name, b"Asha,Ben\n1,2\n")
        client.get("/join/wrong")
        if name == "old":
            Upload.objects.update(created=timezone.now() - timedelta(hours=23))
            Attempt.objects.update(address="192.0.2.7", expires=timezone.now())
    Upload.objects.filter(name="old").update(created=timezone.now() - timedelta(days=2))
    clear_unused()
    assert (Upload.objects.get().name, Attempt.objects.get().address) == ("new", "127.0.0.1")
