"""The games that come built in, as data. Each lists only where it differs from Temperature."""

from dataclasses import dataclass
from typing import Any, Literal

Family = Literal["shed", "layout", "points"]


@dataclass(frozen=True)
class Words:
    """What a game's players say at the table."""

    call: str
    calls: str
    called: str
    caller: str
    false_call: str


@dataclass(frozen=True)
class Preset:
    title: str
    family: Family
    words: Words
    rules: dict[str, Any]


_DECLARE = Words("declare", "declares", "declared", "declarer", "false declare")
_KNOCK = Words("knock", "knocks", "knocked", "knocker", "clubhouse")
_CALL = Words("call", "calls", "called", "caller", "false call")

_NUMBERS = {"A": 1, **{str(number): number for number in range(2, 11)}}

_TEMPERATURE: dict[str, Any] = {
    "values": {**_NUMBERS, "J": 10, "Q": 10, "K": 10, "JK": 0},
    "decks": "auto",
    "jokers": 2,
    "hand_size": "auto",
    "wild": True,
    "pairs_cancel": False,
    "scoring": "hand",
    "tie": "caller_wins",
    "call_limit": None,
    "false_call_times": 0,
    "false_call_points": 50,
    "false_call_on": "base",
    "winner_scores": "zero",
    "catcher_scores": "zero",
    "sit_out": "highest",
    "miscount": "cards_count",
    "hand_cap": None,
    "peek_points": 0,
    "threshold": 300,
    "out_when": "above",
    "ends_at_first_out": False,
    "hands": None,
    "milestone_every": None,
    "milestone_drop": "half",
    "late_join": "highest",
    "re_entries": 0,
    "unit": "points",
    "set_discard": "next_turn",
    "take_discard": False,
}
_SQUARE: dict[str, Any] = {
    **_TEMPERATURE,
    "jokers": 0,
    "hand_size": 4,
    "wild": False,
    "catcher_scores": "hand",
    "threshold": None,
    "hands": 9,
}

PRESETS: dict[str, Preset] = {
    "temperature": Preset("Temperature", "shed", _DECLARE, _TEMPERATURE),
    "golf": Preset(
        "Golf",
        "layout",
        _KNOCK,
        {
            **_SQUARE,
            "values": {**_NUMBERS, "J": 0, "Q": 0, "K": 0, "JK": 0},
            "scoring": "difference",
            "false_call_times": 2,
            "false_call_points": 0,
            "peek_points": 1,
            "unit": "sips",
        },
    ),
    "least-count": Preset(
        "Least Count",
        "shed",
        _DECLARE,
        {
            **_TEMPERATURE,
            "hand_size": 7,
            "tie": "caller_loses",
            "false_call_points": 40,
            "threshold": 200,
            "out_when": "at_or_above",
        },
    ),
    "yaniv": Preset(
        "Yaniv",
        "shed",
        _CALL,
        {
            **_TEMPERATURE,
            "hand_size": 5,
            "wild": False,
            "tie": "caller_loses",
            "call_limit": 7,
            "false_call_times": 1,
            "false_call_points": 30,
            "catcher_scores": "hand",
            "threshold": 200,
            "milestone_every": 100,
        },
    ),
    "classic-golf": Preset(
        "Classic Golf",
        "layout",
        _KNOCK,
        {
            **_SQUARE,
            "values": {**_NUMBERS, "J": 10, "Q": 10, "K": 0, "JK": 0},
            "pairs_cancel": True,
            "false_call_times": 1,
            "false_call_points": 10,
            "winner_scores": "hand",
        },
    ),
    "points": Preset(
        "Any game", "points", _CALL, {**_TEMPERATURE, "wild": False, "threshold": None}
    ),
}
