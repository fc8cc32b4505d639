"""How many tables a head count needs, and how many sit at each."""

from collections import Counter
from collections.abc import Iterable

from games.engine.errors import Refusal, TooLarge
from games.engine.limits import MAX_PLAYERS, MIN_PLAYERS
from games.engine.text import Message, message

MAX_ENTRANTS = 2_000


class BadSeating(Refusal):
    code = "bad_seating"


def table_sizes(players: int, smallest: int, largest: int) -> tuple[int, ...]:
    """The fewest tables that seat everyone, larger tables first."""
    check_range(smallest, largest)
    if players < MIN_PLAYERS:
        raise BadSeating(message("seating.too_few_players", least=MIN_PLAYERS), field="players")
    if players > MAX_ENTRANTS:
        raise TooLarge(message("seating.too_many_players", most=MAX_ENTRANTS), field="players")
    sizes = share_out(players, -(-players // largest))
    if sizes[-1] < smallest:
        wanted, fitting = _span(smallest, largest), _spans_that_fit(players, len(sizes))
        said = message("seating.no_fit", players=players, sizes=wanted, fitting=fitting)
        raise BadSeating(said, field="table")
    return sizes


def check_range(smallest: int, largest: int) -> None:
    if smallest > largest:
        raise BadSeating(
            message("seating.sizes_reversed", smallest=smallest, largest=largest),
            field="table",
        )
    if smallest < MIN_PLAYERS or largest > MAX_PLAYERS:
        raise BadSeating(
            message("seating.table_size", least=MIN_PLAYERS, most=MAX_PLAYERS), field="table"
        )


def share_out(players: int, tables: int) -> tuple[int, ...]:
    each, over = divmod(players, tables)
    return (each + 1,) * over + (each,) * (tables - over)


def describe_tables(sizes: Iterable[int]) -> Message:
    """`4 tables of 5`, `3 tables of 5 and 1 of 4`."""
    (size, count), *others = sorted(Counter(sizes).items(), reverse=True)
    more = [message("seating.more_tables", tables=count, size=size) for size, count in others]
    return message("list", items=[message("seating.tables", tables=count, size=size), *more])


def _spans_that_fit(players: int, tables: int) -> list[int | Message]:
    """The nearest sizes on either side: `tables` leaves one too small, and fewer too large."""
    nearest = [share_out(players, count) for count in (tables, tables - 1) if count]
    return [
        _span(sizes[-1], sizes[0])
        for sizes in nearest
        if sizes[-1] >= MIN_PLAYERS and sizes[0] <= MAX_PLAYERS
    ]


def _span(smallest: int, largest: int) -> int | Message:
    if smallest == largest:
        return smallest
    return message("seating.size_range", smallest=smallest, largest=largest)
