"""Checking events against the rules and players at their place, never against the totals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.engine.cards import rank_plural
from games.engine.errors import (
    BadRecord,
    CardCount,
    DeclaredMismatch,
    ImpossibleTotal,
    NoCaller,
    Refusal,
    TooLarge,
    TooManyCopies,
    UnknownPlayer,
)
from games.engine.limits import MAX_EVENTS, MAX_PAPER_TOTAL, MAX_PLAYERS, MAX_POINTS, MIN_PLAYERS
from games.engine.names.cleaning import fold_name, require_distinct
from games.engine.rules.house_rules import Rules
from games.engine.scoring.events import (
    End,
    Event,
    Holding,
    Join,
    Leave,
    Paper,
    Penalty,
    PointsHand,
    Record,
    Reseat,
    RulesChange,
    ShownHand,
    players_in,
)
from games.engine.scoring.hand import hand_value


@dataclass(frozen=True, slots=True)
class Table:
    """All that an event is checked against: the rules in force and everyone known so far."""

    rules: Rules
    players: tuple[str, ...]

    def spelling(self, name: str) -> str:
        """The spelling that this table shows for a name; a stranger's stays as it is."""
        if name in self.players:
            return name
        folded = fold_name(name)
        return next((known for known in self.players if fold_name(known) == folded), name)

    def after(self, events: Iterable[Event]) -> "Table":
        table = self
        for event in events:
            if isinstance(event, Join) and event.player not in table.players:
                table = replace(table, players=(*table.players, event.player))
            elif isinstance(event, RulesChange):
                table = replace(table, rules=table.rules.changed(event.rules))
        return table


def table_at(record: Record, position: int | None = None) -> Table:
    """The table just before the event at `position`; by default, after the last."""
    return Table(record.rules, record.players).after(record.events[:position])


def check_record(record: Record) -> None:
    """Refuse a record that has a mistake in it, naming the event."""
    check_starters(record.players)
    record.rules.require_fit(len(record.players))
    table = Table(record.rules, record.players)
    if record.dealer is not None:
        _require_known([record.dealer], table)
    check_length(record.events)
    hands = 0
    for index, event in enumerate(record.events):
        try:
            check_event(event, table)
        except Refusal as refusal:
            raise refusal.at(index, event_label(event.type, hands)) from None
        hands += event.type == "hand"
        table = table.after([event])


def check_starters(players: tuple[str, ...]) -> None:
    if len(players) < MIN_PLAYERS:
        raise BadRecord("A game needs at least two players.", field="players")
    _require_room(len(players))
    require_distinct(players)


def check_length(events: tuple[Event, ...]) -> None:
    # A full game can still be ended, and corrected in a way that records its players as leaving.
    leaves = min(sum(isinstance(event, Leave) for event in events), MAX_PLAYERS)
    if len(events) > MAX_EVENTS + leaves + _has_end(events):
        raise _too_long()


def check_room(events: tuple[Event, ...], new: Event) -> None:
    """Refuse one more event in a full game, unless it ends it."""
    ended = _has_end(events)
    if len(events) >= MAX_EVENTS + ended and (ended or not isinstance(new, End)):
        raise _too_long()


def _has_end(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, End) for event in events)


def _too_long() -> TooLarge:
    return TooLarge(f"A game holds at most {MAX_EVENTS:,} events. End it and start another.")


def event_label(kind: str, hands_before: int) -> str:
    """`Hand 3`, or `The penalty after hand 2`."""
    if kind == "hand":
        return f"Hand {hands_before + 1}"
    if kind == "paper":
        return "The paper result"
    name = "change of rules" if kind == "rules" else kind
    return f"The {name} " + (f"after hand {hands_before}" if hands_before else "before hand 1")


def check_event(event: Event, table: Table) -> None:
    """Refuse an event that cannot have happened at this table."""
    if isinstance(event, Join):
        _require_room(len(table.after([event]).players))
        return
    _require_known(players_in(event), table)
    match event:
        case ShownHand():
            _check_shown(event, table.rules)
        case PointsHand():
            _require_two(len(event.points))
            for name, points in event.points.items():
                _require_in_limit(points, name, "points")
        case Penalty():
            _require_in_limit(event.points, event.player, "points")
        case Paper():
            _check_paper(event)
        case Reseat():
            require_distinct(event.players)
        case RulesChange():
            old, new = table.rules, table.rules.changed(event.rules)
            if (new.decks, new.hand_size) != (old.decks, old.hand_size):
                new.require_fit(len(table.players))


