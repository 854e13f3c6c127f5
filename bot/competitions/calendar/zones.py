"""Finding a time zone by its name, its city, its country or its abbreviation."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from anyascii import anyascii
from babel import Locale

from bot.competitions.calendar.moments import local
from bot.games.game import Refusal
from bot.tables.refusals import Denied, Why

UTC = ZoneInfo("UTC")
COMMON = (
    *("America/Los_Angeles", "America/Denver", "America/Mexico_City", "America/Chicago"),
    *("America/New_York", "America/Sao_Paulo", "UTC", "Europe/London", "Africa/Lagos"),
    *("Europe/Berlin", "Africa/Johannesburg", "Europe/Helsinki", "Africa/Nairobi"),
    *("Europe/Istanbul", "Asia/Dubai", "Asia/Karachi", "Asia/Kolkata", "Asia/Kathmandu"),
    *("Asia/Dhaka", "Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney"),
    "Pacific/Auckland",
)
"""Those that are offered before anything is typed, from west to east."""
LONGEST_NAME = 100
_ALSO_CALLED = {
    **dict.fromkeys(("delhi", "mumbai", "bangalore", "bengaluru", "chennai"), "India"),
    **dict.fromkeys(("islamabad", "lahore"), "Pakistan"),
    **dict.fromkeys(("us", "usa"), "United States"),
    **{"uk": "United Kingdom", "uae": "Dubai", "beijing": "Shanghai"},
    **{"et": "EST", "ct": "Chicago", "pt": "PST"},
}
_HALF_A_YEAR = 182 * 24 * 60 * 60


@dataclass
class WhichZone(Refusal):
    """What was typed could mean these, and does not name one for certain."""

    zones: list[ZoneInfo]


def named(typed: str, now: float) -> ZoneInfo:
    """Return the one zone that is meant. Raises WhichZone, or Denied if there is none."""
    wanted = _words(typed[:LONGEST_NAME])
    found, whole = _fitting(wanted, now) if wanted else ([], False)
    if not found:
        raise Denied(Why.NO_SUCH_ZONE)
    if found[1:] or not whole:
        raise WhichZone(found)
    return found[0]


def search(typed: str, now: float) -> list[ZoneInfo]:
    """List the zones that fit what has been typed so far, the common ones first."""
    wanted = _words(typed[:LONGEST_NAME])
    return _fitting(wanted, now)[0] if wanted else [*map(ZoneInfo, COMMON)]


def prepare() -> None:
    """Read the lists now, as that would hold up the first request."""
    _places(), _by_full_name(), search("a", 0)


def _fitting(wanted: tuple[str, ...], now: float) -> tuple[list[ZoneInfo], bool]:
    """Return the zones that have those words whole, and True, or else those that begin so."""
    if key := _by_full_name().get(wanted):
        return [ZoneInfo(key)], True
    wanted = _words(" ".join(_ALSO_CALLED.get(word, word) for word in wanted))
    known = {key: {*words, *_abbreviations(key, now)} for key, words in _places().items()}
    whole = [key for key, words in known.items() if words.issuperset(wanted)]
    begun = (
        key
        for key, words in known.items()
        if all(any(word.startswith(start) for word in words) for start in wanted)
    )
    keys = sorted(whole or begun, key=lambda key: (key not in COMMON, key))
    return [*map(ZoneInfo, keys)], bool(whole)


def _words(text: str) -> tuple[str, ...]:
    letters = (each if each.isalnum() else " " for each in anyascii(text).casefold())
    return tuple("".join(letters).split())


def _abbreviations(key: str, now: float) -> set[str]:
    """Return a common zone's, such as "est" and "edt". Many zones share each of them."""
    moments = (now, now + _HALF_A_YEAR) if key in COMMON else ()
    return {f"{local(moment, ZoneInfo(key)):%Z}".casefold() for moment in moments}


@cache
def _by_full_name() -> dict[tuple[str, ...], str]:
    """Leave out "EST" and "Etc/GMT+5", which keep no summer time and are seldom what is meant."""
    keys = (files("tzdata") / "zones").read_text("utf-8").split()
    return {_words(k): k for k in keys if k == UTC.key or ("/" in k and not k.startswith("Etc/"))}


@cache
def _places() -> dict[str, tuple[str, ...]]:
    """Give each zone that has people in it the words of its name and of its country's."""
    countries = Locale("en").territories
    table = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    places = {key: _words(f"{key} {countries.get(code, '')}") for code, _at, key, *_ in rows}
    return places | {UTC.key: _words("Etc/UTC GMT")}
