"""How many tables a head count needs, and how many sit at each."""

from collections import Counter
from collections.abc import Iterable

from games.engine.errors import Refusal, TooLarge
from games.engine.limits import MAX_PLAYERS, MIN_PLAYERS
from games.engine.names.cleaning import join_names

MAX_ENTRANTS = 2_000


class BadSeating(Refusal):
    code = "bad_seating"


def table_sizes(players: int, smallest: int, largest: int) -> tuple[int, ...]:
    """The fewest tables that seat everyone, larger tables first."""
    check_range(smallest, largest)
    if players < MIN_PLAYERS:
        raise BadSeating(f"A round needs at least {MIN_PLAYERS} players.", field="players")
    if players > MAX_ENTRANTS:
        raise TooLarge(f"A round can seat at most {MAX_ENTRANTS:,} players.", field="players")
    sizes = share_out(players, -(-players // largest))
    if sizes[-1] < smallest:
        raise BadSeating(
            f"{players} players cannot sit at tables of {_span(smallest, largest)}. "
            f"Tables of {' or '.join(_spans_that_fit(players, len(sizes)))} would work.",
            field="table",
        )
    return sizes


def check_range(smallest: int, largest: int) -> None:
    if smallest > largest:
        raise BadSeating(
            f"The smallest table ({smallest}) cannot be larger than the largest ({largest}).",
            field="table",
        )
    if smallest < MIN_PLAYERS or largest > MAX_PLAYERS:
        raise BadSeating(f"A table seats {MIN_PLAYERS} to {MAX_PLAYERS} players.", field="table")


def share_out(players: int, tables: int) -> tuple[int, ...]:
    each, over = divmod(players, tables)
    return (each + 1,) * over + (each,) * (tables - over)


def describe_tables(sizes: Iterable[int]) -> str:
    """`4 tables of 5`, `3 tables of 5 and 1 of 4`."""
    (size, count), *others = sorted(Counter(sizes).items(), reverse=True)
    first = f"{count} table{'s' * (count > 1)} of {size}"
    return join_names([first, *(f"{count} of {size}" for size, count in others)])


def _spans_that_fit(players: int, tables: int) -> list[str]:
    """The nearest sizes on either side: `tables` leaves one too small, and fewer too large."""
    nearest = [share_out(players, count) for count in (tables, tables - 1) if count]
    return [
        _span(sizes[-1], sizes[0])
        for sizes in nearest
        if sizes[-1] >= MIN_PLAYERS and sizes[0] <= MAX_PLAYERS
    ]


def _span(smallest: int, largest: int) -> str:
    return str(smallest) if smallest == largest else f"{smallest}-{largest}"
