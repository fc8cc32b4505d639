"""Which house rules a game's form asks for."""

from games.engine.rules.declarations import ASKS, Family
from games.engine.rules.house_rules import HouseRules

_UP_FRONT: dict[Family, tuple[str, ...]] = {
    "shed": ("threshold", "false_call_points", "decks", "hand_size"),
    "layout": ("hands", "threshold", "false_call_times", "false_call_points", "decks", "hand_size"),
    "points": ("threshold", "hands"),
}


def is_asked(rule: str, game: HouseRules) -> bool:
    return game.family in ASKS[rule].families


def up_front(game: HouseRules) -> tuple[str, ...]:
    """Those that the start page shows unfolded."""
    return _UP_FRONT[game.family]
