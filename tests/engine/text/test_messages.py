import copy
import json
import pickle

import pytest

from games.engine.text import SENTENCES, Amount, add_sentences, message
from games.engine.text.rendering import render

OUT = {"plural": "names", "one": "{names} is out.", "other": "{names} are out."}


@pytest.mark.parametrize(
    ("sentence", "value", "text"),
    [
        ("{it:+}", 5, "+5"),
        ("{it:,}", 12000, "12,000"),
        ("{it:capital}", "false call by McKay", "False call by McKay"),
        ("{it}", ("Asha", "Ben", "Chen"), "Asha, Ben and Chen"),
        ("{it:or}", [4, 6, 8], "4, 6 or 8"),
        ("{it:commas}", ["Asha", "Ben"], "Asha, Ben"),
        ("{it}", Amount(1, "sips"), "1 sip"),
        ("{it}", "{it:+} \\1", "{it:+} \\1"),
    ],
)
def test_a_blank_is_filled_in_its_style(sentence, value, text):
    assert render("test", {"it": value}, {**SENTENCES, "test": sentence}) == text


def test_a_plural_follows_the_length_of_a_list():
    sentences = {**SENTENCES, "out": OUT}
    assert render("out", {"names": ["Asha"]}, sentences) == "Asha is out."
    assert render("out", {"names": ["Asha", "Ben"]}, sentences) == "Asha and Ben are out."


def test_a_message_inside_another_is_translated_and_handed_over_too():
    inner = message("list.or", first="Asha", last="Ben")
    outer = message("list.and", first=inner, last=Amount(2, "sips"))
    french = {"list.and": "{first} et {last}", "list.or": "{first} ou {last}"}
    assert outer.translated(french) == "Asha ou Ben et 2 sips"
    assert json.loads(json.dumps(outer.as_json()))["values"] == {
        "first": {"code": "list.or", "values": {"first": "Asha", "last": "Ben"}},
        "last": {"number": 2, "unit": "sips"},
    }


def test_a_copy_keeps_its_code():
    said = message("list.or", first="Asha", last="Ben")
    assert copy.deepcopy(said).code == pickle.loads(pickle.dumps(said)).code == "list.or"


def test_a_code_has_one_sentence():
    with pytest.raises(ValueError, match=r"list\.and"):
        add_sentences({"list.and": "{first} & {last}"})
