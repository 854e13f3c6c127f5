"""Steps before the first deal."""

from dataclasses import replace

from bot.games.game import Level
from bot.games.match import Match
from bot.games.options import Options
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Player, Roster
from bot.tables.table import Clock, Setup, Table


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
    return replace(table, roster=roster.closed_up().hosted(), clock=Clock(now, now))


def add_computer(table: Table, now: float, by: Person) -> Table:
    _require_host(table, by)
    return seat(table, now, Player(None, computer=True))


def remove_computer(table: Table, now: float, by: Person) -> Table:
    _require_host(table, by)
    if not table.roster.computers:
        raise Denied(Why.NO_COMPUTER)
    return reseated(table, now, table.roster.minus(table.roster.computers[-1]))


def choose_level(table: Table, now: float, by: Person, level: Level) -> Table:
    _require_host(table, by)
    return replace(table, setup=replace(table.setup, level=level), clock=Clock(now, now))


def choose_preset(
    table: Table, now: float, by: Person, house: Options, preset: str | None
) -> Table:
    _require_host(table, by)
    setup = table.setup
    rules = house.but(setup.game.presets[preset] if preset else {}).but(setup.asked)
    return replace(table, setup=replace(setup, rules=rules, preset=preset), clock=Clock(now, now))


def start(table: Table, now: float, by: Person) -> Table:
    _require_host(table, by)
    game, seats = table.setup.game, table.roster.seats
    if seats not in game.seats:
        raise Denied(Why.TOO_FEW, least=game.seats[0])
    return replace(table, match=Match(game, table.setup.rules, seats), clock=Clock(now, now))


def _require_host(table: Table, by: Person) -> None:
    table.require_open()
    if table.match:
        raise Denied(Why.ALREADY_STARTED)
    if not table.roster.is_host(by):
        raise Denied(Why.HOST_ONLY, host=table.roster.host)
