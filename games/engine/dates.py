"""The one range of dates: for records, the API, forms, spreadsheets, seasons and archives."""

from datetime import UTC, date, datetime, time, timedelta

from games.engine.text import message

FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2999, 12, 31)
YEARS = message("years", first=FIRST_DAY.year, last=LAST_DAY.year)

# No clock is a whole day from UTC.
_EARLIEST = datetime.combine(FIRST_DAY, time.min, UTC) - timedelta(days=1)
_LATEST = datetime.combine(LAST_DAY, time.max, UTC) + timedelta(days=1)


def in_range(when: date) -> bool:
    """A moment is in range if its day is, anywhere on earth. So its time zone never matters."""
    if not isinstance(when, datetime):
        return FIRST_DAY <= when <= LAST_DAY
    return _EARLIEST <= when <= _LATEST if when.tzinfo else in_range(when.date())


def storable(moment: datetime) -> datetime:
    """The same moment. PostgreSQL takes no offset of 16 hours or more, which no place has."""
    offset = moment.utcoffset() or timedelta()
    return moment if abs(offset) < timedelta(hours=16) else moment.astimezone(UTC)


def nearest_day(day: date) -> date:
    """Clamp a day to the range: the night of a game at either end may fall just outside it."""
    return min(max(day, FIRST_DAY), LAST_DAY)
