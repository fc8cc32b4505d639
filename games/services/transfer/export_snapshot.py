"""Reading a league for an export, without holding up anyone who writes."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.models import League
from games.services.database.league_writes import snapshot
from games.services.errors import Deleted


@contextmanager
def as_it_stands(league: League) -> Iterator[League]:
    """Every query in the block sees the whole league as it is now, even if it is then deleted."""
    with snapshot():
        current = League.objects.filter(pk=league.pk).first()
        if current is None:
            raise Deleted("This league has been deleted.")
        yield current
