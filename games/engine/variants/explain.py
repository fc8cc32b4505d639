"""Cards and moves in the players' words."""

from collections.abc import Sequence

from games.engine.cards import JOKER, rank_plural
from games.engine.names.cleaning import join_names
from games.engine.variants.deck import Card, DealSetup
from games.engine.variants.moves import Action, Move

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}
_SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_COLUMNS = {
    2: ("left", "right"),
    3: ("left", "middle", "right"),
    4: ("far left", "inner left", "inner right", "far right"),
}


def name_rank(rank: str) -> str:
    return _RANKS.get(rank, rank)


def name_card(card: Card) -> str:
    """`queen of hearts`, `joker`."""
    return f"{name_rank(card.rank)} of {_SUITS[card.suit]}" if card.suit else name_rank(card.rank)


def name_set(rank: str, count: int = 1) -> str:
    """`an ace`, `two 7s`."""
    if count == 1:
        return f"{'an' if rank in ('A', '8') else 'a'} {name_rank(rank)}"
    return f"{_COUNTS.get(count, count)} {rank_plural(rank)}"


def name_slot(slot: int, size: int) -> str:
    """`top left`."""
    row, column = divmod(slot, size // 2)
    return f"{'bottom' if row else 'top'} {_COLUMNS[size // 2][column]}"


def name_move(move: Move, setup: DealSetup) -> str:
    """A move as an instruction: `Discard two 7s`."""
    size = setup.rules.hand_size
    match move.kind:
        case "discard":
            return f"Discard {name_set(move.rank, move.number) if move.number else 'it'}"
        case "place":
            return f"Put it {name_slot(move.number or 0, size)}"
        case "swap":
            slot = move.number or 0
            return f"Swap {name_slot(slot, size)} and {name_slot(slot + 1, size)}"
        case "call":
            return setup.rules.words.call.capitalize()
    return {
        "draw": "Draw from the stock",
        "take": "Take the open card",
        "pass": "End turn",
        "peek": "Peek",
        "put_back": "Put them back",
    }[move.kind]


def tell(log: Sequence[Action], names: Sequence[str], setup: DealSetup) -> list[str]:
    """A sentence for each turn so far: `Ben drew and threw two 7s.`"""
    turns: list[tuple[int | None, list[str]]] = []
    for action in log:
        if action.kind == "reshuffle":
            turns.append((None, ["The pile was shuffled into a new stock"]))
        elif action.kind == "timeout":
            turns.append((None, [f"Out of turns: {names[action.seat]} has the lowest hand"]))
        elif turns and turns[-1][0] == action.seat:
            turns[-1][1].append(_deed(action, setup))
        else:
            turns.append((action.seat, [f"{names[action.seat]} {_deed(action, setup)}"]))
    return [f"{join_names(deeds)}." for _, deeds in turns]


def _deed(action: Action, setup: DealSetup) -> str:
    ranks = [card.rank for card in action.cards]
    match action.kind:
        case "draw":
            return "drew"
        case "take":
            return f"took the {name_rank(ranks[0])}"
        case "discard":
            return f"threw {name_set(ranks[0], len(ranks))}"
        case "place":
            if ranks[1:]:
                return f"swapped {name_set(ranks[0])} for {name_set(ranks[1])}"
            return f"swapped out a hidden {name_rank(ranks[0])}"
        case "peek":
            return "peeked"
        case _:
            return setup.rules.words.called