def _check_shown(hand: ShownHand, rules: Rules) -> None:
    if not rules.has_caller:
        raise BadRecord("This game is scored by points alone: enter each player's points.")
    _require_two(len(hand.shown))
    if hand.caller not in hand.shown:
        who = f"{hand.caller} was not in this hand. " if hand.caller else ""
        raise NoCaller(f"{who}Choose who {rules.words.called}.", field="caller")
    if hand.wild is not None and not rules.wild:
        raise BadRecord("These rules have no wild rank.", field="wild")
    for name, holding in hand.shown.items():
        _check_holding(name, holding, rules)
    _check_copies(hand, rules)
    check_declared(hand, rules)


def _check_paper(paper: Paper) -> None:
    if len(paper.totals) < MIN_PLAYERS:
        raise BadRecord("A paper result needs the totals of at least two players.")
    if paper.hands < 1:
        raise BadRecord("A paper result is of at least one hand.", field="hands")
    if paper.hands > MAX_EVENTS:
        raise TooLarge(f"A game holds at most {MAX_EVENTS:,} hands.", field="hands")
    for name, total in paper.totals.items():
        _require_in_limit(total, name, "total", MAX_PAPER_TOTAL)


def _check_holding(name: str, holding: Holding, rules: Rules) -> None:
    if isinstance(holding, int):
        least, most = rules.total_range
        if not least <= holding <= most:
            raise ImpossibleTotal(
                f"{name} cannot have {holding}: {rules.hand_size} cards make {least} to {most}.",
                player=name,
                field="total",
            )
        return
    most = rules.hand_size
    if rules.has_layout:
        least, wanted = most, f"exactly {most}"
    else:
        least = 0 if rules.set_discard == "same_turn" else 1
        wanted = f"{least} to {most}"
    if not least <= len(holding) <= most:
        cards = "1 card" if len(holding) == 1 else f"{len(holding)} cards"
        raise CardCount(f"{name} has {cards}, but a hand has {wanted}.", player=name, field="cards")


def _check_copies(hand: ShownHand, rules: Rules) -> None:
    seen: Counter[str] = Counter()
    for name, holding in hand.shown.items():
        if isinstance(holding, int):
            continue
        seen.update(holding)
        for rank in holding:
            if seen[rank] <= (copies := rules.copies(rank)):
                continue
            ranks = rank_plural(rank)
            decks = "one deck has" if rules.decks == 1 else f"{rules.decks} decks have"
            message = (
                f"{name}'s cards make {seen[rank]} {ranks} on the table, but {decks} {copies}."
                if copies
                else f"{name} has a joker, but this game has no jokers."
            )
            raise TooManyCopies(message, player=name, field="cards")


def check_declared(hand: ShownHand, rules: Rules) -> None:
    value = hand_value(hand.shown[hand.caller], rules, hand.wild)
    if hand.declared is None or hand.declared == value:
        if hand.miscount:
            raise BadRecord(
                f"A miscount needs a declared total that differs from {hand.caller}'s {value}.",
                player=hand.caller,
                field="miscount",
            )
        return
    _require_in_limit(hand.declared, hand.caller, "declared")
    if not hand.miscount:
        raise DeclaredMismatch(
            f"{hand.caller} declared {hand.declared}, but the cards make {value}.",
            player=hand.caller,
            field="declared",
        )


def _require_known(names: Iterable[str], table: Table) -> None:
    for name in names:
        if name not in table.players:
            raise UnknownPlayer(f"{name} has not joined the game.", player=name)


def _require_two(listed: int) -> None:
    if listed < MIN_PLAYERS:
        raise BadRecord("A hand needs at least two players.")


def _require_room(players: int) -> None:
    if players > MAX_PLAYERS:
        raise TooLarge(f"A game has room for at most {MAX_PLAYERS} players.", field="players")


def _require_in_limit(points: int, name: str, field: str, limit: int = MAX_POINTS) -> None:
    if abs(points) > limit:
        raise TooLarge(
            f"{name}'s number must be between -{limit:,} and {limit:,}.",
            player=name,
            field=field,
        )
