"""A person's dailies, and what they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.competitions.daily.deals import DAY, SEAT, board_closes, date_at
from bot.competitions.standings import Standing
from bot.games.game import AnyGame, Scores, totals
from bot.tables.ending import Ending
from bot.tables.views import TableView


@dataclass(frozen=True)
class Attempt:
    """One person's attempt at one date's daily of one game."""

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


@dataclass(frozen=True)
class Outcome:
    """How an attempt went, beside par and the server's board."""

    table: TableView
    user: int
    day: date
    now: float
    expert: Sequence[Scores]
    """The scores at the expert's table. Empty until they are known."""
    attempts: Sequence[Attempt]
    """All of this person's."""
    board: Sequence[Standing[float]] | None
    """None outside a server."""
    barred: bool
    """From that server, and so from its board."""
    has_company: bool
    """Whether it is read where there are others to share it with."""

    @property
    def today(self) -> date:
        return date_at(self.now)

    @property
    def sealed(self) -> bool:
        return self.now < board_closes(self.day)

    @property
    def late(self) -> bool:
        return any(each.late for each in self.attempts if each.table == self.table.id)

    @property
    def finished(self) -> bool:
        return self.table.ending is Ending.WON

    def lead(self, scores: Sequence[Scores]) -> float:
        return self.table.setup.game.lead(totals(scores), SEAT)

    @property
    def par(self) -> float | None:
        return self.lead(self.expert) if self.expert else None

    def in_deal(self, deal: int) -> tuple[float, float | None]:
        """Return the lead and par in one deal, counted from 0."""
        par = self.lead([self.expert[deal]]) if self.expert[deal:] else None
        return self.lead([self.table.scores[deal]]), par
