"""Dates and times by a server's own clocks, for where Discord cannot show each reader's."""

from datetime import date, datetime

from bot.screens.language import written


def month_name(month: date) -> str:
    return written(month, "LLLL y")


def day_name(day: date) -> str:
    return written(day, "EEEE d MMMM")


def clock(moment: datetime) -> str:
    return written(moment, "h:mm a")


def day_and_clock(moment: datetime) -> str:
    """Word a time. One in an hour that comes twice has its offset from UTC."""
    twice = moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset()
    return written(moment, "EEE d MMM, h:mm a ZZZZ" if twice else "EEE d MMM, h:mm a")
