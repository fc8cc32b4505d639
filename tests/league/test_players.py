from decimal import Decimal

import pytest
from django.apps import apps

from games.engine.names.similar import lookalikes
from games.models import Device, Player, Role, RuleSet, Session
from games.models.league.players import DismissedHint
from games.models.league.seasons import Adjustment
from games.models.tournament import Tournament
from games.queries.league.players import by_earlier_name
from games.queries.relations import pointing, relations_to
from games.services.access.links import name_owner
from games.services.database.league_writes import HOST
from games.services.errors import Conflict, NotFound
from games.services.game.apply_corrections import undo_event
from games.services.league.anonymise_texts import texts_naming
from games.services.league.leagues import save_rule_set
from games.services.league.players import (
    add_players,
    merge_players,
    remove_player,
    rename_player,
    undo_merge,
)
from games.services.league.seasons import add_adjustment, close_season
from tests.helpers.factories import LeagueFactory, PlayerFactory, SessionFactory
from tests.helpers.game_records import points
from tests.helpers.player_removal import remove_as_suggested
from tests.helpers.table_page import words
from tests.league.play_games import END, order, person, play, rows, season_of, take_back, url


def everything_of(player):
    return {str(key): set(pointing(key, player).values_list("pk")) for key in relations_to(Player)}


def tie_to_everything(player):
    """Give a player one row of every kind that can point at one."""
    league = player.league
    play(league, f"{player} Ben")
    name_owner(Device.objects.create(digest="d", label="a phone"), league, player)
    reason = f"{player} brought snacks"
    season = season_of(league)
    add_adjustment(Adjustment(None, season.pk, player.pk, Decimal(1), reason))
    close_season(season)
    cup = Tournament.objects.create(league=league, name=f"{player} cup", rules={"preset": "golf"})
    cup.entrants.create(player=player)
    cup.entrants.create(player=person(league, "Ben"), played_by=player)
    merge_players(PlayerFactory(league=league, name="Nickname"), player)
    player.earlier_names.create(name="Maiden")
    DismissedHint.objects.create(one=player, other=person(league, "Ben"))
    DismissedHint.objects.create(one=person(league, "Ben"), other=player)
    assert [key for key, found in everything_of(player).items() if not found] == []


def test_adding_players_skips_those_who_are_known(league, visitor):
    play(league, "Asha Ben")
    player = visitor(league, Role.PLAYER)
    page = player.post(
        url("add-players", league), {"names": "ASHA\r\n\r\nZoë\nzoë\nDev"}, follow=True
    )
    assert "Added Zoë and Dev." in words(page)
    refused = player.post(url("add-players", league), {"names": f"Eli\n{'x' * 41}"})
    assert "at most 40 characters" in words(refused)
    assert "Eli\n" in refused.text
    assert league.players.count() == 4


def test_a_new_name_shows_in_old_games_and_wakes_their_pages(league, host):
    game = play(league, "Asha Ben")
    host.post(url("edit-player", league, person(league, "Asha")), {"name": "Asha K"})
    renamed = Session.objects.get()
    assert (renamed.sheet().winners, order(league)) == (("Asha K",), "Asha K Ben")
    assert renamed.revision > game.revision


def test_a_name_can_change_its_case_but_not_become_anothers(league, host):
    play(league, "asha Ben")
    address = url("edit-player", league, person(league, "asha"))
    assert "If they are one person, merge them" in words(host.post(address, {"name": "BEN"}))
    host.post(address, {"name": "Asha"})
    assert order(league) == "Asha Ben"


def test_earlier_names_lead_to_their_player_until_someone_else_takes_them(league):
    asha, slip = add_players(league, ["Asha", "Ahsa"])
    rename_player(slip, "Ash")
    merge_players(slip, asha)
    rename_player(asha, "Asha K")
    assert by_earlier_name(league) == dict.fromkeys(["asha", "ahsa", "ash"], asha)
    add_players(league, ["ASHA"])
    assert set(by_earlier_name(league)) == {"ahsa", "ash"}


def test_a_merge_adds_two_careers_up_and_can_be_taken_back(league, host):
    play(league, "Asha Ben")
    play(league, "Ahsa Ben", day=2)
    before, into = rows(league), {"into": person(league, "Asha").pk}
    page = host.post(url("merge-player", league, person(league, "Ahsa")), into, follow=True)
    assert (order(league), rows(league)["Asha"].wins) == ("Asha Ben", 2)
    take_back(host, page)
    assert rows(league) == before


def test_a_merge_and_its_undoing_move_every_relation(league):
    extra, kept = add_players(league, ["Ahsa", "Asha"])
    tie_to_everything(extra)
    theirs = everything_of(extra)
    merge = merge_players(extra, kept)
    assert all(found <= everything_of(kept)[key] for key, found in theirs.items())
    assert everything_of(undo_merge(merge)) == theirs
    assert not any(everything_of(kept).values())


