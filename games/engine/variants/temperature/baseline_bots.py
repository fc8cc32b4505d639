"""`random` and `greedy`. Other bots are measured against them, so they are never tuned."""

from games.engine.cards import JOKER, RANKS
from games.engine.seeded_random import SeededRandom
from games.engine.variants.moves import CALL, DRAW, TAKE, Move
from games.engine.variants.temperature.turns import TemperatureView

CALLS_ON, TAKES_UP_TO = 7, 3
_HEIGHT = {**{rank: height for height, rank in enumerate(RANKS)}, JOKER: -1}


def options(view: TemperatureView) -> list[Move]:
    """For each rank, the largest discard that is legal."""
    largest = {}
    for move in view.moves:
        largest[move.rank] = move
    return [*largest.values()]


def random_temperature(view: TemperatureView, chance: SeededRandom) -> Move:
    if view.drawn:
        choices = options(view)
        return choices[chance.below(len(choices))]
    values, total = view.setup.values, 0
    for card in view.hand:
        total += values[card.rank]
    if total <= CALLS_ON:
        return CALL
    return TAKE if chance.below(2) else DRAW


def greedy_temperature(view: TemperatureView, chance: SeededRandom) -> Move:
    values = view.setup.values
    if view.drawn:
        return max(
            options(view),
            key=lambda m: (values[m.rank] * (m.number or 0), m.number, _HEIGHT[m.rank]),
        )
    held = [values[rank] for rank, _ in view.hand]
    if sum(held) <= CALLS_ON:
        return CALL
    offered = values[view.pile[-1].rank]
    return TAKE if offered <= TAKES_UP_TO and offered < max(held) else DRAW
