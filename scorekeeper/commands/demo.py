"""`scorekeeper demo`: add a sample league, and print its links."""

from argparse import ArgumentParser, Namespace
from functools import partial

from django.conf import settings
from rich.console import Console
from rich.progress import track

from scorekeeper.install import add_data_option, open_install


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="for the links (default: 8000)")
    add_data_option(parser)


def run(arguments: Namespace) -> None:
    open_install(arguments)
    from games.services.demo import add_sample_league

    errors = Console(stderr=True)
    progress = partial(
        track, description="Dealing", console=errors, transient=True, disable=not errors.is_terminal
    )
    league = add_sample_league(progress)
    site = settings.PUBLIC_URL or f"http://127.0.0.1:{arguments.port}"
    games, players = league.sessions.count(), league.players.count()
    print(f"Added {league}: {games} made-up games among {players} made-up players.")
    print("With Scorekeeper running, open one of its links:")
    for link in league.links.order_by("-role"):
        print(f"  {link!s:8}{site}{link.get_absolute_url()}")
    print("When you have seen enough, delete the league from its Host page.")
