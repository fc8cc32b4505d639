"""Archives as files: any layout, damage, bombs, and the largest that the limits allow."""

import gzip
import io
import json
import random
import zlib

import pytest

from games.engine import Refusal, limits
from games.models import League, Session
from games.services.database.league_writes import HOST
from games.services.game.apply_corrections import correct_event
from games.transfer import json_stream
from games.transfer.archive import archive_file, write
from games.transfer.archive.read import read_archive
from games.transfer.archive.restore import store_archive
from games.transfer.export.game_and_standings import record_file
from games.transfer.grids.grid import MAX_CELLS
from tests.helpers.archives import write_archive
from tests.helpers.factories import LeagueFactory, SessionFactory
from tests.helpers.game_records import hand
from tests.transfer.read_file import games_in
from tests.transfer.test_archive import empty_the_install, eventful_league, tables

START = b'{"scorekeeper_archive":1,'
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def bring(content, uploaded=True):
    return store_archive(read_archive(io.BytesIO(content), uploaded))


@pytest.fixture
def archive(db):
    written = write_archive(eventful_league())
    empty_the_install()
    return written


def test_the_order_of_keys_and_the_white_space_do_not_matter(archive):
    expected = tables(bring(json.dumps(archive).encode()))
    backwards = json.dumps(dict(reversed(archive.items()))).encode()
    for content in (
        gzip.compress(backwards),
        json.dumps(archive, sort_keys=True, indent=4).encode("utf-16"),
    ):
        empty_the_install()
        assert tables(bring(content)) == expected


def test_a_large_archive_is_gzipped_and_reads_back(db, monkeypatch):
    league = eventful_league()
    plain, before = archive_file(league), tables(league)
    monkeypatch.setattr(write, "MAX_IMPORT_BYTES", 3000)
    extension, content = archive_file(league)
    assert (plain[0], extension, gzip.decompress(content)) == ("json", "json.gz", plain[1])
    empty_the_install()
    assert tables(bring(content)) == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda it: it[: it.index(b'"seasons"') - 200], r"games\[5\].*line \d+.*cut short"),
        (lambda it: gzip.compress(it)[:-9], "damaged or cut short"),
        (lambda it: it.replace(b'"misdeal"', b"misdeal"), r"games\[5\].*line \d+, column \d+"),
        (lambda it: it.replace(b'"points": 5', b'"points": 5, "points": 6'), r"games\[5\].*twice"),
        (lambda it: it.replace(b'"imports"', b'"games"'), "“games” is given twice"),
        (lambda it: it.replace(b"Maple", b"M\xe4ple"), "not UTF-8"),
        (lambda it: it + b"{}", "Extra data"),
    ],
)
def test_damage_is_named_before_anything_is_stored(
    archive, damage, message, django_assert_num_queries
):
    with django_assert_num_queries(0), pytest.raises(Refusal, match=message):
        bring(damage(json.dumps(archive, indent=1).encode()))


