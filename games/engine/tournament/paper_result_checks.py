"""Which of a paper result's numbers look like slips. A penalty or a house habit can explain any
of them, so these are questions for the host, and no refusals."""

from games.engine.rules.house_rules import Rules
from games.engine.scoring.sheet import Sheet
from games.engine.text.plurals import count_of


def paper_can_follow(sheet: Sheet) -> bool:
    """Whether a game can take a paper result: any can, but one played to its end on the phones."""
    return sheet.ending in (None, "ended", "paper") or not sheet.hands


def doubt_about_hands(phones: Sheet, hands: int, planned: int | None) -> str:
    if hands < len(phones.hands):
        return f"The phone already has {count_of(len(phones.hands), 'hands')}."
    if planned and hands > max(planned, phones.rules.hands or 0):
        return f"This round is only {count_of(planned, 'hands')}."
    return ""


def doubt_about_total(phones: Sheet, name: str, total: int, hands: int) -> str:
    """`phones` is the game before the paper, and `hands` is how many there were in all."""
    rules, held = phones.rules, phones.totals[name]
    if held and total < held:
        return f"The phone already has {held} for {name}."
    if not rules.takes_cards:
        return ""
    least, most = _points_a_hand(rules)
    # A late joiner starts on someone else's total, and a milestone never takes one below 0.
    if total < min(0, hands * least):
        return f"These rules give no total below {min(0, hands * least)}."
    if total > (highest := max(held, 0) + max(1, hands - len(phones.hands)) * most):
        return f"{count_of(hands, 'hands')} under these rules cannot give more than {highest}."
    return ""


def _points_a_hand(rules: Rules) -> tuple[int, int]:
    """The least and the most that one hand can score."""
    low, high = rules.total_range
    if rules.scoring == "difference":
        low, high = 0, high - low
    most = max(high, high * rules.false_call_times + rules.false_call_points)
    return low, min(most, rules.hand_cap or most)
