"""Ratings: Elo between each pair at a table, averaged over a player's opponents.

Averaging keeps a match's weight the same at every size of table, and ties need no special case.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

SETTLED_AFTER_MATCHES = 5
SETTLED_AFTER_OPPONENTS = 3
# Elo's K. A newcomer's rating finds its level quickly, and luck then moves it less.
_FIRST_STEP, _LEAST_STEP, _MATCHES_TO_LEAST_STEP = 48, 16, 20


class Rating(NamedTuple):
    """A person's rating at one game in one server."""

    exact: float = 1000.0
    matches: int = 0
    opponents: int = 0
    """Different ones, counted only as far as it takes to settle."""

    @property
    def points(self) -> int:
        """The rating as players see it."""
        return round(self.exact)

    @property
    def provisional(self) -> bool:
        return self.matches < SETTLED_AFTER_MATCHES or self.opponents < SETTLED_AFTER_OPPONENTS


class RatedPlace(NamedTuple):
    """All that ratings need to know of one person in one match."""

    user: int
    place: int
    played: bool = True
    """Whether they finished a deal. If not, nobody gains from them."""
    conceded: bool = False
    """They lose to everyone who is not behind them, and gain nothing."""
    withheld: bool = False
    """They can lose rating, but not gain any."""


@dataclass
class Ladder:
    """The ratings at one game in one server, as they follow from its matches in order."""

    ratings: dict[int, Rating] = field(default_factory=dict)
    met: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    """Each person's opponents so far. It may leave out people who have had enough to settle."""

    def add(self, match: Sequence[RatedPlace]) -> dict[int, Rating]:
        """Rate a match. Returns the new rating of each person for whom it counts."""
        rated = {me.user: rating for me in match if (rating := self._after(me, match))}
        self.ratings |= rated
        return rated

    def rating_of(self, user: int) -> Rating:
        return self.ratings.get(user) or Rating()

    def _after(self, me: RatedPlace, match: Sequence[RatedPlace]) -> Rating | None:
        mine, others = self.rating_of(me.user), [each for each in match if each is not me]
        surprises = [
            _score(me, other) - _expected(mine, self.rating_of(other.user))
            for other in others
            if _counts(me, other)
        ]
        unsettled = mine.opponents < SETTLED_AFTER_OPPONENTS
        if unsettled:
            self.met[me.user].update(other.user for other in others if other.played)
        if not surprises:
            return None
        change = _step(mine) * sum(surprises) / len(surprises)
        if me.withheld:
            change = min(change, 0)
        met = len(self.met[me.user]) if unsettled else mine.opponents
        return Rating(mine.exact + change, mine.matches + 1, min(met, SETTLED_AFTER_OPPONENTS))


def _counts(me: RatedPlace, other: RatedPlace) -> bool:
    """Whether a pair counts: a loss always, and better only against one who finished a deal."""
    if me.conceded:
        return other.place <= me.place
    if me.place == other.place:
        return me.played and other.played
    return other.played or other.place < me.place


def _score(me: RatedPlace, other: RatedPlace) -> float:
    if me.place == other.place and not me.conceded:
        return 0.5
    return float(me.place < other.place)


def _expected(mine: Rating, theirs: Rating) -> float:
    return float(1 / (1 + 10 ** ((theirs.exact - mine.exact) / 400)))


def _step(rating: Rating) -> float:
    experience = min(1, rating.matches / _MATCHES_TO_LEAST_STEP)
    return _FIRST_STEP - experience * (_FIRST_STEP - _LEAST_STEP)
