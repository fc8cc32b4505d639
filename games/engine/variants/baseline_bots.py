"""`random` and `greedy`. Other bots are measured against them, so they are never tuned."""

from collections.abc import Sequence

from games.engine.cards import JOKER, RANKS
from games.engine.seeded_random import SeededRandom
from games.engine.variants import GolfView, Move, TemperatureView
from games.engine.variants.moves import CALL, DISCARD, DRAW, PASS, PUT_BACK, TAKE

CALLS_ON, TAKES_UP_TO, KNOCKS_ON = 7, 3, 5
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


def random_golf(view: GolfView, chance: SeededRandom) -> Move:
    if view.looking:
        return PUT_BACK
    if view.drawn:
        choices = view.moves[:-1]  # All but the peek.
        return choices[chance.below(len(choices))]
    if PASS in view.moves:
        return PASS if chance.below(10) else CALL
    return DRAW


def greedy_golf(view: GolfView, chance: SeededRandom) -> Move:
    square = view.squares[view.seat or 0]
    return greedy_for(view, [view.setup.values[card.rank] for card in square if card])


def greedy_for(view: GolfView, held: Sequence[float]) -> Move:
    """Greedy's move, given what it believes each of its cards to be worth."""
    if view.looking:
        return PUT_BACK
    if view.drawn:
        lower = view.setup.values[view.drawn.rank] < max(held)
        return (
            Move("place", held.index(max(held))) if lower or DISCARD not in view.moves else DISCARD
        )
    if PASS in view.moves:
        return CALL if sum(held) <= KNOCKS_ON else PASS
    return DRAW
