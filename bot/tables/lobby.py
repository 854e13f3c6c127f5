"""Steps before the first deal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from bot.games.match import Match
from bot.tables import admission
from bot.tables.clock import Clock
from bot.tables.refusals import Denied, Why
from bot.tables.roster import EXPECTED, Person, Player, Roster, Status
from bot.tables.setup import Setup
from bot.tables.table import Table


def open_table(
    table_id: int,
    setup: Setup,
    people: Sequence[Person],
    computers: int,
    now: float,
    invited: Sequence[Person] | None = None,
) -> Table:
    """Seat people, the first as host. With a list of `invited`, it starts once they are in."""
    roster = Roster((), hostless=not setup.policy.hosted)
    table = Table(table_id, setup, roster, Clock.started(now))
    for person in people:
        table = _seat(table, now, person.as_player())
    for _ in range(computers):
        table = _seat(table, now, Player(None, computer=True))
    if not setup.timing.lobby_lapse:
        return _started(table, now)
    if invited is None:
        return table
    guests = (replace(person.as_player(), status=Status.INVITED) for person in invited)
    return _started_if_ready(
        replace(table, roster=table.roster.of((*table.roster.players, *guests))), now
    )


def join(table: Table, now: float, person: Person) -> Table:
    guest = table.roster.find(person.id, Status.INVITED)
    if guest is None:
        newcomer = replace(person.as_player(), newcomer=bool(table.roster.invited))
        return _seat(table, now, newcomer)
    # Under their name in the server, which a tap in a DM does not carry.
    table = replace(table, roster=table.roster.minus(guest))
    return _started_if_ready(_seat(table, now, replace(guest, status=Status.PRESENT)), now)


def _seat(table: Table, now: float, player: Player) -> Table:
    if full := admission.no_room(table):
        raise full
    return reseated(table, now, table.roster.plus(player))


def reseated(table: Table, now: float, roster: Roster) -> Table:
    clock = table.clock.active(now) if roster.host else Clock.started(now)
    return replace(table, roster=roster.closed_up().hosted(), clock=clock)


def add_computer(table: Table, now: float, by: Person) -> Table:
    table = hosted_by(table, now, by)
    return _seat(table, now, Player(None, computer=True))


def remove_computer(table: Table, now: float, by: Person) -> Table:
    table = hosted_by(table, now, by)
    if not table.roster.computers:
        raise Denied(Why.NO_COMPUTER)
    return reseated(table, now, table.roster.minus(table.roster.computers[-1]))


def invite(table: Table, now: float, by: Person, guest: Person) -> Table:
    """Keep a seat for someone. The match then waits for the host's Start, not for them."""
    table = hosted_by(table, now, by)
    if table.roster.find(guest.id, *EXPECTED):
        raise Denied(Why.ALREADY_EXPECTED)
    if admission.is_kicked(table, guest.id):
        raise Denied(Why.GUEST_UNWELCOME)
    if full := admission.no_room(table):
        raise full
    kept = replace(guest.as_player(), status=Status.INVITED, newcomer=True)
    return replace(table, roster=_without_past_invitations(table.roster, guest.id).plus(kept))


def withdrawn(roster: Roster, guest: Player) -> Roster:
    """Free a kept seat. Until the deal, the roster remembers that its guest has been asked."""
    return roster.changing(guest, replace(guest, status=Status.LEFT))


def _without_past_invitations(roster: Roster, user: int | None = None) -> Roster:
    """Drop one person's, or everyone's. Nobody else who leaves a lobby stays in its roster."""
    gone = (p for p in roster.players if p.status is Status.LEFT and user in (None, p.user))
    return reduce(Roster.minus, gone, roster)


def uninvite(table: Table, now: float, by: Person, user: int) -> Table:
    table = hosted_by(table, now, by)
    guest = table.roster.find(user, Status.INVITED)
    if guest is None:
        raise Denied(Why.NOT_INVITED)
    return replace(table, roster=withdrawn(table.roster, guest))


def arrange(table: Table, now: float, by: Person, change: Callable[[Setup], Setup]) -> Table:
    table = hosted_by(table, now, by)
    return replace(table, setup=change(table.setup))


def start(table: Table, now: float, by: Person) -> Table:
    """Start the match, without anyone who is still invited."""
    return _started(hosted_by(table, now, by), now)


def _started_if_ready(table: Table, now: float) -> Table:
    roster = table.roster
    ready = roster.as_invited and not roster.invited and roster.seats in table.setup.game.seats
    return _started(table, now) if ready else table


def _started(table: Table, now: float) -> Table:
    setup, roster = table.setup, _without_past_invitations(table.roster)
    if roster.seats not in setup.game.seats:
        raise Denied(Why.TOO_FEW, least=setup.game.seats[0])
    for player in roster.invited:
        roster = roster.minus(player)
    match = Match(setup.game, setup.rules, roster.seats)
    return replace(table, roster=roster, match=match, clock=Clock.started(now))


def hosted_by(table: Table, now: float, by: Person) -> Table:
    """Require the host of a lobby, or let a player take over from one who is silent."""
    table.require_open()
    if table.match:
        admission.seat_of(table, by.id)
        raise Denied(Why.ALREADY_STARTED)
    player = table.roster.find(by.id)
    if player is None or not (player.host or table.clock.host_is_silent(now)):
        raise Denied(Why.HOST_ONLY, roster=table.roster, host=table.roster.host)
    return replace(table, roster=table.roster.hosted_by(player), clock=Clock.started(now))
