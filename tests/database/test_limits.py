"""Nothing grows without bound. Each limit is lowered, so that a test can reach it."""

import json
from datetime import date
from io import BytesIO
from itertools import count

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.engine import TooLarge, limits, read_rules
from games.models import Device, Event, League, Receipt, Role, RuleSet
from games.models.jobs import Job
from games.models.league.seasons import Adjustment, Season
from games.models.transfer import Upload
from games.services import limits as room
from games.services.database.league_writes import HOST, Actor
from games.services.game import apply_corrections, plan_corrections
from games.services.game.add_events import record_event
from games.services.game.sessions import discard_session
from games.services.game.settings import move_session
from games.services.jobs.queue import queue_job
from games.services.league import players
from games.services.league.leagues import save_rule_set
from games.services.league.seasons import add_adjustment, save_season
from games.services.tournament.rounds import unseat_round
from games.services.tournament.setup import create_tournament
from tests.api.test_api import Api
from tests.helpers.factories import LeagueFactory, PlayerFactory, SessionFactory
from tests.helpers.game_records import points, record
from tests.helpers.table_page import hand_fields, post, sheet_of, words
from tests.helpers.tournaments import checked_in, start_next
from tests.league.play_games import through_an_archive
from tests.transfer.import_page import Host

pytestmark = pytest.mark.django_db
HAND = points(Asha=0, Ben=1, Chen=2)


@pytest.fixture
def lower(monkeypatch):
    def lower_limits(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)

    return lower_limits


def refused(reply, status=422):
    assert (reply.status_code, reply.json()["code"]) == (status, "too_large")
    return reply.json()["message"]


def correct(session, total):
    [live] = session.events.filter(state="live")
    return apply_corrections.correct_event(
        session, live.pk, points(Asha=0, Ben=total, Chen=2), HOST
    )


def restore(session, event):
    return apply_corrections.apply_correction(
        session, lambda now: plan_corrections.plan_restore(now, event.pk), HOST
    )


def test_games_in_a_league(client, lower):
    lower(MAX_LEAGUE_GAMES=2)
    api = Api(client)
    assert [api.start(once=key).status_code for key in "aba"] == [201, 201, 201]
    assert "at most 2 games" in refused(api.start())
    with pytest.raises(TooLarge, match="at most 2 games"):
        move_session(SessionFactory(), League.objects.get(pk=api.league["id"]), HOST)


def test_events_in_a_league_are_counted_apart_from_other_leagues(client, lower):
    lower(MAX_LEAGUE_EVENTS=5)
    api = Api(client)
    events = f"/sessions/{api.start(record(events=[HAND] * 2)).json()['id']}/events"
    for _ in range(3):
        SessionFactory(events=[HAND] * 3)
        assert "at most 5 hands" in refused(api.start(record(events=[HAND] * 4)))
        assert api.call("POST", events, HAND).status_code == 201
    assert "at most 5 hands" in refused(api.call("POST", events, HAND))
    stored = Event.objects.filter(session__league=api.league["id"])
    assert "at most 5 hands" in refused(api.call("PUT", f"{events}/{stored[0].pk}", HAND))
    assert api.call("DELETE", f"{events}/{stored[0].pk}").status_code == 200
    assert stored.count() == 5


def test_a_save_does_not_count_the_events_of_a_league_with_room(lower):
    SessionFactory(events=[HAND] * 12)
    session = SessionFactory()
    lower(MAX_LEAGUE_EVENTS=10)
    with CaptureQueriesContext(connection) as made:
        for _ in range(5):
            record_event(session, HAND, HOST)
    assert sum("COUNT(" in query["sql"] for query in made) == 1


def test_a_full_league_can_take_a_change_back_and_its_archive_still_fits(lower):
    lower(MAX_LEAGUE_EVENTS=2, SPARE_EVENTS=1)
    session = SessionFactory(events=[HAND])
    first = session.events.get()
    correct(session, 7)
    assert restore(session, first).sheet().totals["Ben"] == 1
    with pytest.raises(TooLarge):
        room.require_room(session.league, events=1)
    assert through_an_archive(session.league).sessions.get().events.count() == 3


