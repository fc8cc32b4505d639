import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from games.engine.names.cleaning import join_names
from games.models import Role
from games.services.database.league_writes import HOST
from games.services.tournament.entrants import enter_players, leave_now
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import points
from tests.helpers.tournament_pages import PLAN, at, undo_address, words
from tests.helpers.tournaments import (
    checked_in,
    draft_next,
    play,
    play_round,
    seated,
    start_next,
    tonight,
)

pytestmark = pytest.mark.django_db

NEW = {"name": "Finals", "game": "golf", "minutes": "120", "rated": "on"}


@pytest.fixture
def tournament():
    return checked_in(8)


@pytest.fixture
def host(visitor, tournament):
    return visitor(tournament.league, Role.HOST)


def test_entrants_come_from_the_standings_the_chips_and_typing(visitor):
    league = LeagueFactory()
    game = [points(Asha=0, Ben=5, Chen=5, Dev=8, Eli=9)]
    SessionFactory(league=league, players=list(game[0]["points"]), events=game, hands=1)
    eli = league.players.get(name="Eli").pk
    given = NEW | {"top": "2", "players": [eli], "names": "Zoë, asha"}
    answer = visitor(league, Role.HOST).post(f"/leagues/{league.pk}/tournaments/new", given)
    night = tonight(league.tournaments.get())
    assert answer.url == at(night.tournament, "players")
    assert list(night.entrants) == ["Asha", "Ben", "Chen", "Eli", "Zoë"]


def test_a_near_miss_or_a_bad_name_is_asked_about_and_nothing_typed_is_lost(visitor):
    league = SessionFactory().league
    host, new = visitor(league, Role.HOST), f"/leagues/{league.pk}/tournaments/new"
    answer = host.post(new, NEW | {"names": f"Ashaa\n{'x' * 41}\nZoë"})
    assert answer.status_code == 422
    for said in ("Did you mean Asha?", "at most 40 characters", "Zoë"):
        assert said in words(answer)
    host.post(new, NEW | {"names": "Ashaa\nZoë", "meant:Ashaa": "Asha"})
    assert list(tonight(league.tournaments.get()).entrants) == ["Asha", "Zoë"]


@pytest.mark.parametrize(
    ("change", "field", "said"),
    [
        ({"smallest": 5, "largest": 5}, "largest", "Tables of 4 or 8 would work"),
        ({"smallest": 5}, "largest", "cannot be larger"),
        ({"rounds": 0}, "rounds", "1 to 50 rounds"),
        ({"rounds": "many"}, "rounds", "whole number"),
        ({"hands": 10**30}, "hands", "1 to 1,000 hands"),
        ({"final_size": 1}, "final_size", "or 0 for no final"),
        ({"name": " "}, "name", "Give it a name"),
    ],
)
def test_a_bad_plan_is_refused_beside_its_field(tournament, host, change, field, said):
    answer = host.post(at(tournament, "plan"), PLAN | change)
    assert answer.status_code == 422
    assert said in answer.context["form"].errors[field][0]
    assert tonight(tournament).plan.rounds == 2


def test_only_hosts_see_a_draft(tournament, host, visitor):
    draft_next(tournament)
    assert "Table 2" in words(host.get(at(tournament)))
    player = visitor(tournament.league, Role.PLAYER)
    for page in ("", "rounds/1", "tv", "print"):
        assert "Table 2" not in words(player.get(at(tournament, page)))


def test_a_swap_shows_its_repeats_and_can_be_taken_back(visitor):
    tournament = checked_in(9, largest=3)
    host = visitor(tournament.league, Role.HOST)
    play_round(tournament)
    round_ = draft_next(tournament)
    night = tonight(tournament)
    before = seated(night.current)
    one = before[0][0]
    [met] = [table for table in seated(night.rounds[0]) if one in table]
    other = next(name for name in before[1] if name not in met)
    assert "No repeat meetings" in words(host.get(at(tournament)))
    chairs = [f"{night.entrants[one].pk}-1", f"{night.entrants[other].pk}-2"]
    swap = at(tournament, f"seatings/{round_.pk}/swap")
    answer = host.post(swap, {"chair": chairs}, follow=True)
    assert "2 repeat meetings" in words(answer)
    host.post(undo_address(answer))
    assert seated(tonight(tournament).current) == before
    for bad in ([], chairs[:1], ["x-y", "²-1"], [*chairs, "1-3"]):
        assert "choose two players" in words(host.post(swap, {"chair": bad}))


def test_a_phone_finds_its_table_from_the_league_the_night_and_its_last_table(tournament, visitor):
    phone = visitor(tournament.league, Role.PLAYER)
    phone.post(at(tournament, "me"), {"entrant": tonight(tournament).entrants["P05"].pk})
    last = play_round(tournament).tables.all()[0].session
    assert "You are" in words(phone.get(at(tournament)))
    round_ = start_next(tournament)
    [table] = [table for player, table in round_.table_of.items() if player.name == "P05"]
    others = join_names(player.name for player in table.players if player.name != "P05")
    for page in (tournament.league, tournament, last):
        answer = phone.get(page.get_absolute_url())
        assert f"Round 2: table {table.number}, with {others}" in words(answer)
        assert table.session.get_absolute_url() in answer.content.decode()


