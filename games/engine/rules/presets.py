"""The games that come built in, as data. Each lists only where it differs from the defaults.

A released preset never changes: stored rules take from it any rule that they lack.
"""

from dataclasses import dataclass
from typing import Any, Literal

from games.engine.rules.declarations import DEFAULTS, NUMBER_VALUES, Family

FalseCallRecord = Literal["false_declares", "clubhouse"]
_FALSE_CALL_RECORDS: dict[Family, FalseCallRecord] = {
    "shed": "false_declares",
    "layout": "clubhouse",
}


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

    @property
    def false_call_record(self) -> FalseCallRecord | None:
        """The league record that this game's false calls count towards."""
        return _FALSE_CALL_RECORDS.get(self.family)


_DECLARE = Words("declare", "declares", "declared", "declarer", "false declare")
_KNOCK = Words("knock", "knocks", "knocked", "knocker", "clubhouse")
_CALL = Words("call", "calls", "called", "caller", "false call")

_SQUARE: dict[str, Any] = {
    **DEFAULTS,
    "jokers": 0,
    "hand_size": 4,
    "wild": False,
    "catcher_scores": "hand",
    "threshold": None,
    "hands": 9,
}

PRESETS: dict[str, Preset] = {
    "temperature": Preset("Temperature", "shed", _DECLARE, DEFAULTS),
    "golf": Preset(
        "Golf",
        "layout",
        _KNOCK,
        {
            **_SQUARE,
            "values": {**NUMBER_VALUES, "J": 0, "Q": 0, "K": 0, "JK": 0},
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
            **DEFAULTS,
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
            **DEFAULTS,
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
            "values": {**NUMBER_VALUES, "J": 10, "Q": 10, "K": 0, "JK": 0},
            "pairs_cancel": True,
            "false_call_times": 1,
            "false_call_points": 10,
            "winner_scores": "hand",
        },
    ),
    "points": Preset("Any game", "points", _CALL, {**DEFAULTS, "wild": False, "threshold": None}),
}
