"""Temperature's turns: call, or draw and then discard. Seats are numbered in order of play."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.cards import RANKS
from games.engine.rules.house_rules import Rules
from games.engine.scoring.events import ShownHand
from games.engine.variants.deck import (
    MAX_TURNS,
    Card,
    Cards,
    DealSetup,
    deal_out,
    lowest_seat,
    ranks_of,
    refill,
    with_hand,
)
from games.engine.variants.moves import CALL, DRAW, TAKE, Action, Move, bare_action, refusal

_OPENINGS = (DRAW, TAKE, CALL)
# Up to the largest hand, and the card just drawn.
_SETS = {rank: [Move("discard", count, rank) for count in range(15)] for rank in RANKS}


class TemperatureView(NamedTuple):
    """All that one seat may know. With no seat, it is what an onlooker sees.

    `hand` leaves out the card just `drawn`. `sizes` counts each seat's cards, that one included.
    """

    setup: DealSetup
    seat: int | None
    turn: int
    hand: Cards
    drawn: Card | None
    sizes: Sequence[int]
    stock: int
    pile: Cards
    log: tuple[Action, ...]
    moves: tuple[Move, ...]


class Temperature(NamedTuple):
    """One hand's full state. `discards` are the moves that the card just `drawn` allows."""

    setup: DealSetup
    seed: int
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards
    log: tuple[Action, ...] = ()
    turns: int = 0
    drawn: Card | None = None
    discards: tuple[Move, ...] = ()
    caller: int | None = None

    @classmethod
    def deal(cls, rules: Rules, players: int, seed: int) -> "Temperature":
        setup, hands, stock = deal_out(rules, players, seed)
        return cls(setup, seed, hands, stock[:-1], stock[-1:])

    @property
    def turn(self) -> int:
        return self.turns % len(self.hands)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move: none, once the hand is over."""
        return (self.turns % len(self.hands),) if self.caller is None else ()

    def legal_moves(self, seat: int | None) -> tuple[Move, ...]:
        if self.caller is not None or seat != self.turns % len(self.hands):
            return ()
        return self.discards or (_OPENINGS if self.hands[seat] else (CALL,))

    def play(self, seat: int, move: Move) -> "Temperature":
        """The hand after a move. Refuses one that is not legal."""
        setup, seed, hands, stock, pile, log, turns, drawn, _, caller = self
        legal = self.legal_moves(seat)
        if move not in legal:
            raise refusal(legal, caller is not None)
        if drawn:
            return self._discard(seat, move, drawn)
        if move.kind == "call":
            return self._replace(caller=seat, log=(*log, bare_action(seat, "call")))
        if taken := move.kind == "take":
            log, drawn, pile = (*log, Action(seat, "take", pile[-1:])), pile[-1], pile[:-1]
        else:
            log, drawn, stock = (*log, bare_action(seat, "draw")), stock[-1], stock[:-1]
        discards = _discards(hands[seat], drawn, taken, setup.rules)
        return Temperature(setup, seed, hands, stock, pile, log, turns, drawn, discards, None)

    def view(self, seat: int | None) -> TemperatureView:
        setup, _, hands, stock, pile, log, turns, drawn, _, _ = self
        turn, sizes = turns % len(hands), [*map(len, hands)]
        if drawn:
            sizes[turn] += 1
        hand, drawn = () if seat is None else hands[seat], drawn if seat == turn else None
        moves = self.legal_moves(seat)
        return TemperatureView(setup, seat, turn, hand, drawn, sizes, len(stock), pile, log, moves)

    def remembered_view(self, seat: int) -> TemperatureView:
        """A player can always see their own cards, so there is nothing more to remember."""
        return self.view(seat)

    def shown(self, names: Sequence[str]) -> ShownHand:
        """The finished hand, as it would be entered at a real table."""
        assert self.caller is not None
        shown = dict(zip(names, map(ranks_of, self.hands), strict=True))
        return ShownHand(names[self.caller], shown, self.setup.wild)

    def _discard(self, seat: int, move: Move, drawn: Card) -> "Temperature":
        setup, seed, hands, stock, pile, log, turns, _, _, caller = self
        _, count, rank = move
        kept: Cards = ()
        gone: Cards = ()
        # Suits never count, so the cards held longest go first and the one just drawn last.
        for card in (*hands[seat], drawn):
            if card.rank == rank and len(gone) != count:
                gone += (card,)
            else:
                kept += (card,)
        hands, pile, turns = with_hand(hands, seat, kept), pile + gone, turns + 1
        log += (Action(seat, "discard", gone, 0),)
        if turns == MAX_TURNS:
            totals = [sum(setup.values[card.rank] for card in hand) for hand in hands]
            caller = lowest_seat(totals, seat + 1)
            log += (bare_action(caller, "timeout"),)
        elif not stock:
            stock, pile = refill(pile, seed, turns)
            log += (bare_action(seat, "reshuffle"),)
        return Temperature(setup, seed, hands, stock, pile, log, turns, None, (), caller)


def _discards(hand: Cards, drawn: Card, taken: bool, rules: Rules) -> tuple[Move, ...]:
    """Each rank's smaller sets come before its larger ones."""
    held: dict[str, int] = {}
    moves = []
    for rank, _ in hand:
        count = held[rank] = held.get(rank, 0) + 1
        moves.append(_SETS[rank][count])
    twins = held.get(drawn.rank, 0)
    may_go = rules.set_discard == "same_turn" if twins else not taken
    if may_go:
        moves.append(_SETS[drawn.rank][twins + 1])
    return tuple(moves)
