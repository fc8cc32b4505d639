"""Saying what happened and why, in each game's own words."""

from games.engine.names.cleaning import join_names
from games.engine.rules.house_rules import HouseRules
from games.engine.scoring.events import (
    Event,
    Join,
    Leave,
    Paper,
    Peek,
    Penalty,
    PointsHand,
    Reseat,
    RulesChange,
    ShownHand,
)
from games.engine.scoring.hand import HandResult, hand_value, score_hand
from games.engine.scoring.sheet import Sheet, Step
from games.engine.text.plurals import count_of


def amount(points: int, rules: HouseRules) -> str:
    """`3 sips`, `1 sip`."""
    return count_of(points, rules.unit)


def headline(result: HandResult, rules: HouseRules) -> str:
    """The outcome in a few words."""
    if result.fault:
        return f"{rules.words.false_call.capitalize()}: {result.caller} {_cost(result):+}"
    return f"{_subject(result.winners, 'wins', 'win')} the hand"


def explain_event(event: Event, rules: HouseRules) -> str:
    """One event by itself, whatever the totals were."""
    match event:
        case ShownHand():
            return _explain_shown(event, rules)
        case PointsHand():
            return f"{headline(score_hand(event, rules), rules)}."
        case Penalty():
            reason = f": {event.reason.rstrip('.')}" if event.reason else ""
            return f"Penalty for {event.player}, {event.points:+}{reason}."
        case Peek():
            return f"{event.player} peeks: {amount(rules.peek_points, rules)}."
        case Join():
            return f"{event.player} joins."
        case Leave():
            return f"{event.player} leaves."
        case RulesChange():
            return f"From here on: {join_names(_change(*item) for item in event.rules.items())}."
        case Reseat():
            dealer = f" {event.dealer} deals." if event.dealer else ""
            return f"New seating: {', '.join(event.players)}.{dealer}"
        case Paper():
            totals = ", ".join(f"{name} {total}" for name, total in event.totals.items())
            return f"On paper, after {count_of(event.hands, 'hands')}: {totals}."
        case _:
            return "The game was ended."


def explain_step(step: Step, rules: HouseRules) -> str:
    """An event with what it did to the game."""
    event = step.event
    parts = [explain_event(event, rules)]
    if isinstance(event, Join):
        parts = [f"{event.player} joins on {step.totals[event.player]}."]
    if step.result and isinstance(event, ShownHand):
        absent = [name for name in step.points if name not in event.shown]
        if absent:
            parts.append(f"{join_names(absent)} sat out: {step.result.sat_out:+}.")
    if step.dropped:
        parts.append(explain_drops(step))
    if step.went_out:
        parts.append(f"{_subject(step.went_out, 'is', 'are')} out.")
    return " ".join(parts)


def explain_drops(step: Step) -> str:
    """What milestones took off."""
    return " ".join(
        f"{name} lands on {step.totals[name] + dropped} and drops to {step.totals[name]}."
        for name, dropped in step.dropped.items()
    )


def explain_ending(sheet: Sheet) -> str:
    """Why the game is over."""
    if sheet.finished and not sheet.winners:
        return "No hand had been played when the game was ended, so it does not count."
    match sheet.ending:
        case "last_one_in":
            return "The last one in." if sheet.still_in else "Nobody is left in: the lowest wins."
        case "hands_played":
            hands = count_of(sheet.hands_played, "hands")
            return f"The fewest {sheet.rules.unit or 'points'} after {hands}."
        case "paper":
            return "The lowest total on the paper sheet."
        case "first_out":
            return "The lowest total when the first player went out."
        case "ended":
            return "The lowest total when the game was ended."
        case None:
            return "The game is still going."


def _explain_shown(hand: ShownHand, rules: HouseRules) -> str:
    result = score_hand(hand, rules)
    caller, value = hand.caller, hand_value(hand.shown[hand.caller], rules, hand.wild)
    parts = []
    if hand.miscount:
        parts.append(f"{caller} miscounted: said {hand.declared}, held {value}.")
    if result.fault:
        why = _why_false(result, value, rules)
        parts.append(f"{rules.words.false_call.capitalize()}: {why}. {caller} {_cost(result):+}.")
    else:
        level = [name for name, held in result.values.items() if held == value and name != caller]
        tie = f", level with {join_names(level)}" if level else ""
        parts.append(f"{caller} wins the hand with {value}{tie}.")
    if result.capped:
        parts.append(f"{_subject(result.capped, 'is', 'are')} capped at {rules.hand_cap}.")
    return " ".join(parts)


def _why_false(result: HandResult, value: int, rules: HouseRules) -> str:
    rivals = f"{join_names(result.winners)}'s {result.values[result.winners[0]]}"
    match result.fault:
        case "beaten":
            return f"{rivals} beats {result.caller}'s {value}"
        case "tied":
            return f"{rivals} ties with {result.caller}'s, and a tie loses"
        case "over_limit":
            return f"{result.caller}'s {value} is above the limit of {rules.call_limit}"
        case _:
            return "a miscount counts as one"


def _cost(result: HandResult) -> int:
    return result.points[result.caller or ""]


def _subject(names: tuple[str, ...], one: str, several: str) -> str:
    return f"{join_names(names)} {one if len(names) == 1 else several}"


def _change(rule: str, value: int | None) -> str:
    if value is None:
        return "no threshold" if rule == "threshold" else "no limit on hands"
    match rule:
        case "threshold":
            return f"a threshold of {value}"
        case "hands":
            return f"{count_of(value, 'hands')} in all"
        case "decks":
            return count_of(value, "decks")
        case _:
            return f"{count_of(value, 'cards')} each"
