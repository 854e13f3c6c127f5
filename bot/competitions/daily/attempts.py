"""A person's dailies, and what they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.competitions.daily.deals import DAY
from bot.games.game import AnyGame


@dataclass(frozen=True)
class Attempt:
    day: date
    game: AnyGame
    table: int
    in_play: bool
    lead: float | None
    """None unless it was finished."""
    par: float | None
    late: bool
    """It ended after its board had closed, when its cards could be known."""


class Streak(NamedTuple):
    """Dates with a finished daily, of any game. Only two missed dates in a row break it."""

    current: int
    """Today is not missed while it can still be played."""
    best: int


def streak(attempts: Iterable[Attempt], today: date) -> Streak:
    ending_on: dict[date, int] = {}

    def before(day: date) -> int:
        return ending_on.get(day - DAY) or ending_on.get(day - 2 * DAY, 0)

    for day in sorted({attempt.day for attempt in attempts if attempt.lead is not None}):
        ending_on[day] = before(day) + 1
    return Streak(ending_on.get(today) or before(today), max(ending_on.values(), default=0))
