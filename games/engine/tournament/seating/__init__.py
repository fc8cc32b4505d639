"""Who sits with whom, round after round. Internal.

The same arguments give the same seating on any machine: the search is bounded by steps, uses whole
numbers only, and takes all randomness from the seed.

>>> plan = seating_plan(players=16, rounds=5, smallest=4, largest=4, seed=1)
>>> count_repeats(plan)
0
"""

from games.engine.tournament.seating.planning import (
    MAX_ROUNDS,
    seat_by_standings,
    seat_mixed,
    seating_plan,
)
from games.engine.tournament.seating.repeat_meetings import count_repeats, met_before
from games.engine.tournament.seating.table_sizes import (
    MAX_ENTRANTS,
    BadSeating,
    describe_tables,
    table_sizes,
)

__all__ = [
    "MAX_ENTRANTS",
    "MAX_ROUNDS",
    "BadSeating",
    "count_repeats",
    "describe_tables",
    "met_before",
    "seat_by_standings",
    "seat_mixed",
    "seating_plan",
    "table_sizes",
]
