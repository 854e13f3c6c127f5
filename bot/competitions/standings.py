"""What finished play counts for in a server: records, leaderboards, and a referee's rulings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from bot.competitions.ratings import Rating
from bot.competitions.tournaments.tournament import Tournament
from bot.tables.result import Result
from bot.tables.table import Table
from bot.tables.views import TableView

ScoreT = TypeVar("ScoreT", bound=Rating | float, covariant=True)


@dataclass(frozen=True)
class Entry:
    """What one match adds to one person's record."""

    user: int
    place: int
    won: bool
    deals: int
    points: int
    contested: bool
    """Whether another person finished a deal in it, so that a win counts on the boards."""


@dataclass(frozen=True)
class Stats:
    """One person's record at one game in one server."""

    game: str
    matches: int
    wins: int
    deals: int
    points: int
    rating: Rating | None
    titles: int = 0


class HeadToHead(NamedTuple):
    """How often one person has finished ahead of another, behind them, and level with them."""

    ahead: int
    behind: int
    level: int


@dataclass(frozen=True)
class Standing(Generic[ScoreT]):
    """A line of a leaderboard."""

    user: int
    name: str
    handle: str
    score: ScoreT


class Ranking(StrEnum):
    """What a leaderboard is ordered by."""

    RATING = auto()
    TONIGHT = auto()
    MONTH = auto()
    SEASON = auto()
    DAILY = auto()


class Leaderboard(NamedTuple):
    """A board of ratings or of wins."""

    standings: Sequence[Standing[Rating | int]]
    zone: ZoneInfo | None
    """The server's, if it has set one."""


def entries(table: Table, result: Result) -> list[Entry]:
    """Return the match's line in each person's record. A substitute's has only their deals.

    With no deal finished, it is a match only to those who conceded it.
    """
    scores, found = table.require_match().scores, []
    people = [each for each in result if each.played and not each.player.computer]
    for each in result:
        player = each.player
        if player.user and player.seat is not None and (scores or each.conceded):
            points = [deal[player.seat] for deal in scores[player.from_deal - 1 :]]
            contested = any(other.player.seat != player.seat for other in people)
            found.append(
                Entry(player.user, each.place, each.won, len(points), sum(points), contested)
            )
    return found


def ranked(board: Iterable[Standing[ScoreT]]) -> list[tuple[int, Standing[ScoreT]]]:
    """Rank a board, best first. Equals share a rank, and provisional ratings come last."""
    found: list[tuple[int, Standing[ScoreT]]] = []
    for _figure, level in groupby(sorted(board, key=_figure_of), key=_figure_of):
        rank = len(found) + 1
        found += ((rank, standing) for standing in level)
    return found


def _figure_of(standing: Standing[Rating | float]) -> tuple[bool, float]:
    score = standing.score
    return (score.provisional, -score.points) if isinstance(score, Rating) else (False, -score)


class Bar(NamedTuple):
    """A member who is barred from a server's tables."""

    user: int
    since: float


Ruling = Bar | TableView | Tournament | None
"""A bar, or what is void. None stands for something that this referee cannot see."""
