"""Each house rule's label and plain sentence, and the games that it bears on."""

from dataclasses import dataclass, field

from games.engine.rules.presets import Family

CARDS: tuple[Family, ...] = ("shed", "layout")
ALL: tuple[Family, ...] = (*CARDS, "points")


@dataclass(frozen=True)
class RuleWords:
    """`{caller}` and `{false_call}` stand for the game's own words."""

    label: str
    sentence: str
    families: tuple[Family, ...] = CARDS
    choices: dict[str, str] = field(default_factory=dict)


RULE_WORDS = {
    "threshold": RuleWords("Out above", "Past this total a player is out. Blank: nobody is.", ALL),
    "hands": RuleWords("Hands", "The game ends after this many. Blank: no limit.", ALL),
    "false_call_points": RuleWords("Penalty", "What a {false_call} adds to the {caller}'s score."),
    "false_call_times": RuleWords(
        "{false_call} ×", "How many times a caught {caller}'s own hand counts, before the penalty."
    ),
    "decks": RuleWords("Decks", "How many decks are shuffled together."),
    "hand_size": RuleWords("Cards", "How many cards each player is dealt."),
    "unit": RuleWords("Unit", "What you count in: points, sips, push-ups.", ALL),
    "wild": RuleWords("Wild rank", "A card is turned up after the deal, and its rank is worth 0."),
    "jokers": RuleWords("Jokers", "How many jokers are in each deck."),
    "pairs_cancel": RuleWords(
        "Pairs cancel", "Two cards of one rank in a column count 0.", ("layout",)
    ),
    "scoring": RuleWords(
        "Everyone scores",
        "What a hand costs those who did not win it.",
        choices={"hand": "Their hand", "difference": "The difference from the lowest"},
    ),
    "tie": RuleWords(
        "A tie",
        "What happens when someone equals the {caller}.",
        choices={
            "caller_wins": "Goes to the {caller}",
            "shared": "Is shared",
            "caller_loses": "Goes against the {caller}",
        },
    ),
    "call_limit": RuleWords("Limit", "A {caller} holding more than this is caught. Blank: none."),
    "false_call_on": RuleWords(
        "Multiply",
        "With differences, whether the lowest hand is taken off before or after multiplying.",
        choices={"base": "The difference", "value": "The hand, then take off the lowest"},
    ),
    "winner_scores": RuleWords(
        "A winning {caller} scores",
        "What being right is worth. A hand below 0 always counts.",
        choices={"zero": "0", "hand": "Their hand"},
    ),
    "catcher_scores": RuleWords(
        "Whoever catches the {caller} scores",
        "What the lowest hand gets after a {false_call}. A hand below 0 always counts.",
        choices={"zero": "0", "hand": "Their hand"},
    ),
    "miscount": RuleWords(
        "A miscount",
        "What happens when the {caller} gives the wrong total.",
        choices={"cards_count": "The cards count", "false_call": "Counts as being caught"},
    ),
    "sit_out": RuleWords(
        "Sitting out scores",
        "What a player who misses a hand gets.",
        choices={"highest": "The hand's highest score", "zero": "0"},
    ),
    "hand_cap": RuleWords("Cap", "The most that one hand can cost anyone. Blank: no cap."),
    "peek_points": RuleWords("A peek costs", "The price of another look at your hidden cards."),
    "out_when": RuleWords(
        "A player is out",
        "Whether landing exactly on the threshold is safe.",
        ALL,
        {"above": "Above the threshold", "at_or_above": "On or above it"},
    ),
    "ends_at_first_out": RuleWords(
        "First out ends it", "The game stops as soon as anyone is out.", ALL
    ),
    "milestone_every": RuleWords(
        "Milestones", "A total drops if a hand takes it up to a multiple of this. Blank: none.", ALL
    ),
    "milestone_drop": RuleWords("Milestone drop", "How far it drops. Blank: by half.", ALL),
    "late_join": RuleWords(
        "A latecomer starts on",
        "The total given to someone who joins a game under way.",
        ALL,
        {"highest": "The highest total still in", "zero": "0"},
    ),
    "re_entries": RuleWords("Re-entries", "How often a player who is out may come back.", ALL),
    "set_discard": RuleWords(
        "A drawn card can join a set",
        "When the card that you draw may be discarded with others of its rank.",
        ("shed",),
        {"next_turn": "From the next turn", "same_turn": "At once"},
    ),
    "take_discard": RuleWords(
        "Take the discard", "The top discard may be drawn, and must then be placed.", ("layout",)
    ),
}

# Shown on the start page itself. The rest are folded away.
UP_FRONT: dict[Family, tuple[str, ...]] = {
    "shed": ("threshold", "false_call_points", "decks", "hand_size"),
    "layout": ("hands", "threshold", "false_call_times", "false_call_points", "decks", "hand_size"),
    "points": ("threshold", "hands"),
}
