"""Steps before the first deal."""

from dataclasses import replace

from bot.games.game import Level
from bot.games.match import Match
from bot.games.options import Options
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Player, Roster
from bot.tables.table import Clock, Setup, Table

HOST_SILENT_AFTER = 10 * 60


def open_table(table_id: int, setup: Setup, host: Person, computers: int, now: float) -> Table:
    roster = Roster((Player(0, host.id, host.name, host=True),))
    table = Table(table_id, setup, roster, Clock(now, now))
    for _ in range(computers):
        table = add_computer(table, now, host)
    return table


def seat(table: Table, now: float, player: Player) -> Table:
    game = table.setup.game
    if table.roster.seats == game.seats[-1]:
        raise Denied(Why.FULL, most=game.seats[-1])
    return reseated(table, now, table.roster.plus(player))


def reseated(table: Table, now: float, roster: Roster) -> Table:
    clock = replace(table.clock, active_at=now) if roster.host else Clock(now, now)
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
        raise Denied(Why.ALREADY_STARTED)
    player = table.roster.find(by.id)
    if player is None or not (player.host or now - table.clock.turn_began >= HOST_SILENT_AFTER):
        raise Denied(Why.HOST_ONLY, host=table.roster.host)
    return replace(table, roster=table.roster.hosted_by(player), clock=Clock(now, now))
