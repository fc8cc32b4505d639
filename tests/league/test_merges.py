"""Merges round discarded games and tournaments, and through the archive."""

import pytest

from games.engine import Refusal
from games.models import Player, Role, Session
from games.models.league.merges import Merge
from games.queries.relations import relations_to
from games.services.database.league_writes import HOST
from games.services.errors import Conflict
from games.services.game.add_events import record_event
from games.services.game.apply_corrections import apply_correction, undo_event
from games.services.game.plan_corrections import plan_restore
from games.services.game.sessions import discard_session
from games.services.league.leagues import delete_league
from games.services.league.players import dismiss_hint, merge_players, rename_player, undo_merge
from games.services.tournament.entrants import play_on_for
from games.services.tournament.setup import discard_tournament
from games.transfer.archive.sections.merges import MOVED
from tests.helpers import tournaments
from tests.helpers.archives import restore_archive, write_archive
from tests.helpers.factories import PlayerFactory, SessionFactory
from tests.helpers.full_league import Furnished
from tests.helpers.table_page import post, words
from tests.league.play_games import order, person, play, rows, take_back, through_an_archive, url


@pytest.fixture
def false_start(league):
    """A discarded game, in which Asha was typed twice."""
    play(league, "Ahsa Ben")
    play(league, "Asha Ben", day=2)
    return discard_session(play(league, "Ahsa Asha Ben", day=3), HOST)


def merge(league, extra, kept):
    return merge_players(person(league, extra), person(league, kept))


def test_a_discarded_game_does_not_block_a_merge_or_its_hint(league, host, false_start):
    assert "The same person?" in words(host.get(url("host", league)))
    into = {"into": person(league, "Asha").pk}
    host.post(url("merge-player", league, person(league, "Ahsa")), into)
    assert (order(league), rows(league)["Asha"].games) == ("Asha Ben", 2)
    for route in ("players", "start-game"):
        assert "Merged player" not in host.get(url(route, league)).text
    assert host.get(false_start.get_absolute_url()).status_code == 200


def test_that_game_comes_back_only_once_the_merge_is_undone(league, host, false_start):
    into = {"into": person(league, "Asha").pk}
    page = host.post(url("merge-player", league, person(league, "Ahsa")), into, follow=True)
    assert "first undo that merge" in words(post(host, "bring-back", false_start))
    assert Session.objects.get(pk=false_start.pk).discarded
    take_back(host, page)
    post(host, "bring-back", false_start)
    assert (rows(league)["Ahsa"].wins, rows(league)["Asha"].games) == (2, 2)
    assert league.players.count() == 3


@pytest.mark.parametrize("first_undone", ["Ahsa", "Ash"])
def test_a_chain_of_merges_comes_apart_in_any_order_after_an_import(
    league, false_start, first_undone
):
    PlayerFactory(league=league, name="Ash")
    merge(league, "Ahsa", "Ash")
    merge(league, "Ash", "Asha")
    league = through_an_archive(league)
    undo_merge(Merge.objects.get(name=first_undone))
    undo_merge(Merge.objects.get())
    assert Session.objects.get(discarded=True).record().players == ("Ahsa", "Asha", "Ben")
    assert (order(league), league.players.count()) == ("Ahsa Asha Ben", 4)


@pytest.mark.parametrize(("extra", "kept"), [("Ahsa", "Asha"), ("Asha", "Ahsa")])
def test_a_join_that_was_undone_does_not_block_a_merge(league, host, extra, kept):
    game = SessionFactory(league=league, players=["Asha", "Ben"])
    record_event(game, {"type": "join", "player": "Ahsa"}, HOST)
    join = game.events.get().pk
    undo_event(game, join, HOST)
    assert "The same person?" in words(host.get(url("host", league)))
    merge(league, extra, kept)
    assert Session.objects.get().record().players == (kept, "Ben")
    with pytest.raises(Conflict, match="first undo that merge"):
        apply_correction(game, lambda now: plan_restore(now, join), HOST)
    league = through_an_archive(league)
    undo_merge(Merge.objects.get())
    game = Session.objects.get()
    game = apply_correction(game, lambda now: plan_restore(now, game.events.get().pk), HOST)
    assert (list(game.sheet().totals), league.players.count()) == (["Asha", "Ben", "Ahsa"], 3)


def test_a_name_that_was_merged_away_does_not_come_back_unasked(league, host):
    play(league, "Bunty Ben")
    play(league, "Asha Ben", day=2)
    merge(league, "Bunty", "Asha")
    start = {"players": ["Bunty", "Ben"]}
    assert "Did you mean Asha" in words(host.post(url("start-game", league), start))
    host.post(url("start-game", league), start | {"meant:Bunty": "Asha"})
    assert (league.sessions.count(), league.players.count()) == (3, 2)


def test_a_discarded_tournament_does_not_block_a_merge_either(league):
    cup = tournaments.checked_in(league=league)
    discard_tournament(cup)
    merged = merge(league, "P01", "P02")
    with pytest.raises(Conflict, match="P01 and P02 were both in this tournament"):
        discard_tournament(cup, discarded=False)
    undo_merge(merged)
    discard_tournament(cup, discarded=False)
    assert sorted(tournaments.tonight(cup).entrants) == tournaments.numbered(8)


@pytest.mark.django_db
def test_a_merge_is_undone_after_an_import_as_it_would_have_been_before(visitor):
    ours = Furnished("Zenobia")
    league, kept = ours.league, PlayerFactory(league=ours.league, name="Kept")
    dismiss_hint(person(league, "Visitor"), ours.player)
    rename_player(kept, "Keeper")
    cup = tournaments.checked_in(league=league)
    play_on_for(cup, cup.entrants.first().pk, ours.player.name)

    def people(league):
        archive = write_archive(league)
        return (
            sorted(archive["players"], key=lambda player: player["name"]),
            [archive[section] for section in ("seasons", "tournaments", "merges")],
            [game["seats"] for game in archive["games"]],
            [device["owner"] for device in archive["devices"]],
        )

    before = people(league)
    merge_players(ours.player, kept)
    assert write_archive(league)["merges"][-1]["moved"].keys() == MOVED.keys()
    league = through_an_archive(league)
    visitor(league, Role.HOST).post(url("undo-merge", league, Merge.objects.get(name="Zenobia")))
    assert people(league) == before


def test_the_archive_has_thought_of_everything_that_a_merge_moves():
    assert {kind.key for kind in MOVED.values()} == set(relations_to(Player))


@pytest.mark.parametrize(
    "wrong",
    [
        {"kept": "Zed"},
        {"stand_in": "Ben"},
        {"moved": {"hats": []}},
        {"moved": {"seats": [["nowhere", "1"]]}},
        {"moved": {"devices": [[]]}},
    ],
)
def test_a_damaged_merge_is_refused(league, false_start, wrong):
    merge(league, "Ahsa", "Asha")
    archive = write_archive(league)
    delete_league(league)
    archive["merges"][0] |= wrong
    with pytest.raises(Refusal, match="In the archive's merges"):
        restore_archive(archive)
