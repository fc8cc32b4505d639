"""Short ways to write a league's history in a test."""

from datetime import date
from itertools import count

from games.engine.league.game_history import Played
from games.engine.league.standings import Earned, league_points

_ids = count()


def played(finish, day=1, game="temperature", **extras):
    """A game of March 2026 from its finish: `"A BC D"` has B and C level in second place.

    Each extra, such as `false_calls={"A": 2}`, sets that field for those players.
    """
    places = {}
    for level in finish.split():
        places.update(dict.fromkeys(level, len(places) + 1))
    earned = tuple(
        Earned(
            name,
            place,
            league_points(place, list(places.values())),
            **{field: given[name] for field, given in extras.items() if name in given},
        )
        for name, place in sorted(places.items())
    )
    return Played(str(next(_ids)), game, "points", march(day), earned)


def march(day):
    return date(2026, 3, day)
