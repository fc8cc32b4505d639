"""Where dates that have no year cross New Year."""

from itertools import pairwise

# In days, of months that all have 31.
_YEAR = 12 * 31
_HALF_A_YEAR, _MOST_OF_A_YEAR = 6 * 31, 9 * 31


def years_on(dates: list[tuple[int, int]]) -> list[int]:
    """For each month and day in a sheet's order, how many years it is after the earliest.

    >>> years_on([(12, 5), (12, 12), (1, 9)]), years_on([(1, 9), (12, 12), (12, 5)])
    ([0, 0, 1], [1, 0, 0])
    >>> years_on([(3, 1), (3, 8), (11, 1)])
    [0, 0, 0]
    """
    steps = [after - before for before, after in pairwise(31 * m + d for m, d in dates)]
    direction = _direction(steps)
    crossed = [0] * bool(dates)
    for step in steps:
        onwards = step * direction
        # Rows that are out of order may go back over a New Year that was crossed.
        back = onwards > _MOST_OF_A_YEAR and crossed[-1] > 0
        crossed.append(crossed[-1] + (onwards < -_HALF_A_YEAR) - back)
    return crossed if direction > 0 else [max(crossed) - years for years in crossed]


def _direction(steps: list[int]) -> int:
    """1 if the oldest date comes first and -1 if the newest does, as most short steps say."""
    short = [step for step in steps if 0 < abs(step) <= _HALF_A_YEAR]
    votes = sum(1 if step > 0 else -1 for step in short)
    if not votes:
        # December straight after January is more likely last month than eleven months on.
        votes = -next((step for step in steps if abs(step) > _YEAR - 2 * 31), 0)
    return -1 if votes < 0 else 1
