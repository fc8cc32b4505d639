"""Saying what happened and why, in each game's own words."""

from games.engine.rules.house_rules import HouseRules
from games.engine.rules.winning import BEST, FEWEST, GOOD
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
from games.engine.scoring.hand import HandResult, score_hand
from games.engine.scoring.sheet import Sheet, Step
from games.engine.text import Amount, Message, message, paragraph
from games.engine.text.plurals import count_of


def amount(points: int, rules: HouseRules) -> str:
    """`3 sips`, `1 sip`."""
    return count_of(points, rules.unit)


def headline(result: HandResult, rules: HouseRules) -> Message:
    """The outcome in a few words."""
    if result.fault and (caller := result.caller):
        return message(
            "hand.false_call_headline",
            false_call=rules.words.false_call,
            caller=caller,
            points=result.points[caller],
        )
    return message("hand.won_headline", winners=result.winners)


def explain_event(event: Event, rules: HouseRules) -> Message:
    """One event by itself, whatever the totals were."""
    match event:
        case ShownHand():
            return paragraph(_explain_shown(event, rules))
        case PointsHand():
            return message("hand.won_on_points", winners=score_hand(event, rules).winners)
        case Penalty(player, points, reason) if reason:
            reason = reason.rstrip(".")
            return message("event.penalty_with_reason", player=player, points=points, reason=reason)
        case Penalty(player, points):
            return message("event.penalty", player=player, points=points)
        case Peek(player):
            return message("event.peek", player=player, cost=Amount(rules.peek_points, rules.unit))
        case Join(player):
            return message("event.join", player=player)
        case Leave(player):
            return message("event.leave", player=player)
        case RulesChange():
            return message("event.rules", changes=[_change(*item) for item in event.rules.items()])
        case Reseat(players, dealer) if dealer:
            return message("event.reseat_with_dealer", players=players, dealer=dealer)
        case Reseat(players):
            return message("event.reseat", players=players)
        case Paper(totals, hands):
            each = [
                message("event.paper.total", player=name, total=totals[name]) for name in totals
            ]
            return message("event.paper", hands=hands, totals=each)
        case _:
            return message("event.end")


def explain_step(step: Step, rules: HouseRules) -> Message:
    """An event with what it did to the game."""
    event = step.event
    if isinstance(event, Join):
        said = [
            message("event.join_on_total", player=event.player, total=step.totals[event.player])
        ]
    elif isinstance(event, ShownHand):
        said = _explain_shown(event, rules)
        if step.result and (absent := [name for name in step.points if name not in event.shown]):
            said.append(message("hand.sat_out", players=absent, points=step.result.sat_out))
    else:
        said = [explain_event(event, rules)]
    if step.dropped:
        said.append(explain_drops(step))
    if step.went_out:
        said.append(message("event.went_out", players=step.went_out))
    return paragraph(said)


def explain_drops(step: Step) -> Message:
    """What milestones took off. It is empty if they took nothing."""
    totals = step.totals
    return paragraph(
        [
            message("event.milestone", player=name, landed=totals[name] + drop, total=totals[name])
            for name, drop in step.dropped.items()
        ]
    )


def explain_ending(sheet: Sheet) -> Message:
    """Why the game is over."""
    if sheet.finished and not sheet.winners:
        return message("ending.no_hand")
    match sheet.ending:
        case "last_one_in" if not sheet.still_in:
            return message("ending.nobody_in", best=BEST)
        case "hands_played":
            unit = sheet.rules.unit or message("points")
            return message(
                "ending.hands_played", fewest=FEWEST, unit=unit, hands=sheet.hands_played
            )
        case ending:
            return message(f"ending.{ending or 'not_yet'}", best=BEST)


def which_total_wins() -> Message:
    """For a score sheet, which does not say so itself."""
    return message("ending.which_total", best=BEST)


def which_points_are_good() -> Message:
    return message("hand.which_points", good=GOOD)


def _explain_shown(hand: ShownHand, rules: HouseRules) -> list[Message]:
    result = score_hand(hand, rules)
    caller, value = hand.caller, result.values[hand.caller]
    said = []
    if hand.miscount and hand.declared is not None:
        said.append(message("hand.miscounted", caller=caller, declared=hand.declared, value=value))
    if result.fault:
        said.append(_explain_false_call(caller, result, rules))
    elif level := [
        name for name, held in result.values.items() if held == value and name != caller
    ]:
        said.append(message("hand.won_level", caller=caller, value=value, level=level))
    else:
        said.append(message("hand.won", caller=caller, value=value))
    if result.capped:
        said.append(
            message("hand.capped", players=result.capped, cap=result.points[result.capped[0]])
        )
    return said


def _explain_false_call(caller: str, result: HandResult, rules: HouseRules) -> Message:
    return message(
        f"hand.false_call.{result.fault}",
        false_call=rules.words.false_call,
        caller=caller,
        value=result.values[caller],
        points=result.points[caller],
        rivals=result.winners,
        rival_value=result.values[result.winners[0]],
        limit=rules.call_limit or 0,
    )


def _change(rule: str, value: int | None) -> Message:
    if value is None:
        return message(
            "event.rules.no_threshold" if rule == "threshold" else "event.rules.no_hand_limit"
        )
    match rule:
        case "threshold":
            return message("event.rules.threshold", threshold=value)
        case "hands":
            return message("event.rules.hands", hands=value)
        case "decks":
            return message("event.rules.decks", decks=value)
        case _:
            return message("event.rules.hand_size", cards=value)
