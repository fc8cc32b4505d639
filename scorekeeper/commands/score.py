"""`scorekeeper score`: score files, with no database."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from games.engine import Sheet, read_json, read_record, replay


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path, help="game records")
    parser.add_argument("--json", action="store_true", help="print one sheet a line")


def run(arguments: Namespace) -> None:
    sheets = [replay(read_record(read_json(path.read_bytes()))) for path in arguments.files]
    for sheet in sheets:
        for warning in sheet.warnings:
            print(warning, file=sys.stderr)
        print(json.dumps(sheet.as_json()) if arguments.json else _table(sheet))


def _table(sheet: Sheet) -> str:
    players = sorted(sheet.players, key=lambda player: player.place)
    return "\n".join(f"{p.place:2}  {p.name:20} {p.total:6}  {p.status}" for p in players)
