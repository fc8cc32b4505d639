"""Bots. Each is a function of one seat's view, so it knows only what that seat may."""

from collections.abc import Callable
from typing import Any

from games.engine.seeded_random import SeededRandom
from games.engine.variants import Golf, GolfView, Move, State, View, baseline_bots
from games.engine.variants.golf.expert_bot import advise_golf
from games.engine.variants.golf.forgetful_bot import forgetful_golf
from games.engine.variants.moves import PUT_BACK
from games.engine.variants.odds import Advice
from games.engine.variants.temperature.expert_bot import advise_temperature

Bot = Callable[[Any, SeededRandom], Move]


def advise(view: View) -> Advice:
    """What the expert would do in a seat whose move it is, and why."""
    return advise_golf(view) if isinstance(view, GolfView) else advise_temperature(view)


def hint(state: State, seat: int) -> Advice:
    """Advice for a person, from what is before their eyes alone: never a free peek."""
    if not isinstance(state, Golf) or (state.look and state.look.first):
        return advise(state.view(seat))
    if state.look:
        return advise(state.play(seat, PUT_BACK).remembered_view(seat))
    move, why = advise(state.view(seat))
    return Advice(move, f"{why} A hint counts your face-down cards as average, unless you peek.")


def expert(view: View, chance: SeededRandom) -> Move:
    return advise(view).move


BOTS: dict[str, dict[str, Bot]] = {
    "temperature": {
        "random": baseline_bots.random_temperature,
        "greedy": baseline_bots.greedy_temperature,
        "expert": expert,
    },
    "golf": {
        "random": baseline_bots.random_golf,
        "forgetful": forgetful_golf,
        "greedy": baseline_bots.greedy_golf,
        "expert": expert,
    },
}

# The bot behind each level that players are offered.
LEVELS = {
    "temperature": {"easy": "random", "medium": "greedy", "hard": "expert"},
    "golf": {"easy": "forgetful", "medium": "greedy", "hard": "expert"},
}
