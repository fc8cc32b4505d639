import json
from datetime import datetime

import pytest

from games.engine import BadSheet, Refusal, TooLarge, read_rules, replay
from games.transfer.questions import Questions, Unanswered
from games.transfer.read_file import read_file
from tests.transfer.make_workbooks import SAMPLES
from tests.transfer.read_file import games_in, notes_on, totals

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
ONE_GAME = (SAMPLES / "one-game.csv").read_text(encoding="utf-8")
TOTALS = {"Asha": 57, "Ben": 29, "Zoë": 62}
TWO_GAMES = [{"Asha": 5, "Ben": 9}, {"Asha": 4, "Ben": 3}]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_sheets(name):
    expected, content = EXPECTED[name], (SAMPLES / name).read_bytes()
    if "refuse" in expected:
        with pytest.raises(BadSheet, match=expected["refuse"]):
            totals(content)
    elif "asks" in expected:
        with pytest.raises(Unanswered) as asked:
            totals(content)
        assert asked.value.message == expected["asks"]
        if "totals_if_running" in expected:
            assert totals(content, scores="running") == expected["totals_if_running"]
        else:
            assert totals(content, rows="games") == expected["totals_if_games"]
    else:
        assert totals(content) == expected["totals"]
        notes = notes_on(content)
        assert len(notes) == ("warning" in expected)
        assert all(expected["warning"] in note for note in notes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ", ", "])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_however_it_was_saved(encoding, separator, line_end):
    content = ONE_GAME.replace(",", separator).replace("\n", line_end).encode(encoding)
    assert totals(content) == [TOTALS]


def test_an_encoding_that_is_assumed_is_said_and_can_be_chosen():
    content = "Hand,Аня,Борис\n1,0,5\n".encode("cp1251")
    assert "not UTF-8" in notes_on(content)[0]
    assert totals(content, encoding="cp1251") == [{"Аня": 0, "Борис": 5}]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nHand;Asha;Ben\n1;5,0;2,0\n2;0;7",
        "```\n| Hand | Asha | Ben |\n|---|--:|--:|\n| 1 | 5 | 2 |\n| 2 | 0 | 7 |\n```",
        "Report,Scores\nRows,2\n\nROUND NO.,Asha,Ben\n,pts,pts\nRound 1,+5,２\nRound 2,0.0,7e0",
        ",Players,Players\n,Asha,Ben\nR1,5,2\nR2,0,7\nTotal,5,9\nAverage,2.5,4.5",
        'Hand,Asha,Ben,Total,Winner,Notes\n1,5,2,7,Ben,\n2,0,7,7,Asha,"long,\nnote"\n3,,,0,,',
        "Hand,Asha,Ben\n2,0,7\n1,5,2",
        "Asha,Ben\n5,2\n0,7\n5,9",
        "Hand,Asha,Ben\n1,8,2\n2,0,7\nPenalty,−3,",
        "Player,1,2,Total\nAsha,5,0,5\nBen,2,7,9",
        ",Hand 1,Hand 2\nAsha,5,0\nBen,2,7",
        "Hand,Asha,Ben,,Remember that the lowest total wins and 300 is out\n1,5,2\n2,0,7",
        "Name,Score\nAsha,5\nBen,2\nasha,0\nBEN,7",
        "hand,player,points\n1,Asha,5\n2,Asha,0\n1,Ben,2\n2,Ben,7",
        "hand,player,points\n1,Asha,5\n,Ben,2\n2,Asha,0\n,Ben,7",
        "Game,Hand,Asha,Ben\n,1,5,2\n1,2,0,7",
        "Date,Game,Hand,Asha,Ben\n2026-03-14,1,1,5,2\n2026-03-15,1,2,0,7",
        "Hand,Asha,Ben\n1,5,2\n2,5,9\nTotal,5,9",
    ],
)
def test_the_ways_people_keep_one_game(text):
    assert totals(text) == TWO_GAMES[:1]