def test_a_league_that_is_past_its_limits_opens_exports_and_is_deleted(visitor, lower):
    session = SessionFactory(events=[HAND] * 3)
    league, host = session.league, visitor(session.league, Role.HOST)
    SessionFactory(league=league)
    lower(MAX_LEAGUE_GAMES=1, MAX_LEAGUE_EVENTS=1, MAX_GAME_VERSIONS=1, SPARE_EVENTS=0)
    page = post(host, "save-hand", session, **hand_fields(total_1=1, total_2=9, total_3=9))
    assert page.status_code == 422
    assert "A league has room for at most 1 hands" in words(page)
    for path in ("", "/standings", "/export/archive"):
        assert host.get(f"/leagues/{league.pk}{path}", follow=True).status_code == 200
    host.post(f"/leagues/{league.pk}/delete", {"name": league.name})
    assert not League.objects.exists()


def test_versions_of_an_event_leave_room_to_take_back_and_to_undo():
    session = SessionFactory(events=[HAND])
    for total in range(2, 101):
        correct(session, total)
    with pytest.raises(TooLarge, match="at most 100 versions"):
        correct(session, 5)
    one, other = session.events.order_by("pk")[:2]
    for old in [one, other] * 10:
        restore(session, old)
    with pytest.raises(TooLarge, match="at most 100 versions"):
        restore(session, one)
    apply_corrections.undo_event(session, session.events.get(state="live").pk, HOST)
    assert record_event(session, HAND, HOST).sheet().totals["Ben"] == 1


def test_entering_and_undoing_cannot_grow_a_game_for_ever(lower):
    lower(MAX_EVENTS=2, MAX_GAME_VERSIONS=4)
    session = SessionFactory(events=[HAND])
    for _ in range(3):
        apply_corrections.undo_event(
            session, record_event(session, HAND, HOST).log.versions[-1].id, HOST
        )
    with pytest.raises(TooLarge, match="A game keeps at most 4 entries"):
        record_event(session, HAND, HOST)
    with pytest.raises(TooLarge, match="A game keeps at most 4 entries"):
        correct(session, 9)
    apply_corrections.undo_event(session, session.events.get(state="live").pk, HOST)
    assert sheet_of(session).steps == ()


def test_a_game_remembers_only_its_latest_keys(lower):
    lower(MAX_GAME_RECEIPTS=3)
    session = SessionFactory()
    for key in "abcde":
        discard_session(session, Actor(Role.HOST, key=key), discarded=False)
    for _ in range(2):
        record_event(session, HAND, Actor(Role.HOST, key="f"))
    assert (Receipt.objects.count(), session.events.count()) == (3, 1)


def a_season(league, n):
    nights = {"first": date(2026, 1, 1), "last": date(2026, 5, 1)}
    save_season(season := Season(league=league, name=f"Term {n}", **nights))
    return season


def an_adjustment(league, n):
    season, player = league.seasons.first() or a_season(league, 0), PlayerFactory(league=league)
    add_adjustment(Adjustment(season=season, player=player, points=1, reason="Hosting"))


def a_tournament(league, n):
    create_tournament(league, f"Cup {n}", read_rules("golf"))


def a_round(league, n):
    tournament = league.tournaments.first() or checked_in(league=league)
    unseat_round(tournament, start_next(tournament).pk)


def a_merge(league, n):
    players.merge_players(*PlayerFactory.create_batch(2, league=league))


def a_hint(league, n):
    players.dismiss_hint(*PlayerFactory.create_batch(2, league=league))


def a_name(league, n):
    players.rename_player(league.players.first() or PlayerFactory(league=league), f"Jo {n}")


def a_job(league, n):
    queue_job(Job(league=league, kind=Job.Kind.ARCHIVE_OUT, asked={"n": n}))


