"""`scorekeeper demo`: add a sample league, and print its links."""

from argparse import ArgumentParser, Namespace
from functools import partial

from rich.console import Console
from rich.progress import track

from scorekeeper.commands.common.django_setup import add_data_option, open_install
from scorekeeper.server.startup_message import last_url


def configure(parser: ArgumentParser) -> None:
    add_data_option(parser)


def run(arguments: Namespace) -> None:
    open_install(arguments)
    from games.services.demo_league import add_sample_league

    errors = Console(stderr=True)
    progress = partial(
        track, description="Dealing", console=errors, transient=True, disable=not errors.is_terminal
    )
    league = add_sample_league(progress)
    games, players = league.sessions.count(), league.players.count()
    print(f"Added {league}: {games} made-up games among {players} made-up players.")
    print("With Scorekeeper running, open one of its links:")
    for link in league.links.order_by("-role"):
        print(f"  {link!s:8}{last_url()}{link.get_absolute_url()}")
    print("When you have seen enough, delete the league from its Host page.")
