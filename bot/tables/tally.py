"""What a match means beyond itself, for each of its people, by id."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Tally:
    """Of a run of rematches. Only those with a result count."""

    matches: int = 0
    wins: Mapping[int, int] = field(default_factory=dict)
    """Only of those who have any."""


class RatingChange(NamedTuple):
    before: int
    after: int
