"""A person's dailies, and what they add up to."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.competitions.daily.deals import DAY, SEAT, board_closes, date_at
from bot.competitions.standings import Standing
from bot.games.game import AnyGame, Scores, totals
from bot.tables.ending import Ending, Grade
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
    return streak_of({attempt.day for attempt in attempts if attempt.lead is not None}, today)


def streak_of(days: Iterable[date], today: date) -> Streak:
    ending_on: dict[date, int] = {}

    def before(day: date) -> int:
        return ending_on.get(day - DAY) or ending_on.get(day - 2 * DAY, 0)

    for day in sorted(days):
        ending_on[day] = before(day) + 1
    return Streak(ending_on.get(today) or before(today), max(ending_on.values(), default=0))


class DailyBoards(NamedTuple):
    """A server's board for today's daily, and for the week that began on Monday."""

    day: date
    today: Sequence[Standing[float]]
    week: Sequence[Standing[int]]
    streak: int
    """The server's."""


def over_a_week(boards: Iterable[Sequence[Standing[float]]]) -> list[Standing[int]]:
    """Give a point for each daily finished, and one for each person finished ahead of."""
    week: dict[int, Standing[int]] = {}
    for board in boards:
        leads = sorted(each.score for each in board)
        for each in board:
            so_far = week[each.user].score if each.user in week else 0
            points = so_far + 1 + bisect_left(leads, each.score)
            week[each.user] = Standing(each.user, each.name, each.handle, points)
    return list(week.values())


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
    grade: Grade | None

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
