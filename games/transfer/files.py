"""What a file holds: a game record, a league archive, or score sheets."""

import gzip
import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any

from games import engine
from games.engine.amending import everyone_in
from games.engine.limits import MAX_IMPORT_BYTES, MAX_IMPORT_GAMES, MAX_RECORD_BYTES
from games.transfer.grids import read_grids
from games.transfer.grids.grid import MAX_CELLS, MAX_UNPACKED_BYTES, require_unpacked
from games.transfer.inquiry import Inquiry
from games.transfer.sheets import SheetGame, read_sheets
from games.transfer.sheets.game import remarks_on_blanks

ARCHIVE_KEY = "scorekeeper_archive"
_RECORD_KEYS = {"format", "rules", "players", "events", "started", "dealer", "rated"}
_GZIP = b"\x1f\x8b"
_QUICK_BYTES, _QUICK_XML_BYTES, _QUICK_LINES = 50_000, 500_000, 1_000
Game = engine.Record | SheetGame


@dataclass(frozen=True)
class Archive:
    data: dict[str, Any]


def read_file(content: bytes, inquiry: Inquiry, name: str = "") -> list[Game] | Archive:
    """Refuses with `Unanswered` while the inquiry has an open question."""
    content = _unpacked(content)
    if _is_json(content) or name.lower().endswith(".json"):
        return _read_json(content)
    _require_size(content)
    with inquiry.settled():
        games = read_sheets(read_grids(content, inquiry), inquiry)
    return [*games]


def read_games(name: str, content: bytes, inquiry: Inquiry) -> list[Game]:
    """As `read_file`, for a league that is already here."""
    found = read_file(content, inquiry, name)
    if isinstance(found, Archive):
        raise engine.BadSheet(
            "This is a whole league's archive. Use “Bring a league from another Scorekeeper”."
        )
    if len(found) > MAX_IMPORT_GAMES:
        raise engine.TooLarge(
            f"A sheet can have at most {MAX_IMPORT_GAMES:,} games. Import it in parts."
        )
    return found


def is_quick_to_read(content: bytes) -> bool:
    """Whether a request can wait for it: a few hundred lines."""
    if len(content) > _QUICK_BYTES or content.startswith(_GZIP):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            return sum(part.file_size for part in book.infolist()) <= _QUICK_XML_BYTES
    # Whatever is wrong with a workbook is for its reader to say.
    except Exception:
        return max(content.count(b"\n"), content.count(b"\r")) <= _QUICK_LINES


def archive_in(content: bytes) -> Archive | None:
    content = _unpacked(content)
    found = _read_json(content) if _names_itself_archive(content) and _is_json(content) else None
    return found if isinstance(found, Archive) else None


def read_archive(content: bytes) -> Archive:
    if archive := archive_in(content):
        return archive
    raise engine.BadRecord(
        "This is not a league's archive. A score sheet or a game record goes into a league: "
        "start a game first, and then use the league's Import page."
    )


def record_of(game: Game, rules: engine.HouseRules) -> engine.Record:
    """A record brings its own rules."""
    return game.record(rules) if isinstance(game, SheetGame) else game


def players_of(game: Game) -> tuple[str, ...]:
    return game.players if isinstance(game, SheetGame) else everyone_in(game)


def warnings_on(game: Game, sheet: engine.Sheet) -> list[str]:
    """What to tell of a game's replay."""
    return [*sheet.warnings, *(remarks_on_blanks(sheet) if isinstance(game, SheetGame) else ())]


def _is_json(content: bytes) -> bool:
    start = content[:1000].decode(json.detect_encoding(content), "ignore")
    return "".join(start.split()).startswith(("{", "[{"))


def _names_itself_archive(content: bytes) -> bool:
    return any(ARCHIVE_KEY.encode(encoding) in content for encoding in ("utf-8", "utf-16-le"))


def _read_json(content: bytes) -> list[Game] | Archive:
    # Parsed, a few bytes of `{},` take a hundred.
    if content.count(b"{") + content.count(b"[") > MAX_CELLS or content.count(b",") > 5 * MAX_CELLS:
        raise engine.TooLarge(f"A file can have at most {MAX_CELLS // 10**6} million entries.")
    limit = MAX_UNPACKED_BYTES if _names_itself_archive(content) else MAX_RECORD_BYTES
    data = engine.read_json(content, limit)
    if isinstance(data, dict) and ARCHIVE_KEY in data:
        return Archive(data)
    _refuse_other_apps(data)
    return [engine.read_record(data)]


def _refuse_other_apps(data: object) -> None:
    """Whatever is meant as a game record is left to the engine, which names its mistake."""
    keys = data.keys() if isinstance(data, dict) else set()
    if {"plays", "players"} <= keys:
        what = "an export from the BG Stats app"
    elif keys and (keys <= _RECORD_KEYS or "rules" in keys or {"format", "events"} <= keys):
        return
    else:
        what = "JSON from another app"
    raise engine.BadRecord(
        f"This looks like {what}, which Scorekeeper cannot read. It reads score sheets (CSV, TSV, "
        "xlsx or ods), and its own game records and league archives."
    )


def _require_size(content: bytes) -> None:
    if len(content) > MAX_IMPORT_BYTES:
        raise engine.TooLarge(f"A file can be at most {MAX_IMPORT_BYTES // 2**20} MB.")


def _unpacked(content: bytes) -> bytes:
    """A large archive comes through gzip."""
    _require_size(content)
    if not content.startswith(_GZIP):
        return content
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise engine.BadRecord("This compressed file is damaged or cut short.") from None
    require_unpacked(len(unpacked))
    return unpacked