@pytest.mark.parametrize(
    "text",
    [
        "Hand,Asha,Ben\n1,5,2\n2,0,7\n1,4,3",
        "Hand,Asha,Ben\n1,5,2\n2,0,7\nTotal,5,9\n1,4,3\nTotal,4,3",
        "Asha,Ben\n5,2\n0,7\nGame 2\n4,3",
        "Game 1\nAsha,Ben\n5,2\n0,7\n\nGame 2\nBen,Asha\n3,4",
        "Date,Hand,Asha,Ben\n14 March 2026,1,5,2\n,2,0,7\n15 March 2026,3,4,3",
        "Game,Asha,Ben\n1,5,2\n2,4,3\n1,0,7",
        "Date,Game,Asha,Ben\n2026-03-14,1,5,2\n,1,0,7\n2026-03-15,1,4,3",
        "Game,Player,R1,R2\n1,Asha,5,0\n1,Ben,2,7\n2,Asha,4,\n2,Ben,3,",
        "Player,2026-03-14,2026-03-15\nAsha,5,4\nBen,9,3",
        "Game,Hand,Asha,Ben\n1,1,5,2\n1,2,0,7\nFinal,1,4,3",
        "Game,Name,Total\n1,Asha,5\n1,Ben,9\n2,Asha,4\n2,Ben,3",
    ],
)
def test_the_ways_people_part_two_games(text):
    assert totals(text) == TWO_GAMES


@pytest.mark.parametrize(
    "spelt",
    [
        *("2026-03-14", "2026/3/14", "20260314", "14/03/2026", "3/14/26", "14.03.2026", "46095"),
        *("14-Mar-26", "Sat 14th March 2026", "March 14, 2026", "14. März 2026", "2026年3月14日"),
    ],
)
def test_every_spelling_of_a_date(spelt):
    [game] = games_in(f"Date;Hand;Asha;Ben\n{spelt};1;0;5")
    assert game.when == datetime(2026, 3, 14)


def test_a_time_keeps_its_zone_and_the_small_hours_belong_to_the_night_before():
    text = "Date,Hand,Asha,Ben\n2026-03-14T23:50+05:30,1,5,2\n2026-03-15T00:10+05:30,2,0,7"
    [game] = games_in(text)
    assert game.when.isoformat() == "2026-03-14T23:50:00+05:30"
    [game] = games_in("Date,Hand,Asha,Ben\n3/14/2026 9:05 PM,1,5,2")
    assert game.when == datetime(2026, 3, 14, 21, 5)


@pytest.mark.parametrize(
    ("text", "key", "answers"),
    [
        (
            "Date,Hand,Asha,Ben\n03/04/2026,1,0,5",
            "dates",
            {"day-first": datetime(2026, 4, 3), "month-first": datetime(2026, 3, 4)},
        ),
        ("Date,Hand,Asha,Ben\n14 Mar,1,0,5", "year", {"2025": datetime(2025, 3, 14)}),
    ],
)
def test_a_doubtful_date_is_asked_about(text, key, answers):
    with pytest.raises(Unanswered) as asked:
        games_in(text)
    assert asked.value.question.key == key
    assert {answer: games_in(text, **{key: answer})[0].when for answer in answers} == answers


def test_one_plain_date_settles_the_rest():
    games = games_in("Date,Hand,Asha,Ben\n03/04/2026,1,0,5\n03/14/2026,1,0,5")
    assert [game.when.day for game in games] == [4, 14]


@pytest.mark.parametrize(
    ("text", "key", "answer", "expected"),
    [
        ("Hand,Table,Asha,Ben\n1,4,5,2\n2,2,0,7", "column:table", "ignore", TWO_GAMES[:1]),
        ("Hand,Asha,Ben,\n1,5,2,9\n2,0,7,1", "column:d", "ignore", TWO_GAMES[:1]),
        ("Vuelta,Asha,Ben\n1,5,2\n2,0,7\n3,0,0", "column:vuelta", "hand", TWO_GAMES[:1]),
        ("Hand,Max Pot,Ben\n1,5,2", "column:max pot", "player", [{"Max Pot": 5, "Ben": 2}]),
        ("Hand,Asha,Ben\n1,1.250,2", "numbers", "thousands", [{"Asha": 1250, "Ben": 2}]),
        ("Date,Asha,Ben\n2026-03-14,5,9\n2026-03-14,4,3", "rows", "games", TWO_GAMES),
        ("Date,Asha,Ben\n2026-03-14,5,2\n2026-03-15,0,7", "rows", "hands", TWO_GAMES[:1]),
        ("Hand,Asha,Ben\n1,1,2\n2,4,7", "scores", "each-hand", TWO_GAMES[:1]),
    ],
)
def test_what_is_ambiguous_is_asked(text, key, answer, expected):
    with pytest.raises(Unanswered) as asked:
        totals(text)
    assert asked.value.question.key == key
    assert totals(text, **{key: answer}) == expected


def test_running_totals_with_one_fall_are_still_asked_about():
    rows = [f"{n},{10 * n},{7 * n},{50 if n == 9 else 12 * n}" for n in range(1, 10)]
    with pytest.raises(Unanswered, match="hardly ever fall"):
        totals("\n".join(["Hand,Asha,Ben,Chen", *rows]))


