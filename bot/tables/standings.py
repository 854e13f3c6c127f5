"""What a match that is over counts for: records, ratings and leaderboards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from openskill.models import PlackettLuce

from bot.tables.result import Result
from bot.tables.roster import Status
from bot.tables.table import Table

PROVISIONAL_UNDER = 5
_MODEL = PlackettLuce()


@dataclass(frozen=True)
class Rating:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def points(self) -> int:
        """As players see it. Everyone starts at 1000."""
        return round(self.mu * 1000 / _MODEL.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_UNDER


ScoreT = TypeVar("ScoreT", bound=Rating | float, covariant=True)


@dataclass(frozen=True)
class Entry:
    """What one match adds to one person's record."""

    user: int
    place: int
    won: bool
    deals: int
    points: int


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


@dataclass(frozen=True)
class Standing(Generic[ScoreT]):
    """A line of a leaderboard."""

    user: int
    name: str
    handle: str
    score: ScoreT


def entries(table: Table, result: Result) -> list[Entry]:
    """None for someone who was kicked or forgotten. A substitute's has only their own deals."""
    scores = table.require_match().scores
    found = []
    for finisher in result:
        player = finisher.player
        if player.user and player.seat is not None and player.status is not Status.KICKED:
            points = [deal[player.seat] for deal in scores[player.from_deal - 1 :]]
            found.append(Entry(player.user, finisher.place, finisher.won, len(points), sum(points)))
    return found


def rerated(table: Table, result: Result, before: Mapping[int | None, Rating]) -> dict[int, Rating]:
    """The new rating of each person who began the match and was not kicked.

    A kicked player is still an opponent, in the place where their seat finished.
    """
    starters = [player for player in table.roster.sitters if player.from_deal == 1]
    own = {finisher.player: finisher.place for finisher in result}
    by_seat = {each.player.seat: each.place for each in result if not each.walked_out}
    old = [before.get(player.user, Rating()) for player in starters]
    new = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in old],
        ranks=[own.get(player) or by_seat[player.seat] for player in starters],
    )
    return {
        player.user: Rating(team[0].mu, team[0].sigma, rating.matches + 1)
        for player, rating, team in zip(starters, old, new, strict=True)
        if player.user is not None and player.status is not Status.KICKED
    }


def ranked(board: Iterable[Standing[ScoreT]]) -> list[tuple[int, Standing[ScoreT]]]:
    """Best first. Equal figures share a rank, and provisional ratings follow the settled ones."""
    found: list[tuple[int, Standing[ScoreT]]] = []
    for _figure, level in groupby(sorted(board, key=_figure_of), key=_figure_of):
        rank = len(found) + 1
        found += ((rank, standing) for standing in level)
    return found


def _figure_of(standing: Standing[Rating | float]) -> tuple[bool, float]:
    score = standing.score
    return (score.provisional, -score.points) if isinstance(score, Rating) else (False, -score)
