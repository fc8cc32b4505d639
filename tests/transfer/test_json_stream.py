"""Reading JSON a value at a time gives what reading it whole does, wherever its pieces end."""

import gzip
import io
import json
import random

import pytest

from games.engine import Refusal, read_json
from games.transfer import json_stream
from games.transfer.json_stream import JsonStream

DOCUMENT = {
    "numbers": [0, -12345678901234567890123456789012345678901234567890, 1.5e-7, True, None],
    "text": 'Zoë "🂡" \\ ' * 9,
    "empty": [],
    "nested": [{"a": [1, {"b": []}], "c": {}}, ["Işık"] * 30],
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(json_stream, "_PIECE", 7)


def streamed(content):
    stream, found = JsonStream(io.BytesIO(content)), {}
    for key in stream.each_key():
        found[key] = list(stream.each_value()) if stream.peek() == "[" else stream.value()
    stream.end()
    return found


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("layout", [{}, {"indent": "\t", "ensure_ascii": False}])
def test_any_layout_encoding_or_packing_reads_alike(layout, encoding, pack):
    text = json.dumps(DOCUMENT, **layout).replace("\n", "\r\n")
    assert streamed(pack(text.encode(encoding))) == DOCUMENT


def test_damage_is_found_where_the_whole_parser_finds_it():
    def outcome(read, content):
        try:
            return read(content)
        except Refusal as refusal:
            return refusal.message.split(":")[:2]

    chance, text = random.Random(11), json.dumps(DOCUMENT, indent=1)
    for _ in range(400):
        at = chance.randrange(4, len(text))
        damaged = text[:at] + chance.choice(["", *'{}[]":x\n1']) + text[at + chance.randrange(2) :]
        content = chance.choice([damaged, damaged, text[:at]]).encode()
        assert outcome(streamed, content) == outcome(read_json, content), content


@pytest.mark.parametrize("content", [b'{"a": 1, "a": 2}', b'{"b": [{"a": 1, "a": 2}]}'])
def test_a_repeated_key_is_refused(content):
    with pytest.raises(Refusal, match="“a” is given twice"):
        streamed(content)


def test_a_second_reading_jumps_to_where_the_first_was():
    file = io.BytesIO(gzip.compress(json.dumps(DOCUMENT, ensure_ascii=False).encode()))
    first, offsets = JsonStream(file), {}
    for key in first.each_key():
        offsets[key] = first.offset
        first.value()
    for key, offset in offsets.items():
        second = JsonStream(file)
        second.jump_to(offset)
        assert second.value() == DOCUMENT[key]
