"""`scorekeeper seat`: a seating plan for a tournament."""

import argparse
import json
import re

from games.engine.errors import quote
from games.engine.tournament.seating import count_repeats, describe_tables, seating_plan


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=int, required=True, metavar="N", help="the head count")
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument(
        "--table",
        type=_table_range,
        default=(4, 5),
        metavar="MIN-MAX",
        help="how many may sit at a table, such as 4-5 (the default) or 4",
    )
    parser.add_argument(
        "--seed", type=int, default=1, metavar="S", help="the same seed gives the same plan"
    )
    parser.add_argument("--json", action="store_true", help="print the plan as JSON")


def run(arguments: argparse.Namespace) -> None:
    smallest, largest = arguments.table
    plan = seating_plan(arguments.players, arguments.rounds, smallest, largest, arguments.seed)
    if arguments.json:
        print(json.dumps({"rounds": plan}))
        return
    width, table_width = len(str(arguments.players)), len(str(len(plan[0])))
    for round_, tables in enumerate(plan, 1):
        print(f"Round {round_}")
        for number, table in enumerate(tables, 1):
            print(f"  Table {number:{table_width}}:", *(f"{player:{width}}" for player in table))
    print(f"{describe_tables(map(len, plan[0]))}. Repeat meetings: {count_repeats(plan)}.")


def _table_range(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a table size such as 4-5 or 4")
    return int(found[1]), int(found[2] or found[1])
