"""Counting cards: the chances of what a seat has not seen."""

from collections.abc import Iterable, Mapping

from games.engine.text import Message, message
from games.engine.variants.deck import Card, DealSetup

# The chance of each value or total.
Odds = dict[int, float]
NO_CEILING = 1_000
# People do not always throw their worst card, so a ceiling only makes higher cards unlikely.
ABOVE_CEILING = 0.03


def unseen_ranks(setup: DealSetup, seen: Iterable[Card | None]) -> dict[str, float]:
    """The chance that a card which has not been seen is of each rank."""
    left = {rank: setup.rules.copies(rank) for rank in setup.rules.ranks}
    for card in (*seen, setup.marker):
        if card:
            left[card.rank] -= 1
    left = {rank: count for rank, count in left.items() if count > 0}
    cards = sum(left.values())
    return {rank: count / cards for rank, count in left.items()}


def by_value(ranks: Mapping[str, float], setup: DealSetup) -> Odds:
    odds: Odds = {}
    for rank, chance in ranks.items():
        odds[setup.values[rank]] = odds.get(setup.values[rank], 0) + chance
    return odds


def under(ceiling: int, odds: Odds) -> Odds:
    """The odds of a card that its holder preferred to one worth `ceiling`."""
    weights = {value: p if value <= ceiling else p * ABOVE_CEILING for value, p in odds.items()}
    whole = sum(weights.values())
    return {value: weight / whole for value, weight in weights.items()}


def mean(odds: Odds) -> float:
    return sum([value * chance for value, chance in odds.items()])


def saving(worth: float, draws: Odds) -> float:
    """What one draw is expected to take off a card or set of this worth."""
    return sum([(worth - value) * chance for value, chance in draws.items() if value < worth])


def how_often(chance: float) -> Message:
    percent = 5 * round(20 * chance)
    code = {0: "none", 100: "all"}.get(percent, "some")
    return message(f"chance.{code}", percent=percent)
