"""`scorekeeper import`: read in score sheets, game records or a league archive."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from rich import progress as bars
from rich.console import Console

from games.engine import PRESETS, HouseRules, Refusal, replay
from games.engine.errors import quote
from games.engine.names import clean_name, fold_name
from games.transfer.files import Archive, Game
from scorekeeper.commands import CommandError
from scorekeeper.install import add_data_option, open_install, plain_failures
from scorekeeper.league_flags import chosen_league
from scorekeeper.server.welcome import last_url
from scorekeeper.sheet_flags import about_file, add_sheet_flags, chosen_rules, read_files

if TYPE_CHECKING:
    from games.models import League


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        type=Path,
        help="score sheets and game records, or one league archive; - is standard input",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--league", help="its name or id, if there are several")
    where.add_argument("--new-league", metavar="NAME", help="found a league for the games")
    parser.add_argument("--timezone", default="UTC", metavar="ZONE", help="of a new league")
    parser.add_argument("--night", type=_day, metavar="YYYY-MM-DD", help="for games with no date")
    parser.add_argument(
        "--name",
        action="append",
        default=[],
        type=_two_names,
        metavar="OLD=NEW",
        help="count a name in the file as someone else",
    )
    parser.add_argument("--undo", type=int, metavar="N", help="take out the import of that number")
    add_data_option(parser)
    add_sheet_flags(parser)


def run(arguments: Namespace) -> None:
    if bool(arguments.files) == (arguments.undo is not None):
        raise CommandError("Give the files to import, or --undo and an import's number.")
    files = read_files(arguments)
    games = {path: found for path, found in files if not isinstance(found, Archive)}
    archives = {path: found for path, found in files if isinstance(found, Archive)}
    if archives and (len(files) > 1 or arguments.league or arguments.new_league):
        raise CommandError("An archive is a league of its own. Import it alone, with no --league.")
    open_install(arguments)
    with plain_failures("Nothing was imported"):
        if archives:
            _restore(*archives.popitem())
        elif games:
            _import(games, arguments)
        else:
            from games.services.imports import undo_import

            print(
                f"Took out {_games(undo_import(chosen_league(arguments.league), arguments.undo))}."
            )


def _restore(path: Path, archive: Archive) -> None:
    from games.transfer.archive import restore_archive

    with about_file(path), _progress_bar() as progress:
        league = restore_archive(archive.data, progress)
    print(f"Imported {league}, with {_games(league.sessions.count())}.")
    _print_host_link(league)


def _import(files: dict[Path, list[Game]], arguments: Namespace) -> None:
    from games.models import League
    from games.services.leagues import create_league
    from games.services.writing import atomically
    from games.transfer.importing import Choices, import_games, prepare

    with atomically():
        founding = arguments.new_league or not (arguments.league or League.objects.exists())
        if founding:
            league = create_league(arguments.new_league or "", arguments.timezone)
        else:
            league = chosen_league(arguments.league)
        night, names = arguments.night or league.tonight, dict(arguments.name)
        choices = Choices(_rules(arguments.rules, league), night, names)
        prepared = []
        for path, games in files.items():
            with about_file(path):
                prepared.append(prepare(league, games, choices))
        everything = [game for games in files.values() for game in games]
        warnings = list(_warnings(league, everything, arguments))
        for record, _ in (game for games in prepared for game in games):
            warnings += [
                f"The game of {record.started:%Y-%m-%d}: {w}" for w in replay(record).warnings
            ]
        with _progress_bar() as progress:
            done = import_games(league, prepared, progress=progress)
    if done is None:
        print(f"{league} already has every one of those games, so nothing was added.")
        return
    for warning in warnings:
        print(warning, file=sys.stderr)
    added = done.games.count()
    repeats = f" It already had {_games(len(everything) - added)}." * (added < len(everything))
    print(f"Imported {_games(added)} into {league}.{repeats}")
    print(f"To take this back: scorekeeper import --league {league.pk} --undo {done.pk}")
    if founding:
        _print_host_link(league)


def _rules(name: str, league: "League") -> HouseRules:
    named = (row for row in league.rule_sets.all() if fold_name(row.name) == fold_name(name))
    rule_set = None if name in PRESETS else next(named, None)
    return rule_set.house_rules if rule_set else chosen_rules(name)


def _warnings(league: "League", games: list[Game], arguments: Namespace) -> Iterator[str]:
    from games.transfer.importing import Cast, is_undated

    cast, matched = Cast(games), dict(arguments.name)
    if stranger := next((name for name in matched if name not in cast.names), None):
        raise CommandError(f"--name has {quote(stranger)}, who is not in any of these games.")
    in_league = dict(league.players.values_list("folded", "name"))
    for folded, name in cast.names.items():
        if folded not in in_league and folded not in matched:
            for other in cast.near_misses(folded, in_league)[:1]:
                yield f"{name} is a new player. If that is {other}, undo this and use --name."
    if not arguments.night and (undated := sum(map(is_undated, games))):
        yield f"With no date and no --night, {_games(undated)} went on tonight."


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True)
    columns = ("Importing", bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn())
    with bars.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _print_host_link(league: "League") -> None:
    from games.models import Role

    print(f"Host link: {last_url()}{league.links.get(role=Role.HOST).get_absolute_url()}")


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def _day(text: str) -> date:
    with suppress(ValueError):
        if 1901 <= (day := date.fromisoformat(text)).year <= 2998:
            return day
    raise ArgumentTypeError(f"{quote(text)} is not a date like 2026-03-14")


def _two_names(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    try:
        return fold_name(clean_name(old)), clean_name(new)
    except Refusal:
        raise ArgumentTypeError(f"{quote(text)} is not two names like Ahsa=Asha") from None
