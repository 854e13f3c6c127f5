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


class SeasonGain(NamedTuple):
    """What a match added to a person's season."""

    points: int = 0
    repeats: int = 0
    """How many more they beat, who gave no point, as they had beaten them already that day."""


class Grade(NamedTuple):
    """How well one person played a whole match."""

    pending: bool
    """Whether it is yet to be worked out."""
    accuracy: float | None
    """From 0 to 1. None also if nothing was at stake in their choices."""
    mistakes: int
    hinted: bool


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What a finished match did to ratings, to the season and to its run of rematches."""

    ratings: Mapping[int, RatingChange] = field(default_factory=dict)
    """By id. Empty once the ratings have been worked out again."""
    season: Mapping[int, SeasonGain] = field(default_factory=dict)
    """By id, only of those who beat anyone."""
    grades: Mapping[int, Grade] = field(default_factory=dict)
    """By id. Each is for its own player alone, so a watcher's view has none."""
    tally: Tally = field(default_factory=Tally)
    """Up to this match, and with it."""
    void: bool = False
    """A referee has voided it, or its tournament."""
