from datetime import date, timedelta

import pytest

from games.models.league.seasons import Season
from games.queries.league.results import load_league_results
from games.services.database.league_writes import HOST
from games.services.game.apply_corrections import correct_event
from games.services.league.seasons import accept_update, close_season
from tests.helpers.game_records import points
from tests.helpers.table_page import words
from tests.league.play_games import order, person, play, rows, season_of, take_back, url

SPRING = {"name": "Spring", "first": "2026-03-01", "last": "2026-03-31", "score": "average"}


def test_a_new_season_is_offered_from_the_first_game_without_one(league, host):
    play(league, "Asha Ben", day=2)
    play(league, "Asha Ben", day=20)
    assert 'value="2026-03-02"' in host.get(url("new-season", league)).text
    season_of(league, last=10)
    assert 'value="2026-03-20"' in host.get(url("new-season", league)).text


def test_a_season_ranks_as_the_host_chose(league, host):
    for finish in ("Asha Ben", "Ben Chen", "Ben Dev", "Chen Ben", "Dev Ben"):
        play(league, finish)
    page = host.post(url("new-season", league), SPRING, follow=True)
    spring = league.seasons.get()
    assert "Spring: 1 Mar to 31 Mar 2026" in words(page)
    assert order(league, spring).startswith("Asha")
    host.post(url("season", league, spring), SPRING | {"score": "total", "minimum_games": 2})
    assert order(league, spring) == "Ben Chen Dev Asha"
    assert "Asha needs 1 more game " in words(host.get(url("standings", league)))


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"last": "2026-02-28"}, "last"),
        ({"first": "soon"}, "first"),
        ({"last": "9999-12-31"}, "last"),
        ({"name": " WINTER "}, "name"),
        ({"name": "\u200b"}, "name"),
        ({"score": "luck"}, "score"),
        ({"minimum_games": "-1"}, "minimum_games"),
    ],
)
def test_a_mistake_is_shown_beside_its_field(league, host, wrong, field):
    season_of(league, "Winter")
    page = host.post(url("new-season", league), SPRING | wrong)
    assert (page.status_code, list(page.context["form"].errors)) == (422, [field])
    assert league.seasons.count() == 1


def test_an_adjustment_moves_its_season_only_and_shows_its_reason(league, host):
    play(league, "Asha Ben")
    spring = season_of(league, score="total")
    fine = {"player": person(league, "Asha").pk, "points": "-10.5", "reason": "Marked cards"}
    page = host.post(url("adjust-season", league, spring), fine, follow=True)
    assert host.post(url("adjust-season", league, spring), fine).status_code == 422
    assert (order(league, spring), order(league)) == ("Ben Asha", "Asha Ben")
    assert "Asha −10.5 : Marked cards" in words(host.get(url("standings", league)))
    behind = url("league-games", league, season=spring.pk, player=fine["player"])
    assert "−10.5 from the host" in words(host.get(behind))
    take_back(host, page)
    assert rows(league, spring)["Asha"].points == 10


@pytest.mark.parametrize(
    "wrong", [{"points": "0"}, {"points": "NaN"}, {"points": "1e9"}, {"reason": ""}, {"player": 0}]
)
def test_a_senseless_adjustment_is_refused(league, host, wrong):
    play(league, "Asha Ben")
    fine = {"player": person(league, "Asha").pk, "points": "2", "reason": "Snacks"}
    page = host.post(url("adjust-season", league, season_of(league)), fine | wrong)
    assert list(page.context["adjusting"].errors) == list(wrong)


def test_closing_crowns_the_champion_and_an_accepted_correction_moves_the_crown(league, host):
    final, spring = play(league, "Asha Ben"), season_of(league)
    assert "Champion" not in words(host.get(url("league", league)))
    closed = host.post(url("close-season", league, spring), follow=True)
    assert "Champion of Spring Asha" in words(closed)
    correct_event(final, final.log.versions[0].id, points(Asha=10, Ben=10), HOST)
    accept_update(spring, load_league_results(league).update_to(spring).digest)
    assert "Champions of Spring Asha & Ben" in words(host.get(url("league", league)))
    assert "Champions Asha Spring Ben Spring" in words(host.get(url("records", league)))
    assert "Champion" not in words(take_back(host, closed))


def test_closing_early_ends_the_season_tonight(league):
    spring = season_of(league)
    Season.objects.update(last=league.tonight + timedelta(days=30))
    close_season(spring)
    assert league.seasons.get().season_rules().last == league.tonight


def test_a_season_cannot_close_before_it_begins(league, host):
    spring = season_of(league)
    Season.objects.update(first=date(2990, 1, 1), last=date(2990, 2, 1))
    assert host.post(url("close-season", league, spring)).status_code == 409


def test_pages_open_on_the_season_under_way_or_just_over(league):
    def shown(day):
        return str(load_league_results(league).season_on(date(2026, 3, day)))

    season_of(league, "Early", first=2, last=10)
    season_of(league, "Late", first=20)
    play(league, "Asha Ben", day=5)
    assert [shown(1), shown(5), shown(15), shown(20)] == ["None", "Early", "Early", "Late"]
    play(league, "Asha Ben", day=12)
    assert shown(15) == "None"


def test_deleting_a_season_keeps_its_games(league, host):
    play(league, "Asha Ben")
    spring = season_of(league)
    host.post(url("delete-season", league, spring))
    assert load_league_results(league).seasons == []
    assert "Asha" in words(host.get(url("standings", league, season=spring.pk)))
