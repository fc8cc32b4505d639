"""A game's rules in plain words, written from the house rules in force."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from games.engine.cards import JOKER
from games.engine.names.cleaning import join_names
from games.engine.rules.house_rules import HouseRules, Rules
from games.engine.scoring.explain import amount
from games.engine.text.plurals import count_of

# Marks a choice of Scorekeeper's, where a game's own description is silent or unclear.
OURS = "†"

_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    lines: tuple[str, ...]


def teach(rules: HouseRules) -> list[Section]:
    if rules.family == "points":
        hand = "Play your own game. After each hand, enter everyone's points; low is good."
        parts = {"Each hand": iter([hand])}
    else:
        parts = {
            "The idea": _idea(rules),
            "The cards": _cards(rules),
            "The deal": _deal(rules),
            "Your turn": _shed_turn(rules) if rules.family == "shed" else _layout_turn(rules),
            "Scoring a hand": _scoring(rules),
        }
    parts |= {"Winning": _winning(rules), "Coming and going": _joining(rules)}
    return [Section(title, tuple(lines)) for title, lines in parts.items()]


def describe_deal(rules: Rules) -> str:
    """`1 deck, 5 cards each`."""
    return f"{count_of(rules.decks, 'decks')}, {count_of(rules.hand_size, 'cards')} each"


def describe_leaving(rules: HouseRules) -> str:
    back = "the highest total still in" if rules.late_join == "highest" else "0"
    return (
        "Someone who leaves scores nothing while they are away. If they come back, they go on "
        f"from their own total or from {back}, whichever is higher."
    )


def _idea(rules: HouseRules) -> Iterator[str]:
    yield (
        f"Get your cards to add up to less than everyone else's, then {rules.words.call}. "
        "Be right and you do well; be wrong and you pay for it."
    )


def _cards(rules: HouseRules) -> Iterator[str]:
    numbers = [rank for rank in rules.ranks if rank.isdigit()]
    plain = all(rules.values[rank] == int(rank) for rank in numbers)
    named = [rank for rank in rules.ranks if not (plain and rank in numbers)]
    worths = [
        f"{join_names(_RANK_NAMES.get(rank, rank) for rank in ranks)}: {value}"
        for value, ranks in groupby(named, key=rules.values.__getitem__)
    ]
    if plain:
        yield "2 to 10 are worth their number."
    yield from (f"{worth.capitalize()}." for worth in worths)
    yield (
        f"Each deck has {count_of(rules.jokers, 'jokers')}."
        if rules.jokers
        else f"No jokers{OURS}."
    )
    if rules.pairs_cancel and rules.family == "layout":
        yield "Two cards of one rank in a column cancel, and count 0."


def _deal(rules: HouseRules) -> Iterator[str]:
    deals = groupby(range(2, 17), key=lambda players: _deal_for(rules, players))
    if isinstance(rules, Rules):
        yield f"This game uses {describe_deal(rules)}."
    else:
        for deal, counts in deals:
            first, *rest = counts
            span = f"{first} to {rest[-1]}" if rest else first
            yield f"{span} players: {deal}{OURS if rules.decks == 'auto' else ''}."
    if rules.family == "layout":
        yield "Lay your cards in two rows: the top row face up, the bottom row face down."
        yield "Look at your hidden cards once, and put them back in any order."
    if rules.wild:
        yield (
            f"Turn up the top card and tuck it under the stock, out of play{OURS}. Its rank is "
            f"wild for this hand, and worth 0. A joker makes no rank wild{OURS}."
        )
    if rules.family == "shed":
        yield "Turn up the next card to start the open pile."
        yield f"The player at the dealer's left starts. Play and the deal go clockwise{OURS}."
    else:
        yield f"The player at the dealer's right starts. Play and the deal go anticlockwise{OURS}."


def _deal_for(rules: HouseRules, players: int) -> str:
    try:
        return describe_deal(rules.for_players(players))
    except ValueError:
        return "too many for these decks"


def _shed_turn(rules: HouseRules) -> Iterator[str]:
    limit = "" if rules.call_limit is None else f" with {rules.call_limit} or less"
    yield f"Either {rules.words.call}{limit}, before drawing{OURS}, or draw and discard."
    if rules.peek_points:
        yield f"A peek at a card that you should not see costs {amount(rules.peek_points, rules)}."
    if rules.preset != "temperature":
        yield f"Take your turns as your table plays {rules.title}. Only the scoring is kept here."
        return
    yield "Draw the top card of the stock or of the open pile."
    yield (
        f"Discard one card, or a set: two or more of one rank, whole or in part{OURS}. "
        f"Jokers and wild cards match only their own rank{OURS}."
    )
    yield "A card just drawn from the stock may go alone. One just taken from the pile may not."
    if rules.set_discard == "next_turn":
        yield f"The card that you have just drawn cannot be part of this turn's set{OURS}."
    else:
        yield "The drawn card can be part of the set. With no cards you hold 0, and declare next."
    yield f"When the stock runs out, shuffle the open pile, less its top card{OURS}."


def _layout_turn(rules: HouseRules) -> Iterator[str]:
    yield "Draw from the stock. Discard that card, or put it in place of any one of yours."
    yield "It lies as the old card lay, up or down. The old card goes face up on the discard pile."
    if rules.take_discard:
        yield "You may take the top discard instead of drawing, but then you must place it."
    if rules.peek_points:
        cost = amount(rules.peek_points, rules)
        yield f"Forgotten a hidden card? You may peek, for {cost}{OURS} each time."
    yield (
        f"You may knock on your turn, in place of your move or just after it{OURS}. "
        f"Everyone else gets one more turn, and nobody else may knock{OURS}."
    )
    yield f"When the stock runs out, shuffle the discards, less the top card{OURS}."


def _scoring(rules: HouseRules) -> Iterator[str]:
    caller = rules.words.caller
    base = "their hand" if rules.scoring == "hand" else "the difference from the lowest hand"
    yield f"All cards are shown. Everyone scores {base}, in {rules.unit or 'points'}, except:"
    won = _cleared(rules) if rules.winner_scores == "zero" else f"{base} like anyone else"
    yield f"If the {caller} is lowest, they win the hand and score {won}."
    yield {
        "caller_wins": f"A tie goes to the {caller}{OURS}.",
        "shared": f"Anyone tied with the {caller} shares the win.",
        "caller_loses": f"A tie goes against the {caller}.",
    }[rules.tie]
    yield f"If not: {rules.words.false_call}! The {caller} scores {_false_call(rules)}."
    if rules.call_limit is not None:
        yield f"The same goes for a {caller} who holds more than {rules.call_limit}."
    if rules.catcher_scores == "zero":
        yield f"The lowest of the other hands (all, if tied{OURS}) then scores {_cleared(rules)}."
    if rules.miscount == "false_call":
        yield f"A {caller} who gives the wrong total pays as if they were not lowest."
    else:
        yield f"If the {caller} gives the wrong total, the cards count{OURS}."
    if rules.hand_cap is not None:
        yield f"Nobody scores more than {rules.hand_cap} in one hand."


def _cleared(rules: HouseRules) -> str:
    below_zero = rules.scoring == "hand" and any(rules.values[rank] < 0 for rank in rules.ranks)
    return "0, or their hand if that is below 0" if below_zero else "0"


def _false_call(rules: HouseRules) -> str:
    times, points = rules.false_call_times, rules.false_call_points
    if not times:
        return f"{points} in place of their hand{OURS}"
    multiple = {1: "", 2: "twice "}.get(times, f"{times} times ")
    if rules.scoring == "hand":
        cost = f"{multiple}their hand"
    elif rules.false_call_on == "value":
        cost = f"{multiple}their hand, less the lowest hand"
    else:
        cost = f"{multiple}their difference{OURS}"
    return f"{cost}, plus {points}" if points else cost


def _winning(rules: HouseRules) -> Iterator[str]:
    if rules.milestone_every:
        drop = "halves" if rules.milestone_drop == "half" else f"drops by {rules.milestone_drop}"
        yield (
            f"When a hand takes a total up to exactly a multiple of {rules.milestone_every}, "
            f"it {drop}. A penalty or a peek that lands there does not make it drop."
        )
    if rules.threshold is not None:
        passes = "passes" if rules.out_when == "above" else "reaches"
        yield f"A player whose total {passes} {rules.threshold} is out."
        first_out = "The first player out ends the game, and the lowest total wins."
        yield first_out if rules.ends_at_first_out else "The last one in wins."
    if rules.hands is not None:
        yield f"The game ends after {count_of(rules.hands, 'hands')}{OURS}; the lowest total wins."
    if rules.threshold is None and rules.hands is None:
        yield "Play until you choose to end the game. The lowest total wins."


def _joining(rules: HouseRules) -> Iterator[str]:
    start = f"the highest total still in{OURS}" if rules.late_join == "highest" else "0"
    yield f"Someone who joins late starts on {start}."
    yield describe_leaving(rules)
    if rules.family != "points":
        most = f"the most that anyone but the {rules.words.caller} scored{OURS}"
        yield f"Someone who sits a hand out scores {most if rules.sit_out == 'highest' else '0'}."
    if rules.re_entries:
        times = count_of(rules.re_entries, "times")
        yield f"A player who is out may come back {times}, on the highest total still in."
