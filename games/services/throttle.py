"""Limits on what one address may try. A dorm shares an address, so valid keys never count."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from games.models import Attempt
from games.services.errors import TooOften
from games.services.writing import atomically


@dataclass(frozen=True)
class Limit:
    kind: str
    most: int
    period: timedelta
    message: str


NEW_LEAGUES = Limit(
    "league", 60, timedelta(hours=1), "One address can create at most 60 leagues an hour."
)
WRONG_KEYS = Limit(
    "key", 60, timedelta(minutes=1), "One address can try at most 60 wrong keys a minute."
)


def count_attempt(limit: Limit, address: str) -> None:
    """Count one more try, or refuse it if the address has used up its limit."""
    now, address = timezone.now(), address[:64]
    tries = Attempt.objects.filter(kind=limit.kind, address=address, expires__gt=now)
    # Counted before the lock is taken, so that a flood never queues ahead of a valid write.
    if tries.count() >= limit.most:
        raise TooOften(f"{limit.message} Try again later.")
    with atomically():
        Attempt.objects.filter(expires__lte=now).delete()
        Attempt.objects.create(kind=limit.kind, address=address, expires=now + limit.period)