def test_someone_who_has_left_is_no_longer_at_the_table(tournament, visitor):
    [table, _] = start_next(tournament).tables.all()
    me, leaver, *others = [tonight(tournament).entrants[str(player)] for player in table.players]
    leave_now(tournament, leaver.pk, HOST)
    phone = visitor(tournament.league, Role.PLAYER)
    answer = phone.post(at(tournament, "me"), {"entrant": me.pk}, follow=True)
    assert f"table 1, with {join_names(map(str, others))}" in words(answer)
    answer = phone.post(at(tournament, "me"), {"entrant": leaver.pk}, follow=True)
    assert "table 1, with" not in words(answer)


def test_a_phone_at_a_reseated_table_is_told(tournament, host):
    round_ = start_next(tournament)
    host.post(at(tournament, f"seatings/{round_.pk}/reseat"))
    game = round_.tables.all()[0].session
    assert "Round 1 has been reseated" in words(host.get(game.get_absolute_url()))


def test_reseating_is_offered_until_the_round_starts(tournament, host):
    round_ = start_next(tournament)
    enter_players(tournament, ["P09"])
    assert "P09 has no seat. Reseat round 1" in words(host.get(at(tournament)))
    play(round_.tables.all()[0], hands=1)
    assert "Reseat" not in words(host.get(at(tournament)))


def test_a_withdrawal_can_be_taken_back(tournament, host):
    mark = at(tournament, f"players/{tonight(tournament).roll[0].pk}/mark")
    answer = host.post(f"{mark}?status=withdrawn", follow=True)
    assert "7 of 8 here" in words(answer)
    assert "8 of 8 here" in words(host.post(undo_address(answer), follow=True))
    assert host.post(f"{mark}?status=asleep").status_code == 422


def test_a_blank_on_paper_is_never_a_zero(tournament, host):
    table = start_next(tournament).tables.all()[0]
    paper = at(tournament, f"tables/{table.pk}/paper")
    first, *totals = [f"total_{player.pk}" for player in table.players]
    given = dict.fromkeys(totals, "37") | {"hands": "2"}
    answer = host.post(paper, given)
    assert answer.context["form"].errors == {first: ["Enter a number."]}
    assert answer.content.count(b'value="37"') == 3
    answer = host.post(paper, given | {first: "−4", "sure": f"{first}:-4"}, follow=True)
    assert "On paper" in words(answer)
    assert b'value="-4"' in host.get(paper).content
    assert "On paper" not in words(host.post(undo_address(answer), follow=True))


@pytest.mark.parametrize(
    ("role", "shown"),
    [(Role.VIEWER, Role.VIEWER), (Role.PLAYER, Role.PLAYER), (Role.HOST, Role.PLAYER)],
)
def test_the_tv_shows_no_link_stronger_than_a_players_or_its_own(tournament, visitor, role, shown):
    answer = visitor(tournament.league, role).get(at(tournament, "tv"))
    assert answer.context["invitation"].url.endswith(tournament.league.links.get(role=shown).key)


def test_another_leagues_host_finds_nothing_under_their_own_address(tournament, visitor):
    other = checked_in(4)
    stranger = visitor(other.league, Role.HOST)
    table = start_next(tournament).tables.all()[0]
    assert (
        stranger.get(f"/leagues/{other.league_id}/tournaments/{tournament.pk}").status_code == 404
    )
    for page in (f"tables/{table.pk}/paper", f"players/{tonight(tournament).roll[0].pk}"):
        assert stranger.get(at(other, page)).status_code == 404


def test_every_page_keeps_names_as_text_at_every_stage(visitor):
    tournament = checked_in(2, rounds=1, smallest=2, final_size=2)
    enter_players(tournament, ["<b>x</b>"])
    host = visitor(tournament.league, Role.HOST)
    entrant = tonight(tournament).entrants["<b>x</b>"].pk

    def look():
        for page in ("", "order", "players", f"players/{entrant}", "tv", "print", "plan"):
            answer = host.get(at(tournament, page))
            assert answer.status_code == 200
            assert b"<b>x</b>" not in answer.content

    look()
    for _ in range(2):
        draft_next(tournament)
        look()
        host.post(at(tournament, f"seatings/{tonight(tournament).current.pk}/publish"))
        look()
        play(tonight(tournament).tables[-1], score=lambda name: int(name[1:].strip("b>x</") or 0))
        look()


@pytest.mark.parametrize("page", ["", "order", "players", "tv", "print"])
def test_queries_do_not_grow_with_the_night(visitor, page):
    counts = []
    for players, rounds in ((4, 1), (16, 2)):
        tournament = checked_in(players, rounds=3, hands=1)
        for _ in range(rounds):
            play_round(tournament)
        start_next(tournament)
        host = visitor(tournament.league, Role.HOST)
        with CaptureQueriesContext(connection) as queries:
            host.get(at(tournament, page))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_banner_costs_an_ordinary_game_one_query(django_assert_num_queries):
    session = SessionFactory()
    with django_assert_num_queries(1):
        assert not render_to_string(
            "tournament/partials/table_banner.html", {"session": session}
        ).strip()
