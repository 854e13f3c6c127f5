"""Between a sitting and the table at which it is played."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.competitions.tournaments.tournament import Entrant, Sitting, Tournament
from bot.tables import seats
from bot.tables.result import result_of
from bot.tables.roster import Person
from bot.tables.table import Table

_NOBODY = Person(0, "")
"""Holds the seat of someone who was forgotten between the draw and the deal."""


class SittingResult(NamedTuple):
    """A table's result, as its tournament stores it."""

    places: tuple[int, ...]
    """For each seat."""
    gone: tuple[int, ...] = ()
    """The seats whose players walked out."""
    unfinished: tuple[int, ...] = ()
    """The seats whose players finished no deal."""


def entrants(tournament: Tournament, sitting: Sitting) -> list[Entrant]:
    return [tournament.entrants[number] for number in sitting.entrants]


def people(tournament: Tournament, sitting: Sitting) -> list[Person]:
    return [
        Person(entrant.user, entrant.name, handle=entrant.handle) if entrant.user else _NOBODY
        for entrant in entrants(tournament, sitting)
    ]


def without_leavers(table: Table, now: float, entrants: Sequence[Entrant]) -> Table:
    """Take from a table everyone who has left its tournament."""
    for seat, entrant in enumerate(entrants):
        player = table.roster.at(seat)
        if entrant.user is None and player.user is not None:
            table = seats.forget(table, now, Person(player.user, ""))
        elif player.user and entrant.removed:
            table = seats.remove(table, now, player.user)
        elif player.user and player.seated and not (entrant.playing or table.ending):
            table = seats.leave(table, now, Person(player.user, ""))
    return table


def outcome(table: Table) -> SittingResult:
    by_seat = sorted(result_of(table), key=lambda finisher: finisher.player.seat or 0)
    gone = (seat for seat, finisher in enumerate(by_seat) if finisher.walked_out)
    unfinished = (seat for seat, finisher in enumerate(by_seat) if not finisher.played)
    return SittingResult(
        tuple(finisher.place for finisher in by_seat), tuple(gone), tuple(unfinished)
    )


def level(sitting: Sitting) -> SittingResult:
    """Place everyone first, at a table whose match cannot be read."""
    return SittingResult((1,) * len(sitting.entrants))
