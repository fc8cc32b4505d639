"""Laying out one seat's view of a hand: the other players, the piles and its own cards."""

from collections.abc import Sequence
from typing import Any

from games.engine.variants.protocol import View
from games.engine.variants.registry import variant_of
from games.models.digital import DigitalChair

TURNS_TOLD = 3


def lay_out(view: View, chairs: Sequence[DigitalChair], totals: dict[str, int]) -> dict[str, Any]:
    rules, names = view.setup.rules, [str(chair) for chair in chairs]
    variant = variant_of(rules)
    seats = [
        {"seat": seat, "chair": chair, "total": totals[names[seat]]}
        | variant.display_seat(view, seat)._asdict()
        for seat, chair in enumerate(chairs)
    ]
    others = seats if view.seat is None else seats[view.seat + 1 :] + seats[: view.seat]
    return {
        "setup": view.setup,
        "own": None if view.seat is None else seats[view.seat],
        # Left to right is clockwise, whichever way the play goes.
        "others": others[:: rules.direction],
        "stock": view.stock,
        "pile": view.pile[-1:],
        "pile_size": len(view.pile),
        "drawn": view.drawn,
        "told": variant.tell(view.log, names, view.setup)[-TURNS_TOLD:],
        "may": {move.kind: True for move in view.moves},
        "prompt": variant.prompt(view, names),
        **variant.template_values(view),
    }
