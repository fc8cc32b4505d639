"""Finding the digital game that plays some rules."""

from importlib import import_module
from typing import Any

from games.engine.errors import BadRules
from games.engine.rules.house_rules import HouseRules, Rules
from games.engine.rules.presets import PRESETS
from games.engine.text import message
from games.engine.variants.protocol import State, Variant

# The packages beside this file. Each has a `VARIANT`.
PACKAGES = ("temperature", "golf")

VARIANTS: dict[str, Variant[Any, Any]] = {
    variant.preset: variant
    for variant in (import_module(f"{__package__}.{name}").VARIANT for name in PACKAGES)
}


def variant_of(rules: HouseRules) -> Variant[Any, Any]:
    """Refuses rules that can only be scored."""
    if rules.preset not in VARIANTS:
        playable = [PRESETS[preset].title for preset in VARIANTS]
        said = message("digital.not_playable", game=rules.title, playable=playable)
        raise BadRules(said, field="preset")
    return VARIANTS[rules.preset]


def deal(rules: Rules, players: int, seed: int) -> State:
    """A new hand. The seed decides every shuffle in it, so keep it from the players."""
    state: State = variant_of(rules).deal(rules, players, seed)
    return state
