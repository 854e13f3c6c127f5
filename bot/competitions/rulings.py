"""What a referee has ruled in a server."""

from typing import NamedTuple

from bot.competitions.tournaments.tournament import Tournament
from bot.tables.views import TableView


class Bar(NamedTuple):
    """A member who is barred from a server's tables."""

    user: int
    since: float


Ruling = Bar | TableView | Tournament | None
"""A bar, or what is void. None stands for something that this referee cannot see."""
