"""What the bot posts without being asked, and when each post is due."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.competitions.calendar.moments import MORNING, next_first_morning, next_time
from bot.competitions.calendar.zones import UTC
from bot.competitions.seasons import Title
from bot.competitions.standings import Standing
from bot.competitions.tournaments.tournament import REMINDER, Tournament

STALE_AFTER = 60 * 60
_AFTER_THE_OPENING = 60


class Calendar(NamedTuple):
    """What a server's managers have set of its news and its time."""

    channel: int | None = None
    chosen_zone: ZoneInfo | None = None

    @property
    def zone(self) -> ZoneInfo:
        return self.chosen_zone or UTC


class Kind(StrEnum):
    """What a post is about."""

    MORNING = auto()
    SEASON = auto()
    NIGHT = auto()


@dataclass(frozen=True)
class Due:
    """A server's next post of one kind, and how far sending it has got."""

    server: int
    kind: Kind
    due_at: float
    try_at: float
    """Later than `due_at` once it has been tried."""
    tournament: int = 0
    posted: int = 0
    """The ordinal of the day or the month that the last post of this kind was about."""
    first_tried_at: float | None = None
    last_message: int | None = None
    """In its channel, when it was first tried."""


def next_due(server: int, kind: Kind, now: float, zone: ZoneInfo) -> Due:
    """Return the next morning post or announcement of champions."""
    at = next_first_morning(now, zone) if kind is Kind.SEASON else next_time(MORNING, now, zone)
    return Due(server, kind, at, at)


def reminder_of(night: Tournament) -> Due:
    at = max((night.plan.night_at or 0) - REMINDER, night.active_at + _AFTER_THE_OPENING)
    return Due(night.setup.server, Kind.NIGHT, at, at, night.id)


class Morning(NamedTuple):
    """A daily whose board has closed."""

    day: date
    boards: Mapping[str, Sequence[Standing[float]]]
    """By game, of those that anyone finished."""
    streak: int


class Champions(NamedTuple):
    """A season that has just ended."""

    month: date
    titles: Sequence[Title]


class Reminder(NamedTuple):
    """A night that is about to begin, and whom to mention."""

    tournament: Tournament
    entrants: Sequence[int]
    others: Sequence[int]
    """Those on Notify me."""


class NewsPost(NamedTuple):
    """A post, ready to be worded."""

    channel: int
    language: str
    about: Morning | Champions | Reminder

    @property
    def ordinal(self) -> int:
        """That of the day or the month that it is about. A reminder has none."""
        about = self.about
        if isinstance(about, Reminder):
            return 0
        return (about.day if isinstance(about, Morning) else about.month).toordinal()


class Stoppage(NamedTuple):
    """Why a server's news, or one of its weekly nights, has stopped."""

    channel: int
    of_a_night: bool
    deleted: bool
    """Otherwise the bot may no longer post there."""
