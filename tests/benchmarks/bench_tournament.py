"""A tournament's pages and buttons in its sixth round, with 20 players and with 200.

Every table has played 8 hands in each of five rounds, and 4 in the sixth. Pages are the
median of 15 requests through Django's test client, on a file database. Seating and publishing
are the slowest of the six rounds.
"""

from time import perf_counter

from tests.benchmarks.bare_view import fresh_install, median_ms, new_client
from tests.benchmarks.report import Figure

ROUNDS = 6


def timed(action, *arguments):
    start = perf_counter()
    return action(*arguments), 1000 * (perf_counter() - start)


def measure(players):
    from games.models import Role
    from games.services.database.league_writes import league_transaction
    from games.services.tournament.rounds import publish_round, seat_round
    from tests.helpers.tournaments import by_number, checked_in, play, tonight

    tournament = checked_in(players, rounds=ROUNDS, hands=8, smallest=5, largest=5, final_size=5)
    seating, publishing = [], []
    for number in range(1, ROUNDS + 1):
        round_, taken = timed(seat_round, tournament, number)
        seating.append(taken)
        publishing.append(timed(publish_round, tournament, round_.pk)[1])
        for table in tonight(tournament).current.tables.all():
            play(table, lambda name: by_number(name) % 30, 4 if number == ROUNDS else 8)
    client = new_client()
    client.get(tournament.league.links.get(role=Role.HOST).get_absolute_url())

    def change():
        with league_transaction(tournament.league):
            pass

    def page_ms(page, between=lambda: None):
        address = tournament.get_absolute_url() + page
        assert client.get(address).status_code == 200
        return median_ms(lambda: client.get(address), 15, between)

    return [
        Figure(f"{players} players: seating a round", max(seating), "ms", at_most=2000),
        Figure(f"{players} players: publishing a round", max(publishing), "ms"),
        Figure(f"{players} players: the TV page, after a change", page_ms("/tv", change), "ms"),
        Figure(f"{players} players: the tables page, after a change", page_ms("", change), "ms"),
        Figure(f"{players} players: the same, on each further phone", page_ms(""), "ms"),
    ]


def run():
    with fresh_install():
        return [*measure(20), *measure(200)]
