"""Temperature's turns: call, or draw and then discard. Seats are numbered in order of play."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.engine.events import ShownHand
from games.engine.play.deck import MAX_TURNS, Card, Cards, Terms, deal_out, lowest_seat, refill
from games.engine.play.moves import CALL, DRAW, TAKE, Action, Move, refusal
from games.engine.rules import Rules


class TemperatureView(NamedTuple):
    """All that one seat may know. With no seat, it is what an onlooker sees.

    `hand` leaves out the card just `drawn`. `sizes` counts each seat's cards, that one included.
    """

    terms: Terms
    seat: int | None
    turn: int
    hand: Cards
    drawn: Card | None
    sizes: tuple[int, ...]
    stock: int
    pile: Cards
    log: tuple[Action, ...]
    moves: tuple[Move, ...]


class Temperature(NamedTuple):
    """One hand, secrets and all. `taken` says that `drawn` came from the open pile."""

    terms: Terms
    seed: int
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards
    log: tuple[Action, ...] = ()
    turns: int = 0
    drawn: Card | None = None
    taken: bool = False
    caller: int | None = None

    @classmethod
    def deal(cls, rules: Rules, players: int, seed: int) -> "Temperature":
        terms, hands, stock = deal_out(rules, players, seed)
        return cls(terms, seed, hands, stock[:-1], stock[-1:])

    @property
    def turn(self) -> int:
        return self.turns % len(self.hands)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move: none, once the hand is over."""
        return (self.turn,) if self.caller is None else ()

    def legal_moves(self, seat: int | None) -> tuple[Move, ...]:
        if self.caller is not None or seat != self.turn:
            return ()
        hand = self.hands[seat]
        if self.drawn is None:
            return (DRAW, TAKE, CALL) if hand else (CALL,)
        most: dict[str, int] = {}
        for rank, _ in hand:
            most[rank] = most.get(rank, 0) + 1
        rank = self.drawn.rank
        if rank in most:
            most[rank] += self.terms.rules.set_discard == "same_turn"
        elif not self.taken:
            most[rank] = 1
        return sum(map(_discards, most, most.values()), ())

    def play(self, seat: int, move: Move) -> "Temperature":
        """The hand after a move. Refuses one that is not legal."""
        legal = self.legal_moves(seat)
        if move not in legal:
            raise refusal(legal, self.caller is not None)
        terms, seed, hands, stock, pile, log, turns, *_ = self
        if move == DRAW:
            log += (Action(seat, "draw"),)
            return Temperature(terms, seed, hands, stock[:-1], pile, log, turns, stock[-1])
        if move == TAKE:
            log += (Action(seat, "take", pile[-1:]),)
            return Temperature(terms, seed, hands, stock, pile[:-1], log, turns, pile[-1], True)
        if move == CALL:
            return self._replace(caller=seat, log=(*log, Action(seat, "call")))
        return self._discard(seat, move)

    def view(self, seat: int | None) -> TemperatureView:
        turn, sizes = self.turn, list(map(len, self.hands))
        sizes[turn] += self.drawn is not None
        return TemperatureView(
            self.terms,
            seat,
            turn,
            () if seat is None else self.hands[seat],
            self.drawn if seat == turn else None,
            tuple(sizes),
            len(self.stock),
            self.pile,
            self.log,
            self.legal_moves(seat),
        )

    def recall(self, seat: int) -> TemperatureView:
        """A player's cards are always before their eyes, so there is nothing more to remember."""
        return self.view(seat)

    def shown(self, names: Sequence[str]) -> ShownHand:
        """The finished hand, as it would be entered at a real table."""
        assert self.caller is not None
        ranks = [tuple(card.rank for card in hand) for hand in self.hands]
        return ShownHand(names[self.caller], dict(zip(names, ranks, strict=True)), self.terms.wild)

    def _discard(self, seat: int, move: Move) -> "Temperature":
        assert self.drawn is not None
        kept: Cards = ()
        gone: Cards = ()
        # Suits never count, so the cards held longest go first and the one just drawn last.
        for card in (*self.hands[seat], self.drawn):
            if card.rank == move.rank and len(gone) != move.number:
                gone += (card,)
            else:
                kept += (card,)
        hands = (*self.hands[:seat], kept, *self.hands[seat + 1 :])
        stock, pile, turns = self.stock, self.pile + gone, self.turns + 1
        log = (*self.log, Action(seat, "discard", gone))
        caller = None
        if turns == MAX_TURNS:
            totals = [sum(self.terms.values[card.rank] for card in hand) for hand in hands]
            caller = lowest_seat(totals, seat + 1)
            log += (Action(caller, "timeout"),)
        elif not stock:
            stock, pile = refill(pile, self.seed, turns)
            log += (Action(seat, "reshuffle"),)
        return Temperature(self.terms, self.seed, hands, stock, pile, log, turns, caller=caller)


@cache
def _discards(rank: str, most: int) -> tuple[Move, ...]:
    return tuple(Move("discard", count, rank) for count in range(1, most + 1))
