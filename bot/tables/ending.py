"""How a table ended, and what followed from that beyond its own places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


class Ending(StrEnum):
    """How a table came to close."""

    WON = auto()
    STOPPED = auto()
    """Early, with the agreement of everyone present, or by the host of an unrated match."""
    FORFEITED = auto()
    """Early, by someone who had a seat and nobody's agreement."""
    CANCELLED = auto()
    """By a moderator or, in a tournament, its organiser."""
    CALLED_OFF = auto()
    """Its tournament ended first."""
    DESERTED = auto()
    LAPSED = auto()
    GONE = auto()
    """The channel was deleted, or the bot was removed from the server."""
    PARKED = auto()
    """Its stored log would not replay."""


@dataclass(frozen=True, slots=True)
class Tally:
    """The score of a run of rematches. Only those in which a deal was finished count."""

    matches: int = 0
    wins: Mapping[int, int] = field(default_factory=dict)
    """By id, only of those who have any."""


class RatingChange(NamedTuple):
    """A person's rating on either side of a match."""

    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What a finished match did to ratings and to its run of rematches."""

    ratings: Mapping[int, RatingChange] = field(default_factory=dict)
    """By id. Empty once the ratings have been worked out again."""
    tally: Tally = field(default_factory=Tally)
    """Up to this match, and with it."""
    void: bool = False
    """A referee has voided it, or its tournament."""
