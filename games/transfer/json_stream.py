"""Reading a JSON file of any size a value at a time, in bounded memory.

Each value goes through the standard parser. Streaming parsers cannot bound one value, name a line,
or read UTF-16.
"""

import codecs
import gzip
import json
import re
import zlib
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

from games.engine import BadRecord, TooLarge
from games.engine.record.read import given_twice, not_json, parsing_json, without_repeats
from games.transfer.grids.grid import MAX_CELLS

GZIP = b"\x1f\x8b"
MAX_VALUE_CHARACTERS = 80 * 2**20
# Against gzip bombs. The most repetitive real league compresses less than half as much.
MAX_SHRINKAGE = 400
_PIECE = 2**18
# The parser stops within this many characters of where a value was cut short, strings apart.
_LONGEST_TOKEN = 32
_SPACE = re.compile(r"[ \t\n\r]*")
_PARSER = json.JSONDecoder(object_pairs_hook=without_repeats)


class JsonStream:
    """A seekable file from its start, gzipped or not, in UTF-8, -16 or -32."""

    def __init__(self, file: IO[bytes], most_bytes: int | None = None) -> None:
        self._pieces = _decoded(_unpacked(file, most_bytes))
        # The buffer, and the reader's offset in it.
        self._text, self._at = "", 0
        self._dropped = self._lines_dropped = self._line_start = 0

    @property
    def offset(self) -> int:
        return self._dropped + self._at

    def jump_to(self, offset: int) -> None:
        """Go on to where an earlier reading of this file was."""
        while self._dropped + len(self._text) < offset:
            self._at = len(self._text)
            if not self._read_on():
                return
        self._at = offset - self._dropped

    def peek(self) -> str:
        """The next character that is not white space. At the end there is none."""
        start = self.offset
        while (match := _SPACE.match(self._text, self._at)) and match.end() == len(self._text):
            self._at = match.end()
            _require_short(self.offset - start)
            if not self._read_on():
                return ""
        self._at = match.end() if match else self._at
        return self._text[self._at]

    def each_key(self) -> Iterator[str]:
        """Of the object that comes next. Read each one's value before asking for another."""
        seen = set()
        for _ in self._members("{}"):
            if self.peek() != '"':
                raise self._damage("Expecting property name enclosed in double quotes")
            if (key := self.value()) in seen:
                raise given_twice(key)
            seen.add(key)
            self._take(":")
            yield key

    def each_value(self) -> Iterator[Any]:
        """Of the list that comes next."""
        return (self.value() for _ in self._members("[]"))

    def value(self) -> Any:
        self.peek()
        more = True
        with parsing_json():
            while True:
                settled = len(self._text) - _LONGEST_TOKEN if more else len(self._text) + 1
                try:
                    value, end = _PARSER.raw_decode(self._text, self._at)
                except json.JSONDecodeError as error:
                    if not more or (error.pos < settled and "Unterminated" not in error.msg):
                        raise self._damage(error.msg, error.pos) from None
                else:
                    if end < settled:
                        self._at = end
                        return value
                more = self._widen()

    def end(self) -> None:
        if self.peek():
            raise self._damage("Extra data")

    def _members(self, brackets: str) -> Iterator[None]:
        self._take(brackets[0])
        if self.peek() != brackets[1]:
            yield
            while self.peek() != brackets[1]:
                self._take(",")
                yield
        self._take(brackets[1])

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._damage(f"Expecting '{mark}' delimiter")
        self._at += 1

    def _widen(self) -> bool:
        """Read as much again of a value, so that even a long one is parsed only a few times."""
        size = len(self._text) - self._at
        _require_short(size)
        more = self._read_on(min(size, MAX_VALUE_CHARACTERS - size))
        # Once parsed, each `{},` takes about a hundred bytes of memory.
        count = self._text.count
        if size > _PIECE and max(count("{") + count("["), count(",") // 5) > MAX_CELLS:
            raise TooLarge(f"One entry can have at most {MAX_CELLS // 10**6} million parts.")
        return more

    def _read_on(self, characters: int = 0) -> bool:
        """Drop what has been read, and add more than that many characters, if there are any."""
        line, column = self._place(self._at)
        self._dropped, self._lines_dropped = self.offset, line - 1
        self._line_start = self._dropped - column + 1
        pieces = [self._text[self._at :]]
        while characters >= 0 and (piece := next(self._pieces, "")):
            pieces.append(piece)
            characters -= len(piece)
        self._text, self._at = "".join(pieces), 0
        return len(pieces) > 1

    def _place(self, at: int) -> tuple[int, int]:
        newline = self._text.rfind("\n", 0, at)
        if newline < 0:
            return self._lines_dropped + 1, self._dropped + at - self._line_start + 1
        return self._lines_dropped + self._text.count("\n", 0, at) + 1, at - newline

    def _damage(self, problem: str, at: int | None = None) -> BadRecord:
        at = self._at if at is None else at
        if at == len(self._text) or "Unterminated" in problem:
            problem = "The file is cut short"
        return not_json(*self._place(at), problem)


def starts_an_object(file: IO[bytes]) -> bool:
    start = next(_unpacked(file), b"")
    return start.decode(json.detect_encoding(start), "ignore").lstrip().startswith("{")


def has_key(file: IO[bytes], key: str) -> bool:
    """Whether the file is a JSON object with that key. It is read no further."""
    stream = JsonStream(file)
    for found in stream.each_key() if starts_an_object(file) else ():
        if found == key:
            return True
        deque(stream.each_value() if stream.peek() == "[" else [stream.value()], maxlen=0)
    return False


def _require_short(characters: int) -> None:
    if characters > MAX_VALUE_CHARACTERS:
        raise TooLarge(f"One entry can be at most {MAX_VALUE_CHARACTERS // 2**20} MB.")


def _unpacked(file: IO[bytes], most_bytes: int | None = None) -> Iterator[bytes]:
    file.seek(0)
    packed = file.read(len(GZIP)) == GZIP
    file.seek(0)
    source, size = gzip.GzipFile(fileobj=file, mode="rb") if packed else file, 0
    try:
        while piece := source.read(_PIECE):
            size += len(piece)
            if most_bytes and size > most_bytes:
                raise TooLarge(f"The file can be at most {most_bytes // 2**20:,} MB unpacked.")
            if size > MAX_VALUE_CHARACTERS + MAX_SHRINKAGE * file.tell():
                raise TooLarge(f"A file can unpack to at most {MAX_SHRINKAGE} times its size.")
            yield piece
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise BadRecord("This compressed file is damaged or cut short.") from None


def _decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    piece = next(pieces, b"")
    decoder = codecs.getincrementaldecoder(json.detect_encoding(piece))("surrogatepass")
    while piece:
        following = next(pieces, b"")
        with parsing_json():
            text = decoder.decode(piece, final=not following)
        if text:
            yield text
        piece = following
