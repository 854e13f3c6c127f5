"""Stop here: ending a match by agreement, with the totals of its finished deals.

An agreement lasts for the deal in which it is given, as the next changes the totals.
"""

from dataclasses import replace

from bot.tables import admission, seats
from bot.tables.ending import Ending
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.table import Table


def agree(table: Table, now: float, by: Person) -> Table:
    _require_a_say(table, by)
    return _answered(seats.come_back(table, now, by), by, stopping=True)


def play_on(table: Table, now: float, by: Person) -> Table:
    """Withdraw one's own agreement."""
    _require_a_say(table, by)
    return _answered(table, by, stopping=False)


def stopped(table: Table) -> Table:
    return replace(table, ending=Ending.STOPPED)


def stop_if_agreed(table: Table) -> Table:
    """Stop once nobody present is yet to agree, which a timeout can also bring about."""
    agreed = table.roster.stopping and not table.roster.yet_to_agree
    return stopped(table) if agreed and not table.ending else table


def _require_a_say(table: Table, by: Person) -> None:
    table.require_open()
    table.require_match()
    admission.seat_of(table, by.id)
    if not table.setup.can_stop:
        raise Denied(Why.NO_STOPPING)


def _answered(table: Table, by: Person, *, stopping: bool) -> Table:
    player = table.roster.at(admission.seat_of(table, by.id))
    return replace(table, roster=table.roster.changing(player, replace(player, stopping=stopping)))
