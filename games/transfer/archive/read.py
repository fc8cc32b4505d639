"""Reading an archive. One pass validates it all, and then each section is read as it is needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, TypeVar

from pydantic import ValidationError

from games.engine import BadRecord, Refusal, TooLarge, limits
from games.engine.errors import quote
from games.transfer.archive.file_format import SECTIONS, VERSION, Heading
from games.transfer.archive.sections.common import Shape
from games.transfer.json_stream import JsonStream, starts_an_object
from games.transfer.read_file import ARCHIVE_KEY

_S = TypeVar("_S", bound=Shape)
_NO_ARCHIVE = (
    "This is not a league's archive. A score sheet or a game record goes into a league: "
    "start a game first, and then use the league's Import page."
)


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
    if not starts_an_object(file):
        raise BadRecord(_NO_ARCHIVE)
    stream = JsonStream(file, limits.MAX_UNPACKED_ARCHIVE_BYTES if uploaded else None)
    sections = {name: Entries(file, name) for name in SECTIONS}
    heading, known = None, False
    for key in stream.each_key():
        if key in SECTIONS:
            sections[key] = Entries(file, key, stream.offset, _look_over(stream, key, uploaded))
        elif key == "league":
            heading = stream.value()
        elif key == ARCHIVE_KEY:
            _check_version(stream.value())
            known = True
        elif known:
            raise BadRecord(f"The archive has {quote(key)}, which is not a known section.")
        else:
            break
    if not known:
        raise BadRecord(_NO_ARCHIVE)
    stream.end()
    return Archive(_read(Heading, heading, "league"), sections)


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
        if uploaded and count > limits.MAX_ARCHIVE_ENTRIES:
            raise _too_many(limits.MAX_ARCHIVE_ENTRIES, name.replace("_", " "))
        if uploaded and events > limits.MAX_ARCHIVE_EVENTS:
            raise _too_many(limits.MAX_ARCHIVE_EVENTS, "hands and other entries")
    return count


def _too_many(most: int, what: str) -> TooLarge:
    return TooLarge(
        f"An uploaded archive can have at most {most:,} {what}. "
        "A larger one can be imported on the server, with “scorekeeper import”."
    )


def _items(stream: JsonStream, name: str) -> Iterator[Any]:
    values, number = stream.each_value(), 0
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
