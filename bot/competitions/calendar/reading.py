"""Reading a time to come, as people type it: "21:00", "Sat 9pm" or "tomorrow 8.30".

dateutil reads it. What that would guess at, such as a bare "9" or "3/4", gives every reading.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from unicodedata import normalize
from zoneinfo import ZoneInfo

from dateutil import parser

from bot.competitions.calendar.moments import MONTH, local
from bot.games.game import Refusal
from bot.tables.refusals import Denied, Why

MOST_DAYS_AHEAD = 60
LONGEST_TIME = 100

_DAY = timedelta(days=1)
_NAMES = parser.parserinfo()
_IN_HINDI = "सोमवार", "मंगलवार", "बुधवार", "गुरुवार", "शुक्रवार", "शनिवार", "रविवार"
_WEEKDAYS = [full.casefold() for _short, full in _NAMES.WEEKDAYS]
_SYNONYMS = {
    **dict(zip(_IN_HINDI, _WEEKDAYS, strict=True)),
    **{f"{day}s": day for day in _WEEKDAYS},
    **{"tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu", "noon": "12pm"},
    **{"tonight": "today evening", "आज": "today", "कल": "tomorrow", "सुबह": "morning"},
    **dict.fromkeys(("night", "रात", "शाम"), "evening"),
    **dict.fromkeys(("every", "this", "the", "o'clock", "बजे", "को"), ""),
}
_DAYS_AWAY = {"today": 0, "tomorrow": 1}
_OURS = {*_DAYS_AWAY, "morning", "evening", "next"}
"""The words that dateutil does not know, and that are taken into account here."""

_DOTTED = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d)(?![\d.])")
_HALF = r" ?[ap]\.?m?\b"
_HOUR = re.compile(rf"(?<!\d)(?:\d\d?(?::\d\d(?:{_HALF})?|{_HALF})|\d\dh)")
_YEAR_FIRST = re.compile(r"\d{4}[-/.]")


@dataclass
class WhichTime(Refusal):
    """What was typed could mean any of these."""

    times: list[datetime]


def readings(typed: str, now: float, zone: ZoneInfo) -> list[datetime]:
    """List each time to come that could be meant, the soonest first. Raises Denied if none is."""
    if len(typed) > LONGEST_TIME:
        raise Denied(Why.TIME_UNREAD)
    # A suggestion that is sent as it was shown ends in the zone's name.
    text = normalize("NFKC", typed).casefold().replace(zone.key.casefold(), "")
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    words = " ".join(_SYNONYMS.get(word, word) for word in re.split(r"[\s,·]+", text)).split()
    ways = [*_ways(words, local(now, zone).replace(tzinfo=None))]
    if not any(ways):
        raise Denied(Why.TIME_UNREAD)
    found: set[float] = set()
    for way in ways:
        # An hour comes twice as the clocks go back.
        to_come = (_moments(each, zone, after=now) for each in way)
        found |= next(filter(None, to_come), set())
    return _in_reach(found, now, zone)


def one_time(given: str | int, now: float, zone: ZoneInfo) -> datetime:
    """Return the time that was typed, or picked as a timestamp. Raises WhichTime or Denied."""
    times = readings(given, now, zone) if isinstance(given, str) else _in_reach([given], now, zone)
    if times[1:]:
        raise WhichTime(times)
    return times[0]


def _in_reach(moments: Iterable[float], now: float, zone: ZoneInfo) -> list[datetime]:
    last = now + (MOST_DAYS_AHEAD * _DAY).total_seconds()
    if times := [local(moment, zone) for moment in sorted(moments) if now < moment <= last]:
        return times
    raise Denied(Why.TIME_OUT_OF_REACH, most=MOST_DAYS_AHEAD, zone=zone.key)


def _moments(clock: datetime, zone: ZoneInfo, after: float) -> set[float]:
    first, second = (clock.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    return {moment for moment in (first, max(first, second)) if moment > after}


def _ways(words: list[str], now: datetime) -> Iterator[list[datetime]]:
    """Yield each way to read the words, as the dates that they then fit, in order."""
    text = _with_an_hour([word for word in words if word not in _OURS])
    today = datetime.combine(now, time())
    days = [today + _DAYS_AWAY[word] * _DAY for word in words if word in _DAYS_AWAY]
    if len(hours := _HOUR.findall(text)) != 1 or days[1:]:
        return
    weekdays = {day for word in words if (day := _NAMES.weekday(word)) is not None}
    for day_first in {False, not _YEAR_FIRST.search(text)}:
        parsed = _parsed(
            text, days or [today, today + _DAY, today + MONTH, today + 2 * MONTH], day_first
        )
        fitting = [each for each in parsed if weekdays <= {each.weekday()}]
        for later in (timedelta(hours=each) for each in _hours_to_add(hours[0], words)):
            yield [each + later for each in fitting]
            if "next" in words and weekdays:
                yield [each + later + 7 * _DAY for each in fitting]


def _with_an_hour(words: list[str]) -> str:
    """Write "9.30" and a lone "9" as times, since dateutil would take them for dates."""
    text = _DOTTED.sub(r"\1:\2", " ".join(words))
    numbers = [word for word in words if any(map(str.isdigit, word))]
    if len(numbers) == 1 and not (_HOUR.search(text) or any(map(_NAMES.month, words))):
        return re.sub(r"(?<!\S)(\d\d?)(?!\S)", r"\1:00", text)
    return text


def _parsed(text: str, defaults: list[datetime], day_first: bool) -> list[datetime]:
    """Read it as of each of the `defaults`. A time in another zone is not read."""
    found = []
    for default in defaults:
        with suppress(ValueError, OverflowError):
            found.append(parser.parse(text, default=default, dayfirst=day_first))
    return [each for each in found if not each.tzinfo and 1970 < each.year < 9999]


def _hours_to_add(written: str, words: list[str]) -> list[int]:
    """Return the hours to add to a time as dateutil reads it, for each way that it may be meant."""
    hour = int(re.split(r"\D", written)[0])
    if "p" in written or hour > 12:
        return [0]
    if "evening" in words and (hour % 12 < 4 or ("a" in written and hour < 6)):
        # The small hours of a night may be those that begin its day, or those that end it.
        return [-12, 12] if hour == 12 and "a" not in written else [0, 24]
    if "a" in written or "morning" in words:
        return [0]
    if "evening" in words:
        return [12]
    return [0] if hour == 12 or written.startswith("0") or "h" in written else [0, 12]
