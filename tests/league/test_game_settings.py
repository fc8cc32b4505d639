"""Whether a game counts, when it was played, and moving it to another league."""

from datetime import UTC, datetime

import pytest

from games.models import Role, Session
from games.models.tournament import Tournament
from games.queries.relations import relations_to
from games.services.access.links import invite_guests
from games.services.database.league_writes import HOST, Actor
from games.services.errors import Conflict
from games.services.game.add_events import record_hand
from games.services.game.sessions import start_rematch
from games.services.game.settings import move_session
from games.services.league.leagues import delete_league, name_league
from tests.digital.game_pages import Game
from tests.helpers.factories import LeagueFactory, PlayerFactory, SessionFactory
from tests.helpers.game_records import points
from tests.helpers.table_page import post, words
from tests.league.play_games import order, person, play, rows, take_back, url


@pytest.fixture
def dorm(db):
    return LeagueFactory(name="The dorm")


def also_in(client, league, role):
    client.get(league.links.get(role=role).get_absolute_url())
    return client


def test_a_player_decides_whether_a_game_counts_only_until_it_is_over(league, host, visitor):
    player, game = visitor(league, Role.PLAYER), SessionFactory(league=league)
    page = post(player, "unrate", game)
    assert "Count this game" in words(page)
    take_back(player, page)
    assert Session.objects.get().rated
    finished = post(player, "end", game)
    assert "Don't count it" not in words(finished)
    assert post(player, "unrate", game).status_code == 403
    assert post(host, "unrate", game).status_code == 200


def test_a_guest_files_nothing(league, visitor):
    game = SessionFactory(league=league)
    guest = visitor(league, link=invite_guests(game))
    for route in ("rate", "unrate", "filing", "move-game"):
        assert post(guest, route, game).status_code == 403


def test_a_game_with_a_bot_cannot_be_made_to_count(league, host):
    game = SessionFactory(league=league)
    Session.objects.update(with_bots=True, rated=False)
    assert post(host, "rate", game).status_code == 409


def test_a_date_is_read_in_the_leagues_time_zone_and_must_have_passed(league, host):
    name_league(league, "Maple Hall", "Asia/Kolkata")
    game = play(league, "Asha Ben")
    post(host, "filing", game, started="2020-02-03T21:30")
    for wrong in ("2990-01-01T20:00", "0001-01-01T00:00", "yesterday"):
        assert post(host, "filing", game, started=wrong).status_code == 422
    assert Session.objects.get().started == datetime(2020, 2, 3, 16, tzinfo=UTC)


def test_a_moved_game_counts_for_the_namesakes_in_its_new_league(league, dorm, host):
    play(dorm, "Asha Ben")
    play(league, "Chen Dev")
    stray = play(league, "ASHA Chen", day=2)
    page = post(also_in(host, dorm, Role.HOST), "move-game", stray, to=dorm.pk)
    assert (rows(dorm)["Asha"].wins, rows(dorm)["Chen"].games) == (2, 1)
    assert order(league) == "Chen Dev"
    assert {player.name for player in league.players.all()} == {"Chen", "Dev"}
    take_back(host, page)
    assert (order(dorm), order(league)) == ("Asha Ben", "Asha Chen Dev")


@pytest.mark.parametrize("known_there", [False, True])
def test_taking_a_move_back_leaves_a_retired_player_retired(league, dorm, host, known_there):
    game = play(league, "Asha Ben")
    if known_there:
        play(dorm, "Asha Chen")
    host.post(url("retire-player", league, person(league, "Asha")), follow=True)
    take_back(host, post(also_in(host, dorm, Role.HOST), "move-game", game, to=dorm.pk))
    assert (order(league), person(league, "Asha").retired) == ("Asha Ben", True)


def test_taking_a_move_back_leaves_the_other_league_the_players_it_had(league, dorm, host):
    game = play(league, "Asha Ben")
    asha = PlayerFactory(league=dorm, name="Asha")
    take_back(host, post(also_in(host, dorm, Role.HOST), "move-game", game, to=dorm.pk))
    assert (order(league), list(dorm.players.all())) == ("Asha Ben", [asha])


def test_moving_takes_a_role_in_both_leagues(league, dorm, host, visitor):
    finished, running = play(league, "Asha Ben"), SessionFactory(league=league)
    assert post(host, "move-game", running, to=dorm.pk).status_code == 422
    also_in(host, dorm, Role.VIEWER)
    assert post(host, "move-game", running, to=dorm.pk).status_code == 422
    player = also_in(visitor(league, Role.PLAYER), dorm, Role.PLAYER)
    post(player, "move-game", running, to=dorm.pk)
    assert "Only the host" in words(post(player, "move-game", finished, to=dorm.pk))
    assert list(dorm.sessions.all()) == [running]


def test_nothing_of_a_moved_game_stays_behind(league, dorm, visitor):
    game = start_rematch(play(league, "Asha Ben"), HOST)
    guest, actor = visitor(league, link=invite_guests(game)), Actor(Role.HOST, key="waiting")
    record_hand(game, points(Asha=1, Ben=2), actor, number=9)
    moved = move_session(game, dorm, HOST)
    delete_league(league)
    again = record_hand(moved, points(Asha=1, Ben=2), actor, number=9)
    assert (again.sheet().totals, again.rematch_of) == ({"Asha": 1, "Ben": 2}, None)
    assert guest.get(game.get_absolute_url()).status_code == 200


def test_a_digital_game_plays_on_after_a_move(dorm, visitor):
    game = Game(visitor, "temperature", ("Asha", "Ben"), 0, {}).seat_everyone()
    also_in(game.phones["Ben"], dorm, Role.PLAYER)
    post(also_in(game.phones["Asha"], dorm, Role.PLAYER), "move-game", game.session, to=dorm.pk)
    delete_league(game.league)
    game.play(game.table.names(game.table.latest)[0], game.state.legal_moves(0)[0])
    assert (game.session.league, len(game.table.latest.played)) == (dorm, 1)


def test_a_tournaments_table_and_a_bots_game_stay(league, dorm):
    table, with_bot = play(league, "Asha Ben"), play(league, "Asha Robot")
    cup = Tournament.objects.create(league=league, name="Cup", rules={"preset": "golf"})
    cup.rounds.create(number=1).tables.create(number=1, session=table)
    league.players.filter(name="Robot").update(bot=True)
    for game in (table, with_bot):
        with pytest.raises(Conflict):
            move_session(game, dorm, HOST)
    assert not dorm.players.exists()


def test_moving_has_thought_of_every_relation_to_a_game():
    """A new kind of row that points at a game must be moved with it, or hold it back."""
    repointed = {"Seat", "Link", "Receipt", "Session"}
    untouched = {"Event", "Deal", "ImportedGame", "ImportedChange"}
    assert {key.model.__name__ for key in relations_to(Session)} == repointed | untouched | {
        "Table"
    }
