"""Seasons: a calendar month of rated matches, at one game in one server."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import permutations
from typing import NamedTuple

from bot.competitions.ratings import RatedPlace
from bot.competitions.standings import Standing


class Title(NamedTuple):
    """Who won one game's season."""

    game: str
    month: date
    """Its first day."""
    champions: Sequence[Standing[int]]


class SeasonBoard(NamedTuple):
    """One season's points, and the titles of every season that is over, the latest first."""

    month: date
    is_over: bool
    standings: Sequence[Standing[int]]
    titles: Sequence[Title]
    zone: str


def beaten_in(match: Sequence[RatedPlace]) -> list[tuple[int, int]]:
    """Pair each person with everyone whom they beat. A pair is worth a point, once a day."""
    return [
        (me.user, other.user)
        for me, other in permutations(match, 2)
        if me.place < other.place and other.played and not (me.conceded or me.withheld)
    ]


def leaders(points: Mapping[int, int]) -> dict[int, int]:
    """Keep those with the most points, who share the title."""
    most = max(points.values(), default=0)
    return {user: won for user, won in points.items() if won == most}
