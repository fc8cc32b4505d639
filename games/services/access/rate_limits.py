"""Rate limits by IP address. A dorm shares an address, so valid keys never count."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.utils import timezone

from games.engine import limits
from games.models import Attempt
from games.services.database.league_writes import atomically
from games.services.errors import TooOften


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


def count_upload(size: int, address: str) -> None:
    """Each megabyte, or part of one, is a try."""
    most = limits.MAX_UPLOADED_MB_A_DAY
    message = f"One address can hand in at most {most:,} MB of files a day."
    count_attempt(Limit("upload", most, timedelta(days=1), message), address, ceil(size / 2**20))


def count_attempt(limit: Limit, address: str, times: int = 1) -> None:
    """Count one more try, or refuse it if the address has used up its limit."""
    now, address = timezone.now(), address[:64]
    tries = Attempt.objects.filter(kind=limit.kind, address=address, expires__gt=now)
    # Counted before the lock is taken, so that a flood never queues ahead of a valid write.
    if tries.count() + times > limit.most:
        raise TooOften(f"{limit.message} Try again later.")
    with atomically():
        Attempt.objects.filter(address=address, expires__lte=now).delete()
        Attempt.objects.bulk_create(
            Attempt(kind=limit.kind, address=address, expires=now + limit.period)
            for _ in range(times)
        )
