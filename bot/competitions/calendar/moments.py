"""From moments to a server's dates and hours, and back."""

from datetime import date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

MORNING = time(9)
NIGHT_ENDS = time(6)
MONTH = relativedelta(months=1)


def local(moment: float, zone: ZoneInfo) -> datetime:
    return datetime.fromtimestamp(moment, zone)


def moment_of(day: date, hour: time, zone: ZoneInfo) -> float:
    """Return when a zone's clocks first show that. If they skip it, it is as late as they jump."""
    return datetime.combine(day, hour, zone).timestamp()


def next_time(hour: time, after: float, zone: ZoneInfo, weekday: int | None = None) -> float:
    """Return the first time `after` a moment that it is that hour, on any day or on one weekday."""
    days = (local(after, zone).date() + timedelta(days=n) for n in count(-1))
    moments = (moment_of(day, hour, zone) for day in days if weekday in (None, day.weekday()))
    return next(moment for moment in moments if moment > after)


def last_time(hour: time, now: float, zone: ZoneInfo) -> float:
    days = (local(now, zone).date() - timedelta(days=n) for n in count())
    return next(moment for day in days if (moment := moment_of(day, hour, zone)) <= now)


def month_at(moment: float, zone: ZoneInfo) -> date:
    """Return the month, as its first day."""
    return local(moment, zone).date().replace(day=1)


def next_first_morning(after: float, zone: ZoneInfo) -> float:
    """Return the first morning `after` a moment that is the first of a month."""
    month = month_at(after, zone)
    mornings = (moment_of(first, MORNING, zone) for first in (month, month + MONTH))
    return next(moment for moment in mornings if moment > after)