@pytest.mark.parametrize(
    ("limit", "add", "what"),
    [
        ("MAX_SEASONS", a_season, "seasons"),
        ("MAX_SEASON_ADJUSTMENTS", an_adjustment, "adjustments"),
        ("MAX_TOURNAMENTS", a_tournament, "tournaments"),
        ("MAX_TOURNAMENT_ROUNDS", a_round, "rounds"),
        ("MAX_MERGES", a_merge, "merges"),
        ("MAX_DISMISSED_HINTS", a_hint, "pairs"),
        ("MAX_EARLIER_NAMES", a_name, "earlier names"),
        ("MAX_JOBS_A_DAY", a_job, "long imports"),
    ],
)
def test_the_rest_of_a_league(lower, limit, add, what):
    lower(**{limit: 2})
    league = LeagueFactory()
    add(league, 1)
    add(league, 2)
    with pytest.raises(TooLarge, match=f"has room for at most 2 {what}"):
        add(league, 3)
    add(LeagueFactory(), 4)


def test_a_full_list_of_house_rules_can_still_be_edited():
    league, golf = LeagueFactory(), {"preset": "golf"}
    RuleSet.objects.bulk_create(RuleSet(league=league, name=n, rules=golf) for n in range(500))
    with pytest.raises(TooLarge, match="at most 500 sets of house rules"):
        save_rule_set(RuleSet(league=league, name="More", rules=golf))
    edited = league.rule_sets.first()
    edited.name = "Friday"
    save_rule_set(edited)
    assert league.rule_sets.filter(name="Friday").exists()


@pytest.fixture
def hosts(visitor):
    leagues = (LeagueFactory() for _ in count())
    return (Host(league, visitor(league, Role.HOST)) for league in leagues)


def sheet(total):
    return json.dumps(record(events=[points(Asha=0, Ben=total, Chen=2)])).encode()


def test_imports_in_a_league(hosts, lower):
    lower(MAX_IMPORTS=1)
    host = next(hosts)
    host.bring_in(sheet(1))
    assert "at most 1 imports" in words(host.bring_in("Hand,Dev,Eli\n1,3,4\n"))
    assert host.league.sessions.count() == 1


def test_files_from_one_address(hosts, lower):
    lower(MAX_UPLOADED_MB_A_DAY=2)
    next(hosts).hand_in(sheet(1))
    next(hosts).hand_in(sheet(1))
    host = next(hosts)
    page = host.hand_in("Hand,Dev,Eli\n1,3,4\n")
    assert "at most 2 MB of files a day" in words(page)
    assert "Hand,Dev,Eli" in page.text
    archive = Client().post("/import", {"file": BytesIO(b"{}")}, follow=True)
    assert "at most 2 MB of files a day" in words(archive)
    host.client.defaults["REMOTE_ADDR"] = "192.0.2.7"
    host.hand_in(sheet(1))
    assert Upload.objects.count() == 3


def test_files_kept_by_the_whole_site(hosts, lower):
    lower(MAX_KEPT_BYTES=2 * len(sheet(1)))
    next(hosts).hand_in(sheet(1))
    queue_job(Job(kind=Job.Kind.ARCHIVE_IN), BytesIO(sheet(1)))
    assert "This server keeps at most" in words(next(hosts).hand_in(sheet(1)))
    with pytest.raises(TooLarge, match="This server keeps at most"):
        queue_job(Job(kind=Job.Kind.ARCHIVE_IN, asked={"n": 2}), BytesIO(b"x"))
    assert Upload.objects.count() == 1


def test_openings_that_keep_no_cookie_push_out_only_each_other(visitor, lower):
    lower(MAX_UNARRIVED_DEVICES=3)
    league = LeagueFactory()
    phone, link = visitor(league, Role.VIEWER), league.links.get(role=Role.VIEWER)
    for _ in range(10):
        assert Client().get(link.get_absolute_url()).status_code == 302
    assert Device.objects.count() == 4
    assert phone.get(league.get_absolute_url()).status_code == 200


def test_devices_on_one_link(visitor, lower):
    lower(MAX_DEVICES=2)
    league = LeagueFactory()
    phones = [visitor(league, Role.VIEWER) for _ in range(2)]
    address = league.links.get(role=Role.VIEWER).get_absolute_url()
    assert "at most 2 devices" in words(Client().get(address))
    assert Device.objects.count() == 2
    assert phones[0].get(address).status_code == 302
