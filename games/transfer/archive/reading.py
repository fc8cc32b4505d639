"""Reading an archive. One pass looks it all over, and then each section is read as it is needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, TypeVar

from pydantic import ValidationError

from games.engine import BadRecord, Refusal, TooLarge, limits
from games.engine.errors import quote
from games.transfer.archive.parts import Shape
from games.transfer.archive.sections import SECTIONS, VERSION, Heading
from games.transfer.files import ARCHIVE_KEY
from games.transfer.json_stream import JsonStream, find_key

_S = TypeVar("_S", bound=Shape)
LARGER = "A larger one can be imported on the server, with “scorekeeper import”."


@dataclass(frozen=True)
class Entries:
    """A section's entries, read from the file each time. Finish one reading before the next."""

    file: IO[bytes]
    name: str
    offset: int = 0
    count: int = 0

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Any]:
        if self.count:
            stream = JsonStream(self.file)
            stream.jump_to(self.offset)
            yield from _items(stream, self.name)


@dataclass(frozen=True)
class Archive:
    """Its JSON and the shape of each entry are sound. Its file must stay open."""

    heading: Heading
    sections: dict[str, Entries]


def read_archive(file: IO[bytes], uploaded: bool = False) -> Archive:
    """Only one that was `uploaded` has a limit to its size."""
    most_bytes = limits.MAX_UNPACKED_ARCHIVE_BYTES if uploaded else None
    # First, since a later version may differ in any other way.
    _check_version(_version(file, most_bytes))
    stream, heading = JsonStream(file, most_bytes), None
    sections = {name: Entries(file, name) for name in SECTIONS}
    for key in stream.keys():  # noqa: SIM118
        if key in SECTIONS:
            sections[key] = Entries(file, key, stream.offset, _look_over(stream, key, uploaded))
        elif key == "league":
            heading = stream.value()
        elif key == ARCHIVE_KEY:
            stream.value()
        else:
            raise BadRecord(f"The archive has {quote(key)}, which is not a known section.")
    stream.end()
    return Archive(_read(Heading, heading, "league"), sections)


def _version(file: IO[bytes], most_bytes: int | None) -> object:
    if stream := find_key(file, ARCHIVE_KEY, most_bytes):
        return stream.value()
    raise BadRecord(
        "This is not a league's archive. A score sheet or a game record goes into a league: "
        "start a game first, and then use the league's Import page."
    )


def _check_version(version: object) -> None:
    if type(version) is not int:
        raise BadRecord(f"The archive's version, {ARCHIVE_KEY}, must be a whole number.")
    if version != VERSION:
        raise BadRecord(
            f"This Scorekeeper reads archives of version {VERSION}, not {quote(version)}."
        )


def _look_over(stream: JsonStream, name: str, uploaded: bool) -> int:
    """How many entries the section has."""
    if stream.peek() != "[":
        stream.value()
        raise BadRecord(f"The archive's {name} must be a list.")
    count = events = 0
    for item in _items(stream, name):
        count, events = count + 1, events + len(getattr(item, "history", ()))
        if uploaded and count > 2 * limits.MAX_LEAGUE_GAMES:
            raise _too_many(2 * limits.MAX_LEAGUE_GAMES, name.replace("_", " "))
        if uploaded and events > 2 * limits.MAX_LEAGUE_EVENTS:
            raise _too_many(2 * limits.MAX_LEAGUE_EVENTS, "hands and other entries")
    return count


def _too_many(most: int, what: str) -> TooLarge:
    return TooLarge(f"An uploaded archive can have at most {most:,} {what}. {LARGER}")


def _items(stream: JsonStream, name: str) -> Iterator[Any]:
    values, number = stream.values(), 0
    while True:
        where = f"{name}[{number}]"
        try:
            value = next(values)
        except StopIteration:
            return
        except Refusal as refusal:
            message = f"The archive cannot be read at {quote(where)}. {refusal.message}"
            raise type(refusal)(message) from None
        yield _read(SECTIONS[name].Item, value, where)
        number += 1


def _read(shape: type[_S], data: object, where: str) -> _S:
    try:
        return shape.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
    path = quote(".".join([where, *map(str, error["loc"])]))
    problem = "It must be an object" if error["type"] == "model_type" else error["msg"]
    raise BadRecord(f"The archive is damaged at {path}. {problem}.")
