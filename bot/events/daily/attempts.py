"""A person's dailies, and what they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.events.daily.deals import DAY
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


class Streak(NamedTuple):
    """Dates in a row with a finished daily, of any game."""

    current: int
    """It lasts through a day whose daily is still to be played."""
    best: int


def streak(attempts: Iterable[Attempt], today: date) -> Streak:
    ending_on: dict[date, int] = {}
    for day in sorted({attempt.day for attempt in attempts if attempt.lead is not None}):
        ending_on[day] = ending_on.get(day - DAY, 0) + 1
    current = ending_on.get(today) or ending_on.get(today - DAY, 0)
    return Streak(current, max(ending_on.values(), default=0))
