"""Damaged files, from a seed: each gives a result or a refusal in one line, never a crash.

For a longer run: FUZZ_ROUNDS=20000 FUZZ_SEED=2 pytest tests/transfer/test_fuzz.py
"""

import copy
import io
import json
import os
import random
from collections import Counter

import pytest
from django.db import transaction

from games.engine import Refusal, read_rules, replay
from games.models import Role
from games.transfer.archive.read import read_archive
from games.transfer.archive.restore import store_archive
from games.transfer.questions import Questions, Unanswered
from games.transfer.read_file import read_file, record_of
from tests.helpers.archives import write_archive
from tests.helpers.game_records import record
from tests.helpers.tournaments import checked_in, draft_next, play_round
from tests.transfer.make_workbooks import SAMPLES, ods, package, parts_of, xlsx
from tests.transfer.test_archive import empty_the_install, eventful_league
from tests.transfer.test_exports import EVERYTHING
from tests.transfer.test_workbooks import GAME, OTHER

ROUNDS, SEED = int(os.environ.get("FUZZ_ROUNDS", 600)), os.environ.get("FUZZ_SEED", "1")
CELLS = [
    *("", "-", "0", "1", "2", "-1", "1.5", "1,000", "1e99", "9" * 300, "²", "٣", "1/2/3", "0/0/00"),
    *("14 Mar", "2026-02-30", "9999-12-31", "2026-03-14T25:00", "2026-03-14T01:00+99:00", "46095"),
    *("Total", "Hand", "Game 2", "Date", "Player", "Points", "Penalty", "Round", "#", "#REF!"),
    *('"', "'", ";", "\t", "\n", "\n\n", "\x00", "\u200b", "Asha", "x" * 41, "<", "&", "A0", "s"),
]
VALUES = [
    *(None, True, 0, 1, -1, 3, 17, 1.5, 2**31, 10**30, "", "Asha", "Dev", "\x00", "\ud800", "JK"),
    *(
        "x" * 300,
        "live",
        "undone",
        "hand",
        "join",
        "golf",
        "NaN",
        "1e999",
        "0001-01-01T00:00+09:00",
    ),
    *("9999-12-31", "2026-03-14T21:00", [], {}, [[]], ["Asha"], {"Asha": 1}, {"type": "end"}),
]
SHAPES = [
    b"Game,Player,R1,R2,Total\n1,Asha,5,0,5\n1,Ben,2,7,9\n2,Asha,4,,4\n2,Ben,3,,3",
    b"14 Mar 2026\nAsha,Ben\n5,2\n0,7\n\nGame 2\nBen,Asha\n3,4\nTotal,4",
]


def damage_bytes(content, chance):
    start = chance.randrange(len(content) + 1)
    end = start + chance.choice((0, 1, 1, 5, 40))
    filling = chance.choice((b"", chance.randbytes(1), chance.choice(CELLS).encode()))
    return content[:start] + filling + content[end:]


def damage_cells(content, chance):
    rows = [line.split(b",") for line in content.splitlines()] or [[b""]]
    row = chance.choice(rows)
    match chance.randrange(6):
        case 0:
            rows.insert(chance.randrange(len(rows)), row[: chance.randrange(9)])
        case 1:
            rows.remove(row)
        case _:
            row[chance.randrange(len(row))] = chance.choice(CELLS).encode()
    return b"\n".join(map(b",".join, rows))


def damage_json(data, chance):
    data, places = copy.deepcopy(data), []
    waiting = [data]
    for node in waiting:
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            places.append((node, key))
            waiting += [node[key]] if isinstance(node[key], dict | list) else []
    (node, key), (other, other_key) = chance.choice(places), chance.choice(places)
    match chance.randrange(5):
        case 0:
            del node[key]
        case 1:
            node[key] = copy.deepcopy(other[other_key])
        case _:
            node[key] = copy.deepcopy(chance.choice(VALUES))
    return data