def test_games_since_a_merge_stay_when_it_is_undone(league):
    play(league, "Ahsa Ben")
    merge = merge_players(person(league, "Ahsa"), PlayerFactory(league=league, name="Asha"))
    play(league, "Ben Asha", day=2)
    undo_merge(merge)
    assert [(rows(league)[name].games, rows(league)[name].wins) for name in ("Ahsa", "Asha")] == [
        (1, 1),
        (1, 0),
    ]
    with pytest.raises(NotFound):
        undo_merge(merge)


def test_a_merge_cannot_be_undone_onto_a_newcomer_of_that_name(league):
    merge = merge_players(*add_players(league, ["Ahsa", "Asha"]))
    play(league, "Ahsa Ben")
    with pytest.raises(Conflict, match="There is a new Ahsa"):
        undo_merge(merge)


def test_two_who_sat_in_one_game_are_not_merged(league, host):
    play(league, "Asha Ben")
    address = url("merge-player", league, person(league, "Asha"))
    refused = host.post(address, {"into": person(league, "Ben").pk})
    assert "both sat in Temperature on 1 March 2026" in words(refused)
    assert host.post(address, {"into": PlayerFactory(league=LeagueFactory()).pk}).status_code == 422
    assert order(league) == "Asha Ben"


def test_two_who_entered_one_tournament_are_not_merged_even_in_part(league):
    extra, kept = add_players(league, ["Ahsa", "Asha"])
    tie_to_everything(extra)
    Tournament.objects.get().entrants.create(player=kept)
    theirs = everything_of(extra)
    with pytest.raises(Conflict, match="both entered in one tournament"):
        merge_players(extra, kept)
    assert everything_of(extra) == theirs


def test_someone_retired_keeps_their_results_and_is_not_offered(league, host):
    play(league, "Asha Ben")
    page = host.post(url("retire-player", league, person(league, "Asha")), follow=True)
    assert "Asha" not in host.get(url("start-game", league)).text
    assert order(league) == "Asha Ben"
    take_back(host, page)
    assert "Asha" in host.get(url("start-game", league)).text


def test_someone_removed_is_named_nowhere_and_the_others_results_stand(league, host):
    leaver = PlayerFactory(league=league, name="Zenobia")
    tie_to_everything(leaver)
    save_rule_set(RuleSet(league=league, name="Zenobia's rules", rules={"preset": "golf"}))
    season_of(league, "The very long ZENOBIA memorial cup 2026")
    blamed = {"type": "penalty", "player": "Ben", "points": 5, "reason": "hid nickname's cards"}
    game = SessionFactory(league=league, events=[blamed, points(Asha=0, Ben=1, Chen=2), END])
    undo_event(game, game.log.versions[0].id, HOST)
    league.uploads.create(name="zenobia.csv", content=b"Zenobia,Ben")
    before, revision = rows(league), Session.objects.get(pk=game.pk).revision
    assert "nickname" in host.get(f"{game.get_absolute_url()}/history").text

    assert "cannot be undone" in words(host.get(url("remove-player", league, leaver)))
    remove_as_suggested(leaver)

    models = apps.get_app_config("games").get_models()
    stored = str([list(model.objects.values()) for model in models]).lower()
    assert "zenobia" not in stored
    assert "nickname" not in stored
    assert "nickname" not in host.get(f"{game.get_absolute_url()}/history").text
    assert Session.objects.get(pk=game.pk).revision > revision
    assert "Zenobia" not in host.get(url("standings", league)).text
    assert rows(league)["Ben"] == before["Ben"]
    assert rows(league)["Former player 1"].place == before["Zenobia"].place
    assert host.get(url("edit-player", league, leaver)).status_code == 404


def test_removing_an_initial_spares_ordinary_words(league):
    slip = {"type": "penalty", "player": "B", "points": 1, "reason": "a dig at A, Again"}
    SessionFactory(league=league, players=["A", "B"], events=[slip])
    remove_player(person(league, "B"))
    [text] = texts_naming(person(league, "A"), "Former player 2")
    remove_player(person(league, "A"), {text.key: text.reworded})
    [penalty] = Session.objects.get().record().events
    assert (penalty.player, penalty.reason) == (
        "Former player 1",
        "a dig at Former player 2, Again",
    )


@pytest.mark.parametrize(
    "pair",
    [("Asha", "Ashaa"), ("Ahsa", "Asha"), ("Ben", "Benn"), ("Joao", "João"), ("Asha", "Asha K.")],
)
def test_a_slip_looks_alike(pair):
    assert lookalikes([*pair, "Chen"]) == [pair]


def test_short_names_numbers_and_patterns_do_not():
    patterned = [f"Sam {letter}" for letter in "ABCDEFG"]
    assert lookalikes(["Ben", "Bea", "JL", "JG", "Room 11", "Room 12", *patterned]) == []
