import json
import unicodedata
from datetime import date
from decimal import Decimal

import pytest

from games.engine import Refusal, read_rules
from games.models import Event, League, Penalty, Role, RuleSet, Session
from games.models.league.seasons import Adjustment, Season
from games.queries.league.results import load_league_results
from games.services.access.links import name_owner, register_device
from games.services.database.league_writes import HOST, Actor
from games.services.game.add_events import record_event
from games.services.game.apply_corrections import correct_event, undo_event
from games.services.game.sessions import discard_session, start_rematch
from games.transfer.archive import archive_file
from tests.helpers.archives import restore_archive, write_archive
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import hand, points

END = {"type": "end"}


def eventful_league():
    league = LeagueFactory(name="Maple Hall", timezone="Asia/Kolkata")
    # Ratings follow the order of games that started at the same moment.
    for scores in ((0, 5, 9), (9, 0, 5), (5, 9, 0), (0, 9, 9)):
        events = [points(**dict(zip(("Asha", "Ben", "Chen"), scores, strict=True))), END]
        last = SessionFactory(league=league, events=events, started="2026-03-14T21:00:00+05:30")
    discard_session(start_rematch(last, HOST), HOST)
    device, _ = register_device("an iPhone")
    name_owner(device, league, league.players.get(name="Ben"))
    phone = Actor(Role.PLAYER, device)
    game = SessionFactory(league=league, events=[hand("Asha", Asha=9, Ben=["2", "K"], Chen=3)])
    game = correct_event(game, game.log.hands[0].id, hand("Ben", Asha=9, Ben=4, Chen=3), phone)
    for event in (
        {"type": "join", "player": "Dev"},
        {"type": "rules", "rules": {"hand_size": 7}},
        hand("Dev", Asha=70, Dev=["A"] * 4 + ["2"] * 3),
    ):
        game = record_event(game, event, phone)
    for version in game.log.versions[:0:-1]:
        game = undo_event(game, version.id, phone)
    record_event(game, {"type": "penalty", "player": "Ben", "points": 5, "reason": "misdeal"}, HOST)
    RuleSet.objects.create(league=league, name="Friday", rules=read_rules("golf").as_json())
    season = Season.objects.create(
        league=league, name="Spring", first=date(2026, 1, 1), last=date(2026, 5, 1), score="rating"
    )
    chen = league.players.get(name="Chen")
    Adjustment.objects.create(season=season, player=chen, points=Decimal("-2.5"), reason="late")
    return league


@pytest.fixture
def league(db):
    return eventful_league()


def empty_the_install():
    Session.objects.all().delete()
    League.objects.all().delete()


def moved(league):
    _, content = archive_file(league)
    empty_the_install()
    return restore_archive(json.loads(content))


def tables(league):
    league_results = load_league_results(league)
    return [league_results.table(season) for season in (None, *league_results.seasons)]


def test_an_archive_restores_identical_standings(league):
    before = tables(league)
    assert [len(table) for table in before] == [3, 3]
    assert tables(moved(league)) == before


def test_a_restored_league_writes_the_same_archive(league):
    before = write_archive(league)
    after = write_archive(moved(league))
    old, new = before["devices"][0]["id"], after["devices"][0]["id"]
    text = json.dumps(after)
    for key in ("id", "device", "undone_by"):
        text = text.replace(f'"{key}": {new}', f'"{key}": {old}')
    assert json.loads(text) == before


def test_history_survives_with_who_did_what(league, visitor):
    def history():
        game = Event.objects.filter(state="undone").first().session
        page = visitor(game.league, Role.VIEWER).get(f"{game.get_absolute_url()}/history")
        return page.text[page.text.index("<ol") : page.text.index("</ol>")]

    before, penalties = history(), Penalty.objects.count()
    moved(league)
    assert "Ben&#x27;s phone" in before
    assert history() == before
    assert Penalty.objects.count() == penalties


@pytest.mark.parametrize("events", [[points(Asha=0, Ben=5)], [points(Asha=0, Ben=5), END]])
def test_a_digital_game_opens_without_its_moves(db, visitor, events):
    game = SessionFactory(events=events)
    Session.objects.update(digital=True, with_bots=True)
    game = moved(game.league).sessions.get()
    assert (game.digital, game.with_bots) == (True, True)
    page = visitor(game.league, Role.HOST).get(game.get_absolute_url(), follow=True)
    assert page.status_code == 200


def test_names_match_however_their_accents_are_encoded(db):
    league = SessionFactory(players=["Zoë", "Ben"], events=[points(Zoë=0, Ben=5), END]).league
    before, text = tables(league), archive_file(league)[1].decode()
    empty_the_install()
    assert tables(restore_archive(json.loads(unicodedata.normalize("NFD", text)))) == before


def test_links_stay_behind(league):
    keys = set(league.links.values_list("key", flat=True))
    assert b"sk_" not in archive_file(league)[1]
    fresh = set(moved(league).links.values_list("key", flat=True))
    assert len(fresh) == 3
    assert not fresh & keys


def test_a_league_that_is_here_is_not_added_again(league):
    with pytest.raises(Refusal, match="already here, as Maple Hall"):
        restore_archive(write_archive(league))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda a: a.update(scorekeeper_archive=2), "version 1, not “2”"),
        (lambda a: a.update(extras=[]), "“extras”"),
        (lambda a: a["league"].update(timezone="Mars"), "time zone"),
        (lambda a: a["players"].pop(0), "“Asha” is not among"),
        (lambda a: a["games"][-1].update(changed="soon"), r"games\[5\].changed"),
        (lambda a: a["games"][-1]["history"].pop(), "one live version"),
        (lambda a: a["games"][0]["record"]["events"][0]["points"].update(Zed=1), "Hand 1: Zed"),
        (lambda a: a["games"].append(a["games"][0]), "twice"),
    ],
)
def test_a_damaged_archive_is_refused_whole(league, damage, message):
    archive = write_archive(league)
    empty_the_install()
    damage(archive)
    with pytest.raises(Refusal, match=message):
        restore_archive(archive)
    assert not League.objects.exists()
    assert not Session.objects.exists()
