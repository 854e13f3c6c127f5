"""A tournament together with how far its tables have got."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import Scores
from bot.tables.setup import Fixture
from bot.tables.table import Table


class Progress(NamedTuple):
    """How far one of a tournament's tables has got."""

    scores: tuple[Scores, ...]
    """Of its finished deals."""
    paused: bool


class TournamentView(NamedTuple):
    """A tournament, with the progress of its tables."""

    tournament: Tournament
    progress: Mapping[Fixture, Progress]
    """Of the tables that are in play."""


def progress_at(table: Table) -> Progress:
    return Progress(table.match.scores if table.match else (), table.clock.is_paused)


def tournament_view(tournament: Tournament, known: Callable[[int], Table | None]) -> TournamentView:
    sittings = {} if tournament.ending else tournament.unreported
    tables = {fixture: known(s.venue.table) for fixture, s in sittings.items() if s.venue}
    return TournamentView(tournament, {f: progress_at(t) for f, t in tables.items() if t})
