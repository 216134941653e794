"""The calendar of daily puzzles: each day's name and level, and a run of solved days."""

import datetime
from collections.abc import Collection
from itertools import count

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted

_LEVELS = (1, 2, 2, 3, 3, 4, 5)  # from Monday
_PREFIX = "daily-"


def today() -> datetime.date:
    """By this computer's clock, so a new puzzle comes at the player's own midnight."""
    return datetime.date.today()


def read_day(written: object) -> datetime.date:
    """A date, or one written like 2027-01-31. None is today."""
    if written is None:
        return today()
    if isinstance(written, datetime.date):
        return datetime.date(written.year, written.month, written.day)
    try:
        return datetime.date.fromisoformat(str(written).strip())
    except ValueError:
        raise RiverError(Message("daily.bad_date", date=quoted(written))) from None


def level_of(day: datetime.date) -> int:
    """The difficulty of a day's puzzle."""
    return _LEVELS[day.weekday()]


def name_of(day: datetime.date) -> str:
    """The name of a day's puzzle, under which work on it is found."""
    return _PREFIX + day.isoformat()


def day_of(name: str) -> datetime.date | None:
    """The inverse of `name_of`. Any other puzzle has no day."""
    try:
        return read_day(name.removeprefix(_PREFIX)) if name.startswith(_PREFIX) else None
    except RiverError:
        return None


def last_days(how_many: int) -> list[datetime.date]:
    """Today, and then the days before it."""
    return [today() - datetime.timedelta(days=back) for back in range(how_many)]


def streak(solved: Collection[str]) -> int:
    """How many days in a row are among these names, up to today or, until that is, yesterday."""
    last = today() - datetime.timedelta(days=name_of(today()) not in solved)
    return next(n for n in count() if name_of(last - datetime.timedelta(days=n)) not in solved)