def test_every_open_question_is_found_at_once():
    questions = Questions()
    with pytest.raises(Unanswered):
        read_file(b"Date,Week,Asha,Ben\n03/04/2026,7,5,9\n04/04/2026,5,4,3", questions)
    assert [question.key for question in questions.open] == ["column:week", "dates", "rows"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\nHand,Asha,Ben\n1,0,2.5", "row 4, column Ben: 2.5 is not a whole number"),
        ("Hand,Asha,Ben\n1,#REF!,2\n2,4,1", "row 2, column Asha: #REF! is not a number"),
        ("Hand,Asha,Ben\n1,0,10001", "row 2, column Ben: 10001 is not between"),
        ("Hand,Asha,ASHA \n1,0,2", "row 1, column C: Asha is there twice"),
        (f"Hand,Asha,{'B' * 41}\n1,0,2", "row 1, column C: A name can have at most 40"),
        ("Date,Hand,Asha,Ben\n31/02/2026,1,0,2", "row 2, column Date: 31/02/2026 is not a date"),
        ("Date,Hand,A,B\n14/3/26,1,0,2\n3/15/26,1,0,2", "row 3, column Date: .* the day first"),
        ("Hand,Asha,Ben\n1,0,2\n2,3,0\n2,0,1", "row 4: hand 2 comes after hand 2"),
        ("Hand,Asha,Ben\n1,0,2\n2,3,0\nBest of,0,1", "row 4, column Hand: Best of is not"),
        ("Hand,Asha,Ben\n1,0,2\n2,3,0\n,4,2", "row 4 has no hand number"),
        ("Game,Hand,A,B\nabout 1,1,0,2\n1,2,3,0\n1,3,0,1", "row 2, column Game: about 1"),
        ("hand,player,points\n1,Asha,5\n1,asha,2", "row 3, column player: Asha has two scores"),
        ('Hand,Asha,Ben,Notes\n1,0,2,"oops\n2,3,0,\n3,0,1,', "row 2: a quotation mark"),
        ("Hand Asha Ben Chen\n1 0 2 4\n2 3 0", "row 3 has 3 cells under 4 headings"),
        ("Hand,Asha,Ben\n1,0,", "the game from row 2: A game needs at least two"),
        ("Player,Points,Games,Wins\nAsha,10,1,1\nBen,0,1,0", "No scores were found"),
        ("1,2,3\n4,5,6", "No scores were found"),
        ("", "No scores were found"),
        ("%PDF-1.7", "not a score sheet"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(Refusal, match=message):
        totals(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Hand,Asha,Ben\n1,5,2\n2,4,", "row 3 has one score, so it counts as a penalty."),
        ("Hand,A,B,C\n1,5,2,x\n2,0,3,4", "A cell that says x was read as sitting out."),
        ("Hand,Asha,Ben,Joker\n1,5,2,7", "Column Joker has numbers, but was not read as a player."),
        ("Hand,Asha,Ben,Mood\n1,5,2,grim", "Column Mood has no scores, so it was left out."),
        ("Name,Score\nAsha,5\nAsha.,2", "Asha and Asha. were read as two people."),
    ],
)
def test_what_is_assumed_is_said(text, note):
    assert notes_on(text) == [note]


def test_players_sit_in_the_order_of_their_columns_and_the_game_is_closed():
    [game] = games_in("Hand,Asha,Ben,Chen\n1,,5,2\n2,4,0,3")
    record = game.record(read_rules("points"))
    assert record.players == ("Asha", "Ben", "Chen")
    assert record.events[-1].type == "end"


def test_totals_as_written_do_not_drop_at_a_milestone_again():
    yaniv, text = read_rules("yaniv"), "Hand,Asha,Ben\n1,60,2\n2,{},7"
    [hands], [running] = games_in(text.format(40)), games_in(text.format(100), scores="running")
    assert replay(hands.record(yaniv)).totals["Asha"] == 50
    assert replay(running.record(yaniv)).totals["Asha"] == 100


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"1," * (10 * 2**20 + 1), "20 MB"),
        (lambda: b"Asha,Ben\n1,2\n" + b"," * 2_000_001, "2 million cells"),
        (lambda: b"Asha,Ben\n" + b"1,0\n0,1\n" * 1001, "2,000 events"),
        (lambda: ",".join(f"P{n}" for n in range(17)).encode() + b"\n" + b"1," * 17, "16 players"),
    ],
)
def test_a_file_past_a_limit_is_told_which(make, limit):
    with pytest.raises(TooLarge, match=limit):
        totals(make())
