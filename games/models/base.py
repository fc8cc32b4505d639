"""What the models share: short ids, and refusals as validation errors."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from games.engine import Refusal

ID_LENGTH = 10


def new_id() -> str:
    """An id for an address. It gives no role, and says nothing of how many there are."""
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(ID_LENGTH))


class Refused(ValidationError):
    """The engine's refusal, as Django expects it from `clean()`."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message, code=refusal.code)
        self.refusal = refusal


@contextmanager
def asking_the_engine() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refused(refusal) from refusal
