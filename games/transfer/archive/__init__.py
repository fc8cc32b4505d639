"""The league archive: a whole league as one JSON file, without its secret links.

Each section is a module here, named as its key is. It has `Item`, the shape of one entry;
`write(league)`, which gives the entries; and `restore(items, restoring)`, which stores them.
"""

import gzip
import json
from types import ModuleType
from typing import Any, TypeVar

from pydantic import ValidationError

from games.engine import BadRecord, Refusal
from games.engine.errors import quote
from games.engine.limits import MAX_IMPORT_BYTES
from games.engine.names import clean_name
from games.models import League
from games.services.imports import Progress
from games.services.restoring import league_held_still, restoring_league
from games.transfer.archive import (
    devices,
    games,
    imports,
    merges,
    players,
    rule_sets,
    seasons,
    tournaments,
)
from games.transfer.archive.parts import Id, Moment, Restoring, Shape
from games.transfer.files import ARCHIVE_KEY

VERSION = 1
# In the order in which they can be restored.
SECTIONS: dict[str, ModuleType] = {
    section.__name__.rpartition(".")[2]: section
    for section in (players, devices, rule_sets, games, seasons, tournaments, merges, imports)
}
_S = TypeVar("_S", bound=Shape)


class _Heading(Shape):
    id: Id
    name: str
    timezone: str
    created: Moment


def write_archive(league: League) -> dict[str, Any]:
    """The league as it was at one moment."""
    with league_held_still(league) as current:
        heading = _Heading.model_validate(current, from_attributes=True)
        items = {name: section.write(current) for name, section in SECTIONS.items()}
    return {ARCHIVE_KEY: VERSION, "league": heading.model_dump(mode="json")} | {
        name: [item.model_dump(mode="json", exclude_defaults=True) for item in items[name]]
        for name in SECTIONS
    }


def archive_file(league: League) -> tuple[str, bytes]:
    """The file's extension and content. One too big to import as it is comes compressed."""
    content = json.dumps(write_archive(league), ensure_ascii=False, separators=(",", ":")).encode()
    if len(content) > MAX_IMPORT_BYTES:
        return "json.gz", gzip.compress(content)
    return "json", content


def restore_archive(data: object, progress: Progress = lambda done, total: None) -> League:
    """Store all of an archive's league or none of it. It keeps its ids, and gets new links."""
    if not isinstance(data, dict) or ARCHIVE_KEY not in data:
        raise BadRecord("This is not a league archive.")
    if type(data[ARCHIVE_KEY]) is not int:
        raise BadRecord(f"The archive's version, {ARCHIVE_KEY}, must be a whole number.")
    if data[ARCHIVE_KEY] != VERSION:
        raise BadRecord(
            f"This Scorekeeper reads archives of version {VERSION}, not {quote(data[ARCHIVE_KEY])}."
        )
    if unknown := sorted(data.keys() - {ARCHIVE_KEY, "league", *SECTIONS}):
        raise BadRecord(f"The archive has {quote(unknown[0])}, which is not a known section.")
    heading = _read(_Heading, data.get("league"), "league")
    league = League(**heading.model_dump() | {"name": heading.name and clean_name(heading.name)})
    restoring = Restoring(league, progress)
    with restoring_league(league):
        for name, section in SECTIONS.items():
            entries = data.get(name, [])
            if not isinstance(entries, list):
                raise BadRecord(f"The archive's {name} must be a list.")
            items = [_read(section.Item, entry, f"{name}[{n}]") for n, entry in enumerate(entries)]
            try:
                section.restore(items, restoring)
            except Refusal as refusal:
                raise type(refusal)(f"In the archive's {name}: {refusal.message}") from None
    return league


def _read(shape: type[_S], data: object, where: str) -> _S:
    try:
        return shape.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
    path = quote(".".join([where, *map(str, error["loc"])]))
    problem = "It must be an object" if error["type"] == "model_type" else error["msg"]
    raise BadRecord(f"The archive is damaged at {path}. {problem}.")
