"""The first and last dates go out and come back, and show on every page, in any time zone."""

import json
from datetime import date, datetime

import pytest
from django.test import Client
from django.urls import reverse

from games.engine import Refusal, read_record
from games.models import Role
from games.services.league.leagues import name_league
from games.services.league.seasons import close_season
from tests.helpers.factories import LeagueFactory
from tests.helpers.game_records import points, record
from tests.league import play_games
from tests.transfer.import_page import Host
from tests.transfer.read_file import games_in

EVENTS = [points(Asha=0, Ben=5, Chen=9), {"type": "end"}]
EAST, WEST = "Pacific/Kiritimati", "Etc/GMT+12"


def api(league, method, path, **request):
    key = league.links.get(role=Role.HOST).key
    return getattr(Client(), method)(
        f"/api/v1{path}", headers={"Authorization": f"Bearer {key}"}, **request
    )


def post_game(league, game):
    path = f"/leagues/{league.pk}/sessions"
    return api(league, "post", path, data=game, content_type="application/json")


@pytest.mark.parametrize(
    ("started", "zone", "later_zone", "night"),
    [
        ("1900-01-01T00:00:00", "Asia/Kolkata", "Asia/Kolkata", date(1900, 1, 1)),
        ("1900-01-01T00:00:00+23:59", "UTC", WEST, date(1900, 1, 1)),
        ("1900-02-28T21:00:00", "UTC", "UTC", date(1900, 2, 28)),
        ("2999-12-31T23:59:59", "America/Los_Angeles", EAST, date(2999, 12, 31)),
        ("2999-12-31T23:59:59.999999-23:59", WEST, WEST, date(2999, 12, 31)),
    ],
)
def test_a_game_at_either_end_goes_everywhere(db, visitor, started, zone, later_zone, night):
    league = LeagueFactory(timezone=zone)
    assert post_game(league, record(events=EVENTS, started=started)).status_code == 201
    name_league(league, "Maple Hall", later_zone)
    host, game = visitor(league, Role.HOST), league.sessions.get()
    season = {"name": "Always", "first": "1900-01-01", "last": "2999-12-31", "minimum_games": 0}
    host.post(play_games.url("new-season", league), season | {"score": "rating"})
    close_season(league.seasons.get())
    for page in (
        *(f"{game.get_absolute_url()}{part}" for part in ("", "/sheet", "/history", "/export")),
        *(f"{league.get_absolute_url()}{part}" for part in ("", "/standings", "/games", "/export")),
        *(play_games.url(name, league) for name in ("import-sheet", "export-standings")),
        play_games.person(league, "Asha").get_absolute_url(),
    ):
        assert host.get(page, follow=True).status_code == 200, page

    export = reverse("export-game", args=[game.pk])
    written = host.get(export, {"as": "json"}).content
    assert games_in(written) == [game.record()]
    assert post_game(LeagueFactory(timezone=EAST), json.loads(written)).status_code == 201
    for extension, other_zone in (("csv", EAST), ("xlsx", WEST)):
        sheet, other = (
            host.get(export, {"as": extension}).content,
            LeagueFactory(timezone=other_zone),
        )
        assert [found.when.date() for found in games_in(sheet)] == [night]
        Host(other, visitor(other, Role.HOST)).bring_in(sheet)
        assert play_games.through_an_archive(other).sessions.count() == 1
    moved = play_games.through_an_archive(league).sessions.get()
    assert (moved.started, moved.finished) == (game.started, game.finished)


@pytest.mark.parametrize(
    "started",
    [
        *("1899-12-31T23:59:59", "1899-12-30T23:59:59Z", "0001-01-01T00:00:00+09:00"),
        *("3000-01-01T00:00:00", "3000-01-02T00:00:00Z", "9999-12-31T23:59:59-09:00"),
    ],
)
def test_a_start_beyond_either_end_is_refused(started):
    with pytest.raises(Refusal, match="in the years 1900 to 2999"):
        read_record(record(started=started))


def test_one_moment_is_accepted_however_it_is_written():
    spellings = "1900-01-01T00:00:00+05:21:10", "1899-12-31T18:38:50Z", "1899-12-31T10:38:50-08:00"
    starts = {read_record(record(started=text)).started for text in spellings}
    assert starts == {datetime.fromisoformat(spellings[0])}