@pytest.mark.parametrize(
    ("start", "filler", "message"),
    [
        (b"", b"\0", "not a league's archive"),
        (START, b" ", "One entry can be at most 1 MB"),
        (START + b'"league":"', b"x", "One entry can be at most 1 MB"),
        (START + b'"league":[', b"{},", "million parts"),
        (START + b'"league":', b"[", "nesting too deep"),
        (START + b'"games":[', b"{},", r"games\[0\]"),
        (b'{"other":[', b"{},", "not a league's archive"),
        (START + b'"players":[', b'{"name":"A"},', "at most 1,000 players"),
        (START + b'"players":[', b'{"name":"A"},' + b" " * 10**5, "400 times its size"),
    ],
    ids=range(9),
)
def test_a_bomb_is_refused_before_much_of_it_is_read(start, filler, message, monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_VALUE_CHARACTERS", 2**20)
    monkeypatch.setattr(json_stream, "MAX_CELLS", 200_000)
    monkeypatch.setattr(limits, "MAX_ARCHIVE_ENTRIES", 1000)
    packer = zlib.compressobj(wbits=31)
    head = packer.compress(start) + packer.flush(zlib.Z_FULL_FLUSH)
    piece = packer.compress(filler * (2**20 // len(filler))) + packer.flush(zlib.Z_FULL_FLUSH)
    file = io.BytesIO(head + piece * 4000)
    with pytest.raises(Refusal, match=message):
        read_archive(file, uploaded=True)
    assert file.tell() < len(file.getvalue()) / 20


@pytest.mark.parametrize(
    "limit", ["MAX_ARCHIVE_ENTRIES", "MAX_ARCHIVE_EVENTS", "MAX_UNPACKED_ARCHIVE_BYTES"]
)
def test_only_an_upload_has_a_limit_to_its_size(archive, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(Refusal, match="at most"):
        bring(json.dumps(archive).encode())
    assert bring(json.dumps(archive).encode(), uploaded=False).sessions.count() == 6


def test_a_league_from_before_the_limits_still_moves(archive, monkeypatch):
    for name in (
        *("MAX_LEAGUE_GAMES", "MAX_LEAGUE_EVENTS", "SPARE_EVENTS", "MAX_GAME_VERSIONS"),
        *("MAX_EVENT_VERSIONS", "MAX_SEASONS", "MAX_RULE_SETS", "MAX_SEASON_ADJUSTMENTS"),
    ):
        monkeypatch.setattr(limits, name, 0)
    assert len(write_archive(bring(json.dumps(archive).encode()))["games"]) == 6


def game_by_cards(names, cards, hands):
    chance = random.Random(1)

    def dealt():
        pack = chance.sample(RANKS * 16, len(names) * cards)
        return hand(names[0], **{name: pack[n :: len(names)] for n, name in enumerate(names)})

    events = [dealt() for _ in range(hands)]
    return SessionFactory(
        league=LeagueFactory(), players=names, events=events, hand_size=cards, decks=8
    )


def widest_game(hands):
    """Each of these letters takes two characters in JSON."""
    return game_by_cards([f"{n:02}" + '"' * 38 for n in range(limits.MAX_PLAYERS)], 13, hands)


def test_the_longest_and_widest_game_is_one_entry_of_an_archive(db):
    game = widest_game(hands=1)
    before = archive_file(game.league)[1]
    shown = dict.fromkeys(game.record().players, RANKS)
    correct_event(game, game.log.hands[0].id, hand(min(shown), **shown), HOST)
    after = archive_file(game.league)[1]
    versions = limits.MAX_GAME_VERSIONS + limits.SPARE_EVENTS
    assert versions * (len(after) - len(before)) < json_stream.MAX_VALUE_CHARACTERS
    for marks, most in ((b"{[", MAX_CELLS), (b",", 5 * MAX_CELLS)):
        assert versions * sum(after.count(mark) - before.count(mark) for mark in marks) < most


def test_a_full_league_of_eight_at_a_table_by_cards_can_be_uploaded(db):
    game = game_by_cards([f"A name of twenty, #{n}" for n in range(8)], 7, hands=30)
    content = archive_file(game.league)[1]
    events = limits.MAX_LEAGUE_EVENTS + limits.SPARE_EVENTS
    games = events / 30
    assert limits.MAX_LEAGUE_GAMES <= games < limits.MAX_ARCHIVE_ENTRIES
    assert events < limits.MAX_ARCHIVE_EVENTS
    assert games * len(content) < limits.MAX_UNPACKED_ARCHIVE_BYTES
    assert games * len(gzip.compress(content, 5)) < limits.MAX_ARCHIVE_BYTES


def test_the_most_repetitive_of_leagues_is_not_taken_for_a_bomb(db):
    same = hand("A" * 40, **{letter * 40: 5 for letter in "ABCDEFGHIJKLMNOP"})
    game = SessionFactory(players=list(same["shown"]), events=[same] * 300)
    content = archive_file(game.league)[1]
    assert len(content) / len(gzip.compress(content)) < json_stream.MAX_SHRINKAGE / 2


def test_a_game_whose_record_is_past_2_mb_reads_back(db):
    game = widest_game(hands=1000)
    content = record_file(game)
    assert len(content) > limits.MAX_RECORD_BYTES
    assert games_in(content) == [game.record()]
    with pytest.raises(Refusal, match="limit of 2 MB"):
        games_in(content + b" ")


def test_a_game_that_is_in_another_league_here_leaves_nothing_behind(archive):
    bring(json.dumps(archive).encode())
    archive["league"]["id"] = "other"
    with pytest.raises(Refusal, match="a game that is already here"):
        bring(json.dumps(archive).encode())
    assert (League.with_hidden.count(), Session.objects.count()) == (1, 6)
