"""What a match that is over counts for: results, places and ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

from bot.games.match import Match
from bot.tables.roster import Player, Status
from bot.tables.table import Ending, Table

PROVISIONAL_UNDER = 5
_MODEL = PlackettLuce()
_RATED_ENDINGS = (Ending.WON, Ending.FORFEITED, Ending.DESERTED, Ending.LAPSED)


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


@dataclass(frozen=True)
class Result:
    user: int | None
    place: int
    """From 1. Those who tie share a place."""
    won: bool
    points: int
    counts: bool
    """False for someone kicked or forgotten, who stays only as an opponent for the others."""


@dataclass(frozen=True)
class Stats:
    """One person's record at one game in one server."""

    game: str
    matches: int
    wins: int
    deals: int
    points: int
    rating: Rating | None


@dataclass(frozen=True)
class Standing:
    """A line of a leaderboard."""

    user: int
    name: str
    score: Rating | int


def is_rated(table: Table) -> bool:
    lapsed_while_paused = table.ending is Ending.LAPSED and table.clock.is_paused
    return table.rated and table.ending in _RATED_ENDINGS and not lapsed_while_paused


def results(table: Table) -> list[Result]:
    """One for each person who began the match; none if it counts for nothing."""
    match = table.match
    if match is None or not table.counts or not (table.ending is Ending.WON or is_rated(table)):
        return []
    starters = {
        (player.seat, player): _finishing_order(table, match, player, player.seat)
        for player in table.roster.players
        if player.seat is not None and player.from_deal == 1
    }
    return [
        Result(
            user=player.user,
            place=1 + sum(other < order for other in starters.values()),
            won=player.seated and seat in match.winners,
            points=match.totals[seat],
            counts=player.user is not None and player.status is not Status.KICKED,
        )
        for (seat, player), order in starters.items()
    ]


def rerated(finishers: Sequence[Result], before: Mapping[int | None, Rating]) -> dict[int, Rating]:
    """The new rating of each finisher who counts."""
    old = [before.get(result.user, Rating()) for result in finishers]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in old]
    new = _MODEL.rate(teams, ranks=[result.place for result in finishers])
    return {
        result.user: Rating(team[0].mu, team[0].sigma, rating.matches + 1)
        for result, rating, team in zip(finishers, old, new, strict=True)
        if result.counts and result.user is not None
    }


def _finishing_order(table: Table, match: Match, player: Player, seat: int) -> tuple[int, int]:
    """Lower is better. Those who gave up come last, and the first to go comes last of all."""
    if player.status is Status.LEFT:
        return 2, -table.roster.players.index(player)
    if seat == table.forfeit and player.seated:
        return 1, 0
    return 0, match.totals[seat] if match.game.lowest_wins else -match.totals[seat]
