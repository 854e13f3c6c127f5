"""A table's time: how much is allowed, how much has gone, and when each thing falls due.

Moments are seconds since the Unix epoch. Nothing outside this module does sums on a clock.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Literal, Self

TurnTime = Literal["2m", "30s", "10m", "1d", "off"]

REMINDER_AFTER = 45
_DAY = 24 * 60 * 60
_TURN_SECONDS = {"30s": 30, "2m": 120, "10m": 600, "1d": _DAY}
_WARNING_BEFORE = {"10m": 120, "1d": 2 * 60 * 60}
_HOST_SILENT_AFTER = 10 * 60
_ANYONE_RESUMES_AFTER = 10 * 60
_LEAST_AFTER_A_PAUSE = 15
# Or a host who has stalled could pause a moment before the lapse, and not be placed last.
_A_PAUSE_LASTS = _DAY


def moved_on(moment: float, stopped_at: float, now: float) -> float:
    """Move a moment on as if no time had passed since `stopped_at`, but never past now.

    So what began after that, or before the wall clock was put back past it, begins afresh.
    """
    return min(now, moment + max(0, now - stopped_at))


class Deadline(StrEnum):
    """Something that must happen later. Of those that are due, the first here is served."""

    LOBBY_LAPSE = auto()
    LAPSE = auto()
    COMPUTER = auto()
    AUTOMATIC = auto()
    """A person has no choice of move, and may have asked not to be bothered."""
    TURN = auto()
    REMINDER = auto()
    WARNING = auto()
    """A second reminder, shortly before a long clock runs out."""


@dataclass(frozen=True, slots=True)
class Timing:
    """How much time a table allows."""

    turn: TurnTime = "2m"
    paced: bool = True
    """Whether computers and automatic moves wait, or are made with the move before them."""
    lobby_lapse: int | None = 30 * 60
    """Seconds that its lobby may stand idle. With None it has no lobby, and is dealt at once."""
    lapse: int = 3 * _DAY
    """Seconds that its match may go without a person's move."""
    closes_at: float | None = None
    """When its match lapses instead. No downtime is given back on this."""
    sealed_until: float = 0
    """Others may yet play its cards, so until then it has no record or replay."""

    @property
    def turn_seconds(self) -> int | None:
        return _TURN_SECONDS.get(self.turn)

    @property
    def warns(self) -> bool:
        return self.turn in _WARNING_BEFORE

    def for_seats(self, seats: int) -> Self:
        """Lengthen the lapse, if need be, to let every seat's clock run out, and a day more."""
        a_round = seats * (self.turn_seconds or 0) + _DAY
        return replace(self, lapse=a_round) if a_round > self.lapse else self


@dataclass(frozen=True, slots=True)
class Clock:
    """How much of a table's time has gone, in this turn and since anyone moved."""

    turn_began: float
    """In the lobby it is the host's turn. Between deals it is yet to come."""
    active_at: float
    """When a person last moved, or last did anything in the lobby."""
    reminders: int = 0
    """In this turn."""
    paused_at: float | None = None
    no_access: bool = False
    """The pause is because the bot cannot post in the channel."""
    first_paused_at: float | None = None
    """In this turn. A host cannot keep the others waiting by resuming and pausing again."""
    topped_up: bool = False
    """Whether this turn has had its time raised after a pause."""

    @classmethod
    def started(cls, now: float) -> Self:
        return cls(now, now)

    def next_turn(self, now: float) -> Self:
        return replace(self, turn_began=now, reminders=0, first_paused_at=None, topped_up=False)

    def active(self, now: float) -> Self:
        """Note that a person has acted, which also ends the wait between deals."""
        return replace(self, active_at=now, turn_began=min(self.turn_began, now))

    def after_reminder(self) -> Self:
        return replace(self, reminders=self.reminders + 1)

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    def paused(self, now: float, *, no_access: bool = False) -> Self:
        first = self.first_paused_at or (None if no_access else now)
        return replace(
            self, paused_at=self.paused_at or now, no_access=no_access, first_paused_at=first
        )

    def resumed(self, now: float, timing: Timing) -> Self:
        """Go on with the time that was left and, once in a turn, enough to find the cards again."""
        clock = replace(
            self.given_back(self.paused_at or now, now), paused_at=None, no_access=False
        )
        if self.topped_up and not self.no_access:
            return clock
        soonest = now + _LEAST_AFTER_A_PAUSE
        raised = replace(
            clock,
            turn_began=max(clock.turn_began, soonest - (timing.turn_seconds or math.inf)),
            active_at=max(clock.active_at, soonest - timing.lapse),
        )
        return clock if raised == clock else replace(raised, topped_up=True)

    @property
    def anyone_resumes_at(self) -> float:
        """From when any player may end the pause, and not only the host."""
        if self.paused_at is None or self.no_access:
            return 0
        return (self.first_paused_at or self.paused_at) + _ANYONE_RESUMES_AFTER

    def given_back(self, stopped_at: float, now: float) -> Self:
        """Move the clock on as if no time had passed since `stopped_at`."""
        return replace(
            self,
            turn_began=moved_on(self.turn_began, stopped_at, now),
            active_at=moved_on(self.active_at, stopped_at, now),
            paused_at=self.paused_at and moved_on(self.paused_at, stopped_at, now),
            first_paused_at=self.first_paused_at and min(self.first_paused_at, now),
        )

    def due(self, deadline: Deadline, timing: Timing) -> float:
        match deadline:
            case Deadline.LOBBY_LAPSE:
                # People who take a day over a turn may take as long to join.
                return self.active_at + max(timing.lobby_lapse or 0, timing.turn_seconds or 0)
            case Deadline.LAPSE if timing.closes_at:
                return timing.closes_at
            case Deadline.LAPSE if self.paused_at:
                return max(self.active_at + timing.lapse, self.paused_at + _A_PAUSE_LASTS)
            case Deadline.LAPSE:
                return self.active_at + timing.lapse
            case Deadline.COMPUTER | Deadline.AUTOMATIC:
                return self.turn_began
            case Deadline.TURN:
                return self.turn_began + (timing.turn_seconds or math.inf)
            case Deadline.REMINDER:
                return self.turn_began + min(REMINDER_AFTER, (timing.turn_seconds or math.inf) / 2)
            case Deadline.WARNING:
                return self.due(Deadline.TURN, timing) - _WARNING_BEFORE.get(timing.turn, 0)

    def host_is_silent(self, now: float) -> bool:
        return now - self.turn_began >= _HOST_SILENT_AFTER

    def is_stalled(self, now: float, timing: Timing) -> bool:
        """Whether this one turn is most of the reason for a lapse."""
        return now - self.turn_began > timing.lapse / 2
