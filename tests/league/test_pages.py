import html
import re
from datetime import UTC, date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.league.sample_games import sample_semester
from games.models import Role, Session
from games.services.database.league_writes import HOST
from games.services.game.sessions import discard_session, start_session
from games.services.league.players import add_players
from tests.helpers.factories import LeagueFactory, PlayerFactory, SessionFactory
from tests.helpers.game_records import hand, points
from tests.helpers.table_page import words
from tests.league.play_games import END, person, play, season_of, url

PAGES = ("league", "standings", "records", "players", "league-games", "other-games", "league-tv")


def games_listed(page):
    return re.findall(r'class="card game-card" href="/games/(\w+)"', page.text)


@pytest.mark.parametrize("route", PAGES)
def test_an_empty_page_says_what_to_do(league, visitor, route):
    page = visitor(league, Role.VIEWER).get(url(route, league))
    assert re.search("Finish a game|Play o|Anyone named|appears here|kept here|Start a", page.text)


def test_home_has_the_live_tables_the_movement_and_the_latest_night(league, host):
    play(league, "Asha Ben Chen", day=1)
    night = [play(league, "Chen Asha", day=2), play(league, "Chen Ben", day=3, time="01:30")]
    live = SessionFactory(league=league)
    page = host.get(url("league", league))
    assert games_listed(page) == [live.pk, night[1].pk, night[0].pk]
    assert html.unescape(re.search(r"<textarea.*?>(.*?)</", page.text, re.S)[1]).splitlines() == [
        "Maple Hall, Monday 2 March",
        "🏆 Chen won Temperature: Chen 0, Asha 10",
        "🏆 Chen won Temperature: Chen 0, Ben 10",
        "",
        "Standings",
        "1. Chen 5.62 ▲2",
        "2. Asha 5.00 ▼1",
        "3. Ben 4.29 ▼1",
    ]


def test_the_standings_page_follows_its_pickers_and_each_new_result(league, host):
    play(league, "Asha Ben", day=1)
    play(league, "Chen Dev", day=20, preset="golf")
    season_of(league, first=15)

    def named(**picked):
        page = host.get(url("standings", league, **picked))
        return re.findall(r'<span class="name">(\w+)</span>\s*<span class="form"', page.text)

    assert named() == ["Chen", "Dev"]
    assert named(season="all") == ["Asha", "Chen", "Ben", "Dev"]
    assert named(season="all", game="temperature") == ["Asha", "Ben"]
    play(league, "Eli Chen", day=21)
    assert named() == ["Eli", "Chen", "Dev"]


def test_only_a_host_is_offered_the_season_though_the_table_is_shared(league, host, visitor):
    season_of(league)
    assert "Manage this season" in host.get(url("standings", league)).text
    assert "Manage" not in visitor(league, Role.VIEWER).get(url("standings", league)).text


def test_a_number_opens_the_games_behind_it(league, host):
    lost = SessionFactory(league=league, events=[hand("Asha", Asha=5, Ben=3, Chen=9), END]).pk
    first, second = play(league, "Asha Ben").pk, play(league, "Asha Dev", day=2, preset="golf").pk
    play(league, "Ben Dev")

    def behind(**query):
        asha = person(league, "Asha").pk
        return games_listed(host.get(url("league-games", league, player=asha, **query)))

    assert behind() == [lost, second, first]
    assert behind(only="win") == behind(only="streak") == [second, first]
    assert behind(only="false_calls") == behind(only="false_declares") == [lost]
    assert behind(only="clubhouse") == []
    assert behind(rival=person(league, "Dev").pk) == behind(unit="sips") == [second]


def test_another_leagues_player_is_not_found(league, host):
    stranger = PlayerFactory(league=LeagueFactory())
    assert host.get(url("player", league, stranger)).status_code == 404
    for id in (stranger.pk, "x", "9" * 30):
        assert host.get(url("league-games", league, player=id)).status_code == 404


def test_games_come_a_page_at_a_time_and_those_not_counted_apart(league, host):
    oldest, discarded, *_ = (play(league, "Asha Ben", day) for day in range(1, 23))
    discard_session(discarded, HOST)
    assert games_listed(host.get(url("league-games", league, page=2))) == [oldest.pk]
    assert games_listed(host.get(url("other-games", league))) == [discarded.pk]


def test_a_players_page_has_their_nerve_sips_rivals_and_rating(league, host):
    declares = [hand("Asha", Asha=5, Ben=3, Chen=9), *[hand("Asha", Asha=1, Ben=30, Chen=9)] * 3]
    SessionFactory(league=league, events=[*declares, END], started="2026-03-01T21:00:00Z")
    knocks = [hand("Asha", Asha=8, Ben=5, Chen=9), {"type": "peek", "player": "Asha"}, END]
    SessionFactory(league=league, events=knocks, preset="golf", started="2026-03-09T21:00:00Z")
    page = host.get(url("player", league, person(league, "Asha")))
    for said in (
        "25% of 4 declares false",
        "100% of 1 knock caught",
        "7 sips",
        "Ben 1–1",
        "Chen 0–2",
    ):
        assert said in words(page)
    assert re.search(r'role="img" aria-label="Asha.*on 1 Mar 2026 to .* on 9 Mar 2026', page.text)


def test_records_name_their_holders(league, host):
    behind_then_ahead = [hand("Asha", Asha=5, Ben=3, Chen=9), points(Asha=0, Ben=60, Chen=60), END]
    SessionFactory(league=league, events=behind_then_ahead)
    play(league, "Asha Ben")
    said = words(host.get(url("records", league)))
    assert "Longest streak 2 wins in a row Asha" in said
    assert "Most false declares 1 time Asha" in said
    assert "Biggest comeback 50 behind, and won Asha" in said
    assert "clubhouse Nobody holds it yet" in said


def test_the_tv_leaves_out_a_table_that_has_gone_quiet_and_every_stronger_link(league, host):
    SessionFactory(league=league, players=["Dev", "Eli"])
    Session.objects.update(changed=timezone.now() - timedelta(hours=7))
    SessionFactory(league=league, events=[points(Asha=7, Ben=0, Chen=3)])
    page = host.get(url("league-tv", league))
    assert "Temperature Hand 2 Ben 0 Chen 3 Asha 7" in words(page)
    assert "Dev" not in words(page)
    assert page.context["invitation"].url.endswith(league.links.get(role=Role.VIEWER).key)


def test_no_page_asks_the_database_more_as_the_league_grows(league, host):
    def grow(seed, weeks):
        for record in sample_semester(seed, date(2026, 3, 31), UTC, weeks):
            start_session(league, record, HOST)
        season_of(league, f"Season {seed}", closed=date(2026, 3, 31))
        add_players(league, [f"Newcomer {seed}", f"Newcomerr {seed}"])
        for _ in range(weeks):
            SessionFactory(league=league)

    def queries(address):
        with CaptureQueriesContext(connection) as asked:
            assert host.get(address).status_code == 200
        return len(asked)

    grow(1, weeks=1)
    addresses = [url(route, league) for route in (*PAGES, "host")]
    addresses.append(url("player", league, league.players.order_by("pk")[0]))
    small = [queries(address) for address in addresses]
    grow(2, weeks=4)
    assert [queries(address) for address in addresses] == small
