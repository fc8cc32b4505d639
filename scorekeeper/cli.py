"""The `scorekeeper` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from games.engine import Refusal
from scorekeeper.command_error import CommandError

# Only the chosen command's module is imported, so `score` never waits for Django.
COMMANDS = {
    "serve": "prepare the data folder and serve the app (the default)",
    "score": "score game records or score sheets, with no database",
    "simulate": "let bots play whole games",
    "seat": "make a seating plan for a tournament",
    "demo": "add a sample league",
    "links": "print each league's host link",
    "backup": "copy everything into one file, safely while serving",
    "restore": "replace everything with a backup",
    "export": "write out a league, its standings or a game",
    "import": "read in score sheets, game records or a league archive",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. A refusal is one line on standard error, with exit status 1."""
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe may not be able to encode a name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _run(list(sys.argv[1:] if argv is None else argv))
    except Refusal as refusal:
        return _refuse(f"{refusal.message} [{refusal.code}]")
    except CommandError as error:
        return _refuse(str(error))
    except BrokenPipeError:
        # The reader (`| head`) has seen enough; Python would complain again when flushing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        # Only a command that has opened the database can have been failed by it.
        install = (
            sys.modules.get("scorekeeper.commands.common.django_setup")
            if "games.models" in sys.modules
            else None
        )
        if not (cause := install and install.cause_of(error)):
            raise
        return _refuse(cause)
    return 0


def command_parser(name: str) -> Parser:
    parser = Parser(prog=f"scorekeeper {name}", description=COMMANDS[name], allow_abbrev=False)
    command = import_module(f"scorekeeper.commands.{name.replace('import', 'import_')}")
    command.configure(parser)
    parser.set_defaults(run=command.run)
    return parser


def _run(words: list[str]) -> None:
    first = words[0] if words else ""
    if first in ("-h", "--help"):
        print("usage: scorekeeper [COMMAND] [--help] ...\n")
        print("\n".join(f"  {name:10}{purpose}" for name, purpose in COMMANDS.items()))
    elif first == "--version":
        print(f"scorekeeper {version('scorekeeper')}")
    elif first in COMMANDS or not first or first.startswith("-"):
        name = words.pop(0) if first in COMMANDS else "serve"
        arguments = command_parser(name).parse_args(words)
        arguments.run(arguments)
    else:
        raise CommandError(f"{first} is not a command. Choose from {', '.join(COMMANDS)}.")


def _refuse(message: str) -> int:
    print("scorekeeper:", " ".join(message.split()), file=sys.stderr)
    return 1
