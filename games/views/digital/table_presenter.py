"""Laying out one seat's view of a hand: the other players, the piles and its own cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from games.engine.cards import RANKS
from games.engine.scoring.explain import amount
from games.engine.variants import Card, GolfView, Move, TemperatureView, View
from games.engine.variants.explain import name_card, name_move, name_slot, tell
from games.models.digital import DigitalChair

TURNS_TOLD = 3


@dataclass(frozen=True)
class Place:
    """Someone at the table. A card that this seat cannot see is None."""

    chair: DigitalChair
    total: int
    cards: Sequence[Card | None]
    due: bool
    note: str
    changed: int | None = None


@dataclass(frozen=True)
class Group:
    """The cards of one rank in a hand, and the ways to discard them, the largest first."""

    cards: list[tuple[Card, bool]]
    discards: list[tuple[Move, str]]


def lay_out(view: View, chairs: Sequence[DigitalChair], totals: dict[str, int]) -> dict[str, Any]:
    names = [str(chair) for chair in chairs]
    places = [_place(view, seat, chair, totals[str(chair)]) for seat, chair in enumerate(chairs)]
    others = places if view.seat is None else places[view.seat + 1 :] + places[: view.seat]
    golf = isinstance(view, GolfView)
    felt = {
        "golf": golf,
        "setup": view.setup,
        "own": None if view.seat is None else places[view.seat],
        # Left to right is clockwise, and Golf is played the other way round.
        "others": others[::-1] if golf else others,
        "stock": view.stock,
        "pile": view.pile[-1:],
        "pile_size": len(view.pile),
        "drawn": view.drawn,
        "told": tell(view.log, names, view.setup)[-TURNS_TOLD:],
        "may": {move.kind: True for move in view.moves},
        "prompt": _prompt(view, names),
    }
    return felt | (_square(view) if isinstance(view, GolfView) else _hand(view))


def _place(view: View, seat: int, chair: DigitalChair, total: int) -> Place:
    if isinstance(view, TemperatureView):
        size = view.sizes[seat]
        return Place(
            chair, total, [None] * size, seat == view.turn, f"{size} card{'s' * (size != 1)}"
        )
    due = seat in view.looking if view.looking else seat == view.turn
    note = "knocked" if seat == view.caller else "looking" if seat in view.looking else ""
    last = next((act for act in reversed(view.log) if act.seat == seat and act.cards), None)
    changed = last.slot if last and last.kind == "place" else None
    return Place(chair, total, view.squares[seat], due, note, changed)


def _hand(view: TemperatureView) -> dict[str, Any]:
    values = view.setup.values
    held = [(card, False) for card in view.hand] + ([(view.drawn, True)] if view.drawn else [])
    held.sort(key=lambda pair: (values[pair[0].rank], RANKS.index(pair[0].rank)))
    groups = []
    for rank, cards in groupby(held, key=lambda pair: pair[0].rank):
        moves = [move for move in reversed(view.moves) if move.rank == rank]
        labels = [name_move(move, view.setup) for move in moves[:1]]
        labels += [f"Only {move.number}" for move in moves[1:]]
        groups.append(Group(list(cards), list(zip(moves, labels, strict=True))))
    return {"groups": groups, "worth": sum(values[card.rank] for card, _ in held)}


def _square(view: GolfView) -> dict[str, Any]:
    rules = view.setup.rules
    square = () if view.seat is None else view.squares[view.seat]
    slots = [
        {
            "card": card,
            "name": f"{name_slot(slot, len(square))}: {name_card(card) if card else 'face down'}",
            "lifted": card is not None and slot >= len(square) // 2,
        }
        for slot, card in enumerate(square)
    ]
    swaps = [(move, name_move(move, view.setup)) for move in view.moves if move.kind == "swap"]
    return {
        "slots": slots,
        "columns": rules.hand_size // 2,
        "swaps": swaps,
        "holding": view.holding,
        "worthless": [rank for rank in rules.ranks if view.setup.values[rank] == 0],
        "peek_cost": amount(rules.peek_points, rules) if rules.peek_points else "free",
    }


def _prompt(view: View, names: Sequence[str]) -> str:
    kinds = {move.kind for move in view.moves}
    if isinstance(view, TemperatureView):
        if not kinds:
            return f"{names[view.turn]}'s turn"
        if "discard" in kinds:
            return "Tap a card or a set to discard"
        return "Your turn: tap a pile to draw" if view.hand else "No cards left: declare!"
    last = "" if view.caller is None else f"{names[view.caller]} knocked. "
    if "put_back" in kinds:
        return "Remember your bottom cards"
    if not kinds:
        first_look = view.looking and not view.log
        return (
            "The others are looking at their cards"
            if first_look
            else f"{last}{names[view.turn]}'s turn"
        )
    if "place" in kinds:
        return "Tap the card that it replaces"
    if "pass" in kinds:
        return "Knock, or end your turn"
    return (
        f"{last}Your {'last ' * bool(last)}turn: tap {'a pile' if 'take' in kinds else 'the stock'}"
    )
