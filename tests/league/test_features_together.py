"""What one part of the product does to another: people, games, tournaments, imports and bots."""

from datetime import UTC, datetime

import pytest
from django.apps import apps

from games.models import Device, Role, RuleSet, Session
from games.queries.digital.state import DigitalState
from games.services.database.league_writes import HOST
from games.services.game.add_events import record_event
from games.services.game.sessions import discard_session, start_rematch
from games.services.game.settings import move_session, rate_session, redate_session
from games.services.league.leagues import delete_league, save_rule_set
from games.services.league.players import add_players, merge_players, remove_player, undo_merge
from games.services.tournament.entrants import enter_players
from games.services.transfer.undo_import import undo_import
from tests.digital.game_pages import Game
from tests.helpers import tournaments
from tests.helpers.archives import write_archive
from tests.helpers.factories import LeagueFactory, PlayerFactory, SessionFactory
from tests.helpers.full_league import Furnished
from tests.helpers.game_records import points
from tests.helpers.player_removal import remove_as_suggested
from tests.helpers.routes import addresses
from tests.league.play_games import order, person, play, rows, season_of, through_an_archive

pytestmark = pytest.mark.django_db
LONG_AGO = datetime(2021, 2, 3, 20, tzinfo=UTC)


def removed(ours):
    remove_as_suggested(ours.player)


def discarded(ours):
    for game in ours.games:
        discard_session(game, HOST)


def refiled_and_merged(ours):
    start_rematch(ours.imported, HOST)
    redate_session(start_rematch(ours.finished, HOST), LONG_AGO, HOST)
    redate_session(ours.table.session, LONG_AGO, HOST)
    move_session(ours.imported, LeagueFactory(), HOST)
    undo_import(ours.league, ours.source.pk)
    merge_players(ours.player, PlayerFactory(league=ours.league, name="Kept"))


def comparable(league):
    """A restored device has a new id."""
    archive = write_archive(league)
    for row in (*archive["devices"], *(v for game in archive["games"] for v in game["history"])):
        for key in {"id", "device", "undone_by"} & row.keys():
            row[key] = True
    return archive


@pytest.mark.parametrize("change", [removed, discarded, refiled_and_merged])
def test_every_page_and_the_archive_survive(change, visitor):
    ours = Furnished("Zenobia")
    host = ours.seated_client(Role.HOST)
    pages = [url for url, view in addresses(ours.ids()) if "GET" in view.methods]
    for url in pages:
        if url.endswith(("standings", "order", ours.running.pk)):
            host.get(url)  # So that there is something remembered to go stale.
    change(ours)
    for url in pages:
        answer = host.get(url)
        assert answer.status_code < 500, url
        assert change is not removed or b"Zenobia" not in answer.content, url
    before = comparable(ours.league), rows(ours.league)
    restored = through_an_archive(ours.league)
    assert (comparable(restored), rows(restored)) == before


def test_deleting_a_league_leaves_only_its_phones():
    delete_league(Furnished("Zenobia").league)
    models = apps.get_app_config("games").get_models()
    assert [model for model in models if model.objects.exists()] == [Device]


def test_an_undone_merge_keeps_a_tournaments_rounds_with_their_entrant(league):
    cup = tournaments.checked_in(league=league)
    tournaments.play_round(cup)
    merge = merge_players(person(league, "P01"), PlayerFactory(league=league, name="P00"))
    tournaments.play_round(cup)
    undo_merge(merge)
    leader = tournaments.tonight(cup).order[0]
    assert (leader.player, leader.games, leader.points) == ("P01", 2, 20)


def test_someone_removed_is_not_seated_again_and_a_finished_night_stands(league):
    over, under_way = (
        tournaments.checked_in(league=league, rounds=n, final_size=0) for n in (1, 2)
    )
    for cup in (over, under_way):
        tournaments.play_round(cup)
    remove_player(person(league, "P01"))
    assert (
        sorted(map(str, tournaments.start_next(under_way).table_of)) == tournaments.numbered(8)[1:]
    )
    assert tournaments.tonight(over).entrants["Former player 1"].present


def test_a_removal_keeps_apart_two_titles_that_only_their_names_told_apart(league):
    merge_players(*add_players(league, ["Zed", "Zenobia"]))
    for name in ("Zed", "Zenobia"):
        season_of(league, f"{name} cup")
        save_rule_set(RuleSet(league=league, name=f"{name} rules", rules={"preset": "golf"}))
    remove_as_suggested(person(league, "Zenobia"))
    assert sorted(map(str, league.seasons.all())) == [
        "Former player 1 cup",
        "Former player 1 cup 2",
    ]
    assert "Ze" not in str(list(league.rule_sets.all()))


def test_undoing_an_import_spares_someone_who_has_entered_a_tournament():
    ours = Furnished("Zenobia")
    enter_players(ours.drafted, ["Visitor"])
    undo_import(ours.league, ours.source.pk)
    assert "Visitor" in tournaments.tonight(ours.drafted).entrants
    assert "Visitor" not in rows(ours.league)


def test_saving_a_plan_leaves_a_game_that_the_host_left_out(league):
    cup = tournaments.checked_in(league=league)
    game = tournaments.play_round(cup).tables.all()[0].session
    rate_session(game, False, HOST)
    tournaments.replan(cup, rounds=3)
    assert not Session.objects.get(pk=game.pk).rated


def test_a_bot_named_at_a_real_table_keeps_the_game_out_of_the_standings(visitor):
    league = Game(visitor, "golf", ("Asha",), 1, {}).league
    play(league, "Pip Ben")
    SessionFactory(
        league=league,
        players=["Asha", "Pip Bot"],
        events=[points(**{"Asha": 9, "Pip Bot": 0})],
        hands=1,
    )
    assert order(league) == "Pip Ben"


def test_a_digital_rematch_counts_only_when_the_host_says_so_again(visitor):
    game = Game(visitor, "temperature", ("Asha", "Ben"), 0, {"hands": 1}).seat_everyone()
    game.post("Asha", "rated", rated="yes")
    game.play("Asha", "call")
    game.post("Ben", "rematch")
    assert (game.session.rated, game.session.rematch.rated) == (True, False)


def test_a_restored_digital_game_waits_only_for_its_people(visitor):
    game = Game(visitor, "golf", ("Asha",), 2, {})
    through_an_archive(game.league)
    assert list(map(str, DigitalState(game.session).empty)) == ["Asha"]


def test_a_remembered_game_follows_its_filing(league, django_capture_on_commit_callbacks):
    game = SessionFactory(league=league)
    with django_capture_on_commit_callbacks(execute=True):
        rate_session(redate_session(game, LONG_AGO, HOST), False, HOST)
    record = record_event(game, points(Asha=1, Ben=2), HOST).record()
    assert (record.started, record.rated) == (LONG_AGO, False)


def test_a_remembered_game_knows_its_new_bots(visitor, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        game = Game(visitor, "golf", ("Asha", "Ben"), 1, {})
    assert "is a bot" in game.post("Asha", "seats/3/claim").text
