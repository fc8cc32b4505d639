"""Refusals that come from the state of things rather than from the rules."""

from games.engine import Refusal, TooLarge
from games.models.log import Version


class Conflict(Refusal):
    code = "conflict"


class WrongNumber(Conflict):
    """A hand is not the next one. `stored` is the hand that already has its number, if any."""

    def __init__(self, number: int, expected: int, stored: Version | None) -> None:
        problem = "has already been entered" if stored else "is not the next one"
        super().__init__(f"Hand {number} {problem}. The next is hand {expected}.")
        self.number, self.stored = number, stored


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class TooOften(TooLarge):
    """Past a limit on how often one address may try something."""


def status_of(refusal: Refusal) -> int:
    """The HTTP status that a page or the API answers with."""
    statuses = {Forbidden: 403, NotFound: 404, Conflict: 409, TooOften: 429}
    return next((status for kind, status in statuses.items() if isinstance(refusal, kind)), 422)
