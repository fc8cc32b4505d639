"""What a file holds: a game record, a league archive, or score sheets."""

import gzip
import io
import json
import zlib
from dataclasses import dataclass
from typing import Any

from games import engine
from games.engine.limits import MAX_IMPORT_BYTES, MAX_RECORD_BYTES
from games.transfer.grids import read_grids
from games.transfer.grids.grid import MAX_CELLS, MAX_UNPACKED_BYTES, require_unpacked
from games.transfer.inquiry import Inquiry
from games.transfer.sheets import SheetGame, read_sheets

ARCHIVE_KEY = "scorekeeper_archive"
Game = engine.Record | SheetGame


@dataclass(frozen=True)
class Archive:
    data: dict[str, Any]


def read_file(content: bytes, inquiry: Inquiry, name: str = "") -> list[Game] | Archive:
    """Refuses with `Unanswered` while the inquiry has an open question."""
    if len(content) > MAX_IMPORT_BYTES:
        raise engine.TooLarge(f"A file can be at most {MAX_IMPORT_BYTES // 2**20} MB.")
    packed = content.startswith(b"\x1f\x8b")
    content = _unpack(content) if packed else content
    start = content[:1000].decode(json.detect_encoding(content), "ignore").lstrip()
    if packed or start.startswith(("{", "[{")) or name.lower().endswith(".json"):
        return _read_json(content, archive=ARCHIVE_KEY in start)
    with inquiry.settled():
        games = read_sheets(read_grids(content, inquiry), inquiry)
    return [*games]


def record_of(game: Game, rules: engine.HouseRules) -> engine.Record:
    """A record brings its own rules."""
    return game.record(rules) if isinstance(game, SheetGame) else game


def _read_json(content: bytes, archive: bool) -> list[Game] | Archive:
    # Whatever the order of its keys, so that an archive survives a JSON tool.
    archive = archive or f'"{ARCHIVE_KEY}"'.encode() in content
    # Parsed, a few bytes of `{},` take a hundred.
    if content.count(b"{") + content.count(b"[") > MAX_CELLS or content.count(b",") > 5 * MAX_CELLS:
        raise engine.TooLarge(f"A file can have at most {MAX_CELLS // 10**6} million entries.")
    data = engine.read_json(content, MAX_UNPACKED_BYTES if archive else MAX_RECORD_BYTES)
    if isinstance(data, dict) and ARCHIVE_KEY in data:
        return Archive(data)
    return [engine.read_record(data)]


def _unpack(content: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise engine.BadRecord("This compressed file is damaged or cut short.") from None
    require_unpacked(len(unpacked))
    return unpacked
