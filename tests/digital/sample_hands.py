"""Hands for tests: laid out by hand, played at random, or with their secrets changed."""

from random import Random

from games.engine import read_rules
from games.engine.variants import registry
from games.engine.variants.deck import Card
from games.engine.variants.golf.turns import Golf
from games.engine.variants.moves import read_move
from games.engine.variants.registry import deal, variant_of

BOTS = {preset: variant.bots for preset, variant in registry.VARIANTS.items()}
VARIANTS = [
    ("temperature", 5, {}),
    ("temperature", 2, {"set_discard": "same_turn"}),
    ("temperature", 7, {"wild": False, "tie": "caller_loses", "call_limit": 5}),
    ("temperature", 16, {"set_discard": "same_turn", "values": {"K": -2}}),
    ("temperature", 4, {"decks": 1, "hand_size": 12}),
    ("temperature", 3, {"hand_size": 1, "jokers": 0}),
    ("golf", 4, {}),
    ("golf", 10, {"decks": 1, "take_discard": True}),
    ("golf", 3, {"hand_size": 6, "pairs_cancel": True, "take_discard": True}),
    ("golf", 9, {"hand_size": 8, "jokers": 2, "wild": True, "values": {"JK": -2}}),
]


def dealt(game, players=2, seed=1, **house):
    return deal(read_rules({"preset": game, **house}).for_players(players), players, seed)


def hint(state, seat):
    return variant_of(state.setup.rules).hint(state, seat)


def tell(log, names, setup):
    return variant_of(setup.rules).tell(log, names, setup)


def cards(text):
    return tuple(Card("JK", "") if it == "JK" else Card(it[:-1], it[-1]) for it in text.split())


def laid(game, *hands, stock="2C 3C 4C 5C 6C", pile="", **house):
    """A hand with no wild rank, past any first look. The top of a pile is written last."""
    state = dealt(game, len(hands), **{"wild": False} | house)
    state = state._replace(hands=tuple(map(cards, hands)), stock=cards(stock), pile=cards(pile))
    return state._replace(look=None) if game == "golf" else state


def after(state, *moves):
    """Each move is made by whoever is due."""
    for move in moves:
        state = state.play(state.waiting[0], read_move(move))
    return state


def legal(state):
    return {str(move) for move in state.legal_moves(state.waiting[0])}


def wander(state, seed, calls=0.1):
    """Play any legal moves to the end, yielding each seat, its move and the state after."""
    chance = Random(seed)
    while state.waiting:
        seat = chance.choice(state.waiting)
        moves = state.legal_moves(seat)
        others = [move for move in moves if move.kind != "call"]
        move = chance.choice(others if others and chance.random() > calls else moves)
        state = state.play(seat, move)
        yield seat, move, state


def scrambled(state, seat, seed, forgetting=False):
    """The same hand, with the seed and every card that the seat may not see changed about.

    `forgetting` takes in its own face-down cards too, unless it is looking at them.
    """
    hands = [list(hand) for hand in state.hands]
    stock, drawn = list(state.stock), [state.drawn]
    golf = isinstance(state, Golf)
    looking = golf and state.look and seat in state.look.seats
    secret = [(stock, place) for place in range(len(stock))]
    for holder, hand in enumerate(hands):
        if holder != seat or (golf and forgetting and not looking):
            secret += [(hand, place) for place in range(len(hand) // 2 * golf, len(hand))]
    if (
        state.drawn
        and state.turn != seat
        and state.log[-1].kind != "take"
        and not (golf and state.stage == "taken")
    ):
        secret.append((drawn, 0))
    pool = [where[place] for where, place in secret]
    Random(seed).shuffle(pool)
    for (where, place), card in zip(secret, pool, strict=True):
        where[place] = card
    return state._replace(
        hands=tuple(map(tuple, hands)), stock=tuple(stock), drawn=drawn[0], seed=seed
    )
