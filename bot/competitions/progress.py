"""A person's own progress: their solo record, their accuracy, and their mistakes to practise."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from bot.competitions.daily.attempts import Attempt
from bot.competitions.seasons import Title
from bot.competitions.standings import HeadToHead, Stats
from bot.games.game import Improvement, Level
from bot.tables.past import Reviewed
from bot.tables.roster import Person

MATCHES_IN_A_TREND = 20
MISTAKES_KEPT = 5
"""The worst of each match."""


class SoloRecord(NamedTuple):
    """A person's solo matches of one game against one level."""

    game: str
    level: Level
    matches: int
    wins: int
    wins_with_hints: int


class Graded(NamedTuple):
    """One match in a trend."""

    accuracy: float
    hinted: bool


class Progress(NamedTuple):
    """What only a person themselves is shown of their record."""

    solo: Sequence[SoloRecord]
    trends: Mapping[str, Sequence[Graded]]
    """By game, the earliest first."""
    to_practise: int


class PersonalRecord(NamedTuple):
    """All that /stats shows of one person."""

    whose: Person
    here: Sequence[Stats] | None
    """None outside a server."""
    titles: Sequence[Title]
    against: Mapping[str, HeadToHead]
    """How its reader has fared against them here, by game."""
    attempts: Sequence[Attempt]
    """Their dailies, if it is their own record or they have played one from here."""
    today: date
    progress: Progress | None


class PastMistake(NamedTuple):
    """Where a mistake is in a person's reviews."""

    table: int
    deal: int
    choice: int


class Posed(NamedTuple):
    """A mistake that is being practised."""

    deal: Reviewed
    mistake: Improvement[Any]
    left: int
    """How many are yet to be done with."""
    tried: Any = None
    done: bool = False
    """Whether that move solved it at the first try, so that it will not come again."""
