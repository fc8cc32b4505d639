"""Playing a hand on the screen. A state is immutable: a move gives a new one.

>>> from games.engine import read_rules
>>> hand = deal(read_rules("temperature").for_players(2), players=2, seed=7)
>>> [str(move) for move in hand.view(0).moves], hand.view(1).moves
(['draw', 'take', 'call'], ())
>>> hand.play(0, read_move("call")).shown(["Asha", "Ben"]).caller
'Asha'
"""

from games.engine.errors import BadRules
from games.engine.rules.house_rules import HouseRules, Rules
from games.engine.scoring.sheet import Sheet
from games.engine.variants.deck import Card
from games.engine.variants.golf.turns import Golf, GolfView
from games.engine.variants.moves import Action, IllegalMove, Move, OutOfTurn, read_move
from games.engine.variants.temperature.turns import Temperature, TemperatureView

State = Temperature | Golf
View = TemperatureView | GolfView

GAMES: dict[str, type[Temperature] | type[Golf]] = {"temperature": Temperature, "golf": Golf}

__all__ = [
    "GAMES",
    "Action",
    "Card",
    "Golf",
    "GolfView",
    "IllegalMove",
    "Move",
    "OutOfTurn",
    "State",
    "Temperature",
    "TemperatureView",
    "View",
    "deal",
    "order_of_play",
    "read_move",
    "require_playable",
]


def require_playable(rules: HouseRules) -> None:
    if rules.preset not in GAMES:
        raise BadRules(
            f"{rules.title} takes its turns differently. Only Temperature and Golf can be "
            "played without a deck.",
            field="preset",
        )


def deal(rules: Rules, players: int, seed: int) -> State:
    """A new hand. The seed decides every shuffle in it, so keep it from the players."""
    require_playable(rules)
    return GAMES[rules.preset].deal(rules, players, seed)


def order_of_play(sheet: Sheet) -> tuple[str, ...]:
    """Who is dealt the next hand, from the first to play round to the dealer."""
    seating = sheet.still_in[:: sheet.rules.direction]
    first = seating.index(sheet.dealer) + 1
    return seating[first:] + seating[:first]
