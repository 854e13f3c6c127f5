"""What follows from a match that is over, beyond its own places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Tally:
    """The score of a run of rematches. Only those in which a deal was finished count."""

    matches: int = 0
    wins: Mapping[int, int] = field(default_factory=dict)
    """By id, only of those who have any."""


class RatingChange(NamedTuple):
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Aftermath:
    ratings: Mapping[int, RatingChange] = field(default_factory=dict)
    """By id. Empty once the ratings have been worked out again."""
    tally: Tally = field(default_factory=Tally)
    """Up to this match, and with it."""
    void: bool = False
    """A referee has voided it, or its tournament."""
