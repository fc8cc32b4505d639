"""Asking what a week or a night stands for, where nothing else in a sheet says."""

from games.transfer.questions import Question, Questions
from games.transfer.spreadsheets.heading_words import week_word

ROWS = {
    "hands": "Each row is a hand",
    "games": "Each row is a whole game",
    "weeks": "Each week is a whole game",
}
_IN_FULL = {
    "w": "week",
    "wk": "week",
    "gw": "gameweek",
    "kw": "woche",
    "weeks": "week",
    "nights": "night",
}


def ask_about_weeks(label: str, questions: Questions, several_rows: bool = False) -> str:
    """One of `ROWS`. A week of `several_rows` may be one game, or have one in each row."""
    found = week_word(label) or week_word(f"{label} 1") or "night"
    week = _IN_FULL.get(found, found)
    choices = {"hands": "It is all one long game", "games": f"Each {week} is a whole game"}
    if several_rows:
        choices = {"hands": choices["hands"], "weeks": choices["games"], "games": ROWS["games"]}
    text = f"is {'an' if week[0] in 'aeiou' else 'a'} {week} a hand or a whole game?"
    if not several_rows and questions.answer(Question("rows", text, ROWS)) == "weeks":
        choices["weeks"] = choices.pop("games")
    answer = questions.ask(Question("rows", text, choices))
    return "weeks" if answer == "games" and not several_rows else answer
