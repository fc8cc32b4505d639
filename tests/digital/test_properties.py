"""What holds of every hand, over thousands of seeded ones."""

from contextlib import suppress
from itertools import islice

import pytest

from games.engine import Table, check_event
from games.engine.seeded_random import SeededRandom
from games.engine.variants.deck import MAX_TURNS, full_pack
from games.engine.variants.moves import IllegalMove, read_move
from games.engine.variants.simulation import play_hand
from tests.digital.sample_hands import BOTS, VARIANTS, dealt, hint, scrambled, wander

pytestmark = pytest.mark.parametrize(("game", "players", "house"), VARIANTS)

EVERY_MOVE = [
    read_move(text)
    for text in [
        *("draw", "take", "call", "discard", "pass", "peek", "put_back", "cheat", "draw 1"),
        *(f"{kind} {slot}" for kind in ("place", "swap") for slot in range(9)),
        *(f"discard {count} {rank}" for count in range(4) for rank in ("A", "7", "K", "JK")),
    ]
]


def all_cards(state):
    loose = [card for card in (state.drawn, state.setup.marker) if card]
    return sorted([*sum(state.hands, ()), *state.stock, *state.pile, *loose])


def test_no_card_is_lost_or_doubled_every_hand_ends_and_a_replay_agrees(game, players, house):
    names = tuple(map(str, range(players)))
    for seed in range(200):
        start = dealt(game, players, seed, **house)
        rules = start.setup.rules
        pack, again = (
            sorted(full_pack(rules.decks, rules.jokers)),
            dealt(game, players, seed, **house),
        )
        # One hand in fifty never calls, and so goes through reshuffles to the last turn.
        for seat, move, state in wander(start, seed, calls=0.4 if seed % 50 else 0):
            assert all_cards(state) == pack
            assert state.turns < MAX_TURNS + players
            again = again.play(seat, read_move(str(move)))
        assert again == state
        check_event(state.shown(names), Table(rules, names))


def test_a_move_is_taken_exactly_when_it_is_listed_as_legal(game, players, house):
    for _, _, state in islice(wander(dealt(game, players, **house), 1), 80):
        for seat in {state.turn, (state.turn + 1) % players, players, -1}:
            taken = set()
            for move in EVERY_MOVE:
                with suppress(IllegalMove):
                    state.play(seat, move)
                    taken.add(move)
            assert taken == set(state.legal_moves(seat)) & set(EVERY_MOVE)
            assert seat in state.waiting or not taken


def test_cards_that_a_seat_may_not_see_change_nothing_for_it(game, players, house):
    changed = 0
    for seed in range(4):
        hand = wander(dealt(game, players, seed, **house), seed)
        for step, (_, _, state) in enumerate(islice(hand, 70)):
            for seat in (None, (state.turn + 1) % players, *state.waiting[:1]):
                other = scrambled(state, seat, step, forgetting=True)
                changed += other.hands != state.hands
                assert other.view(seat) == state.view(seat)
            if state.waiting:
                assert hint(other, seat) == hint(state, seat)
                views = (
                    state.remembered_view(seat),
                    scrambled(state, seat, step).remembered_view(seat),
                )
                assert views[0] == views[1]
                for bot in BOTS[game].values():
                    assert bot(views[0], SeededRandom(step)) == bot(views[1], SeededRandom(step))
    assert changed > 20


def test_bots_make_only_legal_moves(game, players, house):
    bots = list(BOTS[game].values())
    for seed in range(8):
        start = dealt(game, players, seed, **house)
        seated = [bots[(seed + seat) % len(bots)] for seat in range(players)]
        assert play_hand(start, seated, SeededRandom(seed))[0].caller is not None
        # A bot may be handed a seat at any point of a person's turn.
        for _, _, state in islice(wander(start, seed), 40):
            for seat in state.waiting[:1]:
                assert bots[seed % len(bots)](
                    state.remembered_view(seat), SeededRandom(1)
                ) in state.legal_moves(seat)
