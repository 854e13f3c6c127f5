"""Steps before the first deal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.game import Level
from bot.games.match import Match
from bot.games.options import Options
from bot.tables.clock import Clock
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Player, Roster
from bot.tables.setup import Setup
from bot.tables.table import Table


def open_table(
    table_id: int, setup: Setup, people: Sequence[Person], computers: int, now: float
) -> Table:
    """The first person is its host."""
    table = Table(table_id, setup, Roster(()), Clock.started(now))
    for person in people:
        table = seat(table, now, Player(None, person.id, person.name))
    for _ in range(computers):
        table = seat(table, now, Player(None, computer=True))
    return table if setup.timing.lobby else start(table, now, people[0])


def seat(table: Table, now: float, player: Player) -> Table:
    game = table.setup.game
    if table.roster.seats == game.seats[-1]:
        raise Denied(Why.FULL, most=game.seats[-1])
    return reseated(table, now, table.roster.plus(player))


def reseated(table: Table, now: float, roster: Roster) -> Table:
    clock = table.clock.active(now) if roster.host else Clock.started(now)
    return replace(table, roster=roster.closed_up().hosted(), clock=clock)


def add_computer(table: Table, now: float, by: Person) -> Table:
    table = _hosted_by(table, now, by)
    return seat(table, now, Player(None, computer=True))


def remove_computer(table: Table, now: float, by: Person) -> Table:
    table = _hosted_by(table, now, by)
    if not table.roster.computers:
        raise Denied(Why.NO_COMPUTER)
    return reseated(table, now, table.roster.minus(table.roster.computers[-1]))


def choose_level(table: Table, now: float, by: Person, level: Level) -> Table:
    table = _hosted_by(table, now, by)
    return replace(table, setup=replace(table.setup, level=level))


def choose_preset(
    table: Table, now: float, by: Person, house: Options, preset: str | None
) -> Table:
    table = _hosted_by(table, now, by)
    return replace(table, setup=replace(table.setup, preset=preset).under(house))


def start(table: Table, now: float, by: Person) -> Table:
    table = _hosted_by(table, now, by)
    game, seats = table.setup.game, table.roster.seats
    if seats not in game.seats:
        raise Denied(Why.TOO_FEW, least=game.seats[0])
    return replace(table, match=Match(game, table.setup.rules, seats))


def _hosted_by(table: Table, now: float, by: Person) -> Table:
    """In the lobby it is the host's turn, and a player may take over from one who is silent."""
    table.require_open()
    if table.match:
        table.seat_of(by.id)
        raise Denied(Why.ALREADY_STARTED)
    player = table.roster.find(by.id)
    if player is None or not (player.host or table.clock.host_is_silent(now)):
        raise Denied(Why.HOST_ONLY, host=table.roster.host)
    return replace(table, roster=table.roster.hosted_by(player), clock=Clock.started(now))
