"""Golf's turns. Seats are numbered in order of play, and slots from 0, top row first."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.engine.events import ShownHand
from games.engine.play.deck import MAX_TURNS, Card, Cards, Terms, deal_out, lowest_seat, refill
from games.engine.play.moves import (
    CALL,
    DISCARD,
    DRAW,
    PASS,
    PEEK,
    PUT_BACK,
    TAKE,
    Action,
    Move,
    refusal,
)
from games.engine.rules import Rules
from games.engine.scoring import hand_value

# Twice what any order of four cards needs; without a limit a hand could be made endless.
MAX_SWAPS = 12

Square = tuple[Card | None, ...]


class GolfView(NamedTuple):
    """All that one seat may know; a card that it cannot see is None. No seat is an onlooker.

    `looking` has the seats that hold their face-down cards in their hand, and `holding` says
    whether the seat whose turn it is has drawn.
    """

    terms: Terms
    seat: int | None
    turn: int
    squares: tuple[Square, ...]
    drawn: Card | None
    holding: bool
    looking: tuple[int, ...]
    caller: int | None
    stock: int
    pile: Cards
    log: tuple[Action, ...]
    moves: tuple[Move, ...]


class Golf(NamedTuple):
    """One hand, secrets and all.

    It opens with everyone's first look. `swaps` has a seat once for each swap that it made in
    that look. `moved` says that the player has placed or discarded, and may now knock.
    """

    terms: Terms
    seed: int
    hands: tuple[Cards, ...]
    stock: Cards
    first_look: tuple[int, ...]
    swaps: tuple[int, ...] = ()
    pile: Cards = ()
    log: tuple[Action, ...] = ()
    turns: int = 0
    drawn: Card | None = None
    taken: bool = False
    moved: bool = False
    peeking: bool = False
    caller: int | None = None
    over: bool = False

    @classmethod
    def deal(cls, rules: Rules, players: int, seed: int) -> "Golf":
        terms, hands, stock = deal_out(rules, players, seed)
        return cls(terms, seed, hands, stock, tuple(range(players)))

    @property
    def turn(self) -> int:
        return self.turns % len(self.hands)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move: none, once the hand is over."""
        return () if self.over else self.first_look or (self.turn,)

    def legal_moves(self, seat: int | None) -> tuple[Move, ...]:
        if seat not in self.waiting:
            return ()
        size = self.terms.rules.hand_size
        if self.first_look:
            may_swap = self.swaps.count(seat) < MAX_SWAPS
            return (PUT_BACK, *(_slots("swap", size // 2, size - 1) if may_swap else ()))
        if self.peeking:
            return (PUT_BACK,)
        if self.moved:
            return (PASS, CALL, PEEK)
        if self.drawn:
            return (*_slots("place", 0, size), *(() if self.taken else (DISCARD,)), PEEK)
        draws = (DRAW, TAKE) if self.terms.rules.take_discard and self.pile else (DRAW,)
        return (*draws, CALL, PEEK) if self.caller is None else (*draws, PEEK)

    def play(self, seat: int, move: Move) -> "Golf":
        """The hand after a move. Refuses one that is not legal."""
        legal = self.legal_moves(seat)
        if move not in legal:
            raise refusal(legal, self.over)
        slot, log = move.number or 0, (*self.log, Action(seat, move.kind))
        match move.kind:
            case "draw":
                return self._replace(drawn=self.stock[-1], stock=self.stock[:-1], log=log)
            case "take":
                log = (*self.log, Action(seat, "take", self.pile[-1:]))
                return self._replace(drawn=self.pile[-1], pile=self.pile[:-1], taken=True, log=log)
            case "place" | "discard":
                return self._let_go(seat, move.number)
            case "pass":
                return self._next_turn()
            case "call":
                return self._replace(caller=seat, log=log)._next_turn()
            case "peek":
                return self._replace(peeking=True, log=log)
            case "swap":
                cards = list(self.hands[seat])
                cards[slot], cards[slot + 1] = cards[slot + 1], cards[slot]
                return self._replace(hands=self._with(seat, cards), swaps=(*self.swaps, seat))
            case _:
                others = tuple([other for other in self.first_look if other != seat])
                return self._replace(first_look=others, peeking=False)

    def view(self, seat: int | None) -> GolfView:
        """What a seat has before its eyes: its own face-down cards only while it looks."""
        return self._view(seat, seat in self._looking)

    def recall(self, seat: int) -> GolfView:
        """The view of someone who never forgets: a seat has seen each of its own cards."""
        return self._view(seat, True)

    def shown(self, names: Sequence[str]) -> ShownHand:
        """The finished hand, as it would be entered at a real table."""
        assert self.over
        assert self.caller is not None
        shown = dict(zip(names, self._ranks(), strict=True))
        return ShownHand(names[self.caller], shown, self.terms.wild)

    @property
    def _looking(self) -> tuple[int, ...]:
        return (self.turn,) if self.peeking else self.first_look

    def _view(self, seat: int | None, knows_own: bool) -> GolfView:
        width, turn = self.terms.rules.hand_size // 2, self.turn
        face_down = (None,) * width
        squares: list[Square] = [cards[:width] + face_down for cards in self.hands]
        if seat is not None and knows_own:
            squares[seat] = self.hands[seat]
        return GolfView(
            self.terms,
            seat,
            turn,
            tuple(squares),
            self.drawn if seat == turn or self.taken else None,
            self.drawn is not None,
            self._looking,
            self.caller,
            len(self.stock),
            self.pile,
            self.log,
            self.legal_moves(seat),
        )

    def _let_go(self, seat: int, slot: int | None) -> "Golf":
        assert self.drawn is not None
        cards, gone = list(self.hands[seat]), self.drawn
        if slot is None:
            action = Action(seat, "discard", (gone,))
        else:
            cards[slot], gone = gone, cards[slot]
            seen = slot < len(cards) // 2 or self.taken
            action = Action(seat, "place", (gone, self.drawn) if seen else (gone,), slot)
        hands, pile, log = self._with(seat, cards), (*self.pile, gone), (*self.log, action)
        after = self._replace(hands=hands, pile=pile, log=log, drawn=None, taken=False, moved=True)
        return after if self.caller is None else after._next_turn()

    def _next_turn(self) -> "Golf":
        after = self._replace(turns=self.turns + 1, moved=False)
        if after.turn == self.caller:
            return after._replace(over=True)
        if after.turns == MAX_TURNS and self.caller is None:
            rules, wild = self.terms.rules, self.terms.wild
            caller = lowest_seat(
                [hand_value(held, rules, wild) for held in self._ranks()], after.turn
            )
            log = (*self.log, Action(caller, "timeout"))
            return after._replace(caller=caller, over=True, log=log)
        if not self.stock:
            stock, pile = refill(self.pile, self.seed, after.turns)
            log = (*self.log, Action(self.turn, "reshuffle"))
            return after._replace(stock=stock, pile=pile, log=log)
        return after

    def _with(self, seat: int, cards: list[Card]) -> tuple[Cards, ...]:
        return (*self.hands[:seat], tuple(cards), *self.hands[seat + 1 :])

    def _ranks(self) -> list[tuple[str, ...]]:
        return [tuple(card.rank for card in cards) for cards in self.hands]


@cache
def _slots(kind: str, start: int, stop: int) -> tuple[Move, ...]:
    return tuple(Move(kind, slot) for slot in range(start, stop))
