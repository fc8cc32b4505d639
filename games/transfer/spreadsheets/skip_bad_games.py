"""A mistake in one game refuses the whole file, unless the answer is to leave such games out."""

from games.engine import Refusal
from games.transfer.questions import Question, Questions

MISTAKES = {"refuse": "No, import nothing", "skip": "Yes, leave that game out"}
ON_MISTAKES = Question("mistakes", "where a game has a mistake", MISTAKES, "refuse")


def excused(refusal: Refusal, questions: Questions) -> str:
    """The refusal's words, if its game is to be left out. Otherwise it is raised."""
    if questions.ask(ON_MISTAKES) == "refuse":
        raise refusal from None
    return refusal.message