def score(content, chance):
    """Read a file to the end, answering its questions at random and overruling a few."""
    given = {}
    for _ in range(30):
        questions = Questions(given)
        try:
            games = read_file(content, questions)
        except Unanswered:
            for asked in questions.asked.values():
                if not asked.usual or chance.random() < 0.1:
                    given[asked.key] = chance.choice(list(asked.choices))
        else:
            return [replay(record_of(game, read_rules("yaniv"))).as_json() for game in games]
    raise AssertionError("The questions never end.")


def fuzz(make, read, rounds):
    outcomes = Counter()
    for number in range(rounds):
        chance = random.Random(f"{SEED} {number}")
        content = make(chance)
        try:
            read(content, chance)
            outcomes["read"] += 1
        except Refusal as refusal:
            [line] = refusal.message.splitlines()
            assert 10 < len(line) < 500, content
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"Round {number}: {content[:3000]}")
            raise
    assert min(outcomes["read"], outcomes["refused"]) > rounds // 50


def test_score_sheets():
    samples = [path.read_bytes() for path in sorted(SAMPLES.glob("*.csv"))] + SHAPES

    def make(chance):
        content = chance.choice(samples)
        for _ in range(chance.randint(1, 5)):
            content = chance.choice((damage_bytes, damage_cells, damage_cells))(content, chance)
        return content

    fuzz(make, score, 3 * ROUNDS)


@pytest.mark.parametrize("book", [xlsx, ods])
def test_workbooks(book):
    parts = parts_of(book({"March": GAME, "April": OTHER}))
    names = [name for name in parts if any(w in name for w in ("work", "shared", "content.xml"))]

    def make(chance):
        if chance.random() < 0.3:
            return damage_bytes(package(parts), chance)
        name = chance.choice(names)
        pieces = parts[name].split(b'"')
        if chance.random() < 0.5:
            pieces[chance.randrange(1, len(pieces), 2)] = chance.choice(CELLS).encode()
            return package(parts | {name: b'"'.join(pieces)})
        return package(parts | {name: damage_bytes(parts[name], chance)})

    fuzz(make, score, ROUNDS // 3)


def test_game_records():
    more = [
        {"type": "rules", "rules": {"threshold": 80, "hand_size": 7}},
        {"type": "reseat", "players": ["Dev", "Asha"], "dealer": "Dev"},
    ]
    game = record(events=EVERYTHING + more, started="2026-03-14T21:30:00+05:30", values={"K": 0})

    def make(chance):
        if chance.random() < 0.3:
            return damage_bytes(json.dumps(game).encode(), chance)
        return json.dumps(damage_json(game, chance)).encode()

    fuzz(make, score, ROUNDS)


@pytest.fixture
def restore(visitor):
    def restore_and_look(content, chance):
        """Whatever is let in must also be fit to show, and to be written out again."""
        with transaction.atomic():
            league = store_archive(read_archive(io.BytesIO(content), uploaded=True))
            viewer = visitor(league, Role.VIEWER)
            games = [f"{game.get_absolute_url()}/history" for game in league.sessions.all()]
            nights = [night.get_absolute_url() for night in league.tournaments.kept()]
            for page in (f"{league.get_absolute_url()}/standings", *(nights or games)):
                assert viewer.get(page).status_code == 200
            write_archive(league)
            transaction.set_rollback(True)

    return restore_and_look


def test_archives(restore):
    archive = write_archive(eventful_league())
    # Fewer rules and games, so that the damage falls on the rest more often.
    del archive["games"][:3]
    for game in archive["games"]:
        game["record"]["rules"] = {"preset": "temperature"}
    archive["rule_sets"][0]["rules"] = {"preset": "golf"}
    empty_the_install()
    fuzz(lambda chance: json.dumps(damage_json(archive, chance)).encode(), restore, ROUNDS // 8)


def test_tournaments_in_archives(restore):
    tournament = checked_in(4, final_size=2)
    play_round(tournament, score={"P01": 0, "P02": 3, "P03": 5, "P04": 9}.get)
    draft_next(tournament)
    archive = write_archive(tournament.league)
    archive["tournaments"][0]["rules"] = {"preset": "temperature"}
    empty_the_install()

    def make(chance):
        damaged = damage_json(archive["tournaments"], chance)
        return json.dumps(archive | {"tournaments": damaged}).encode()

    fuzz(make, restore, ROUNDS // 12)
