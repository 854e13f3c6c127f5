"""Steps by which people come and go. Once cards are dealt, a seat outlives its player."""

from dataclasses import replace

from bot.tables import admission, lobby
from bot.tables.clock import Clock
from bot.tables.ending import Ending
from bot.tables.refusals import Denied, Why
from bot.tables.roster import EXPECTED, Person, Player, Roster, Status
from bot.tables.table import Table


def join(table: Table, now: float, person: Person) -> Table:
    if obstacle := admission.obstacle(table, person.id):
        raise obstacle
    roster = table.roster
    if leaver := roster.returning(person.id):
        back = come_back(replace(table, roster=_restored(table, leaver)), now, person)
        # Or stepping out for a moment would be a way to a fresh clock.
        return replace(back, clock=table.clock) if table.running else back
    if roster.find(person.id) or roster.find(person.id, Status.WAITING):
        return come_back(table, now, person)
    if table.match is None:
        return lobby.join(table, now, person)
    # Not before the next deal: they may have seen another hand in this one.
    seat, deal = roster.open_seats[0], table.deal_number + 1
    heir = replace(person.as_player(), seat=seat, status=Status.WAITING, from_deal=deal)
    return replace(table, roster=roster.plus(heir))


def come_back(table: Table, now: float, person: Person) -> Table:
    """Take back a seat that a computer is holding. Otherwise nothing changes."""
    player = table.roster.find(person.id, Status.AWAY)
    if player is None or table.ending:
        return table
    roster = table.roster.changing(player, replace(player, status=Status.PRESENT, timeouts=0))
    afresh = table.turn == player.seat and not table.clock.is_paused
    clock = table.clock.next_turn(now) if afresh else table.clock
    return replace(table, roster=roster.hosted(), clock=clock)


def leave(table: Table, now: float, person: Person) -> Table:
    table.require_open()
    player = table.roster.find(person.id, *EXPECTED)
    if player is None:
        raise Denied(Why.NOTHING_TO_LEAVE)
    return _vacate(table, now, player, Status.LEFT)


def kickable(table: Table, by: Person, user: int) -> Player:
    require_host_or_moderator(table, by)
    player = table.roster.find(user, *EXPECTED)
    if player is None:
        raise Denied(Why.NOT_A_PLAYER)
    return player


def kick(table: Table, now: float, by: Person, user: int) -> Table:
    kickable(table, by, user)
    return remove(table, now, user, by.id)


def remove(table: Table, now: float, user: int, by: int | None = None) -> Table:
    """Kick a person, if they are at the table, without asking whether `by` may."""
    player = table.roster.find(user, *EXPECTED)
    if player is None or table.ending:
        return table
    if user == by:
        # A kicked player keeps their seat's place, and someone who chooses to go does not.
        return _vacate(table, now, player, Status.LEFT)
    if table.match and by and player.attending:
        roster = table.roster.changing_each(
            lambda each: replace(each, kicked_someone=True) if each.user == by else each
        )
        table = replace(table, roster=roster)
    return _vacate(table, now, player, Status.KICKED)


def hand_over(table: Table, now: float, by: Person, user: int) -> Table:
    """Make another player the host. Someone only acting for an absent host cannot."""
    if table.roster.hostless:
        raise Denied(Why.HOSTLESS)
    require_host_or_moderator(table, by)
    host, heir = table.roster.own_host, table.roster.find(user)
    if not (by.moderator or (host and host.user == by.id)):
        raise Denied(Why.HOST_OR_MODERATOR, roster=table.roster, host=host)
    if heir is None:
        raise Denied(Why.NOT_A_PLAYER)
    if heir is host:
        raise Denied(Why.ALREADY_HOST, roster=table.roster, host=host)
    clock = table.clock if table.match else Clock.started(now)
    return replace(table, roster=table.roster.hosted_by(heir), clock=clock)


def plays_from(table: Table, now: float, user: int, *, dm: bool) -> Table:
    if dm == (user in table.in_dm) or table.ending or not table.roster.find(user, *EXPECTED):
        return table
    return replace(table, in_dm=table.in_dm ^ {user})


def touch(table: Table, now: float) -> Table:
    """Restart a private table's lapse, as its player is back at it."""
    return table if table.ending else replace(table, clock=table.clock.active(now))


def rename(table: Table, now: float, person: Person) -> Table:
    roster = _changing_all(table.roster, person.id, person.id, person.name, person.handle)
    return table if roster == table.roster else replace(table, roster=roster)


def forget(table: Table, now: float, person: Person) -> Table:
    """Leave, if need be, and let no trace of the person stay in the roster."""
    if not table.ending and table.roster.find(person.id, *EXPECTED):
        table = leave(table, now, person)
    if not table.setup.shared:
        # It is about to be deleted whole, and is found by its player.
        return table
    if table.roster.find(person.id, Status.KICKED):
        code = admission.kick_code(table.id, person.id)
        table = replace(table, kick_codes=(*table.kick_codes, code))
    return replace(table, roster=_changing_all(table.roster, person.id, None, "", ""))


def without_the_forgotten(table: Table, now: float) -> Table:
    """Vacate the seats of those who were erased again from a restored backup."""
    for player in table.roster.players:
        nameless = player.user is None and not player.computer
        if nameless and player.status in EXPECTED and not table.ending:
            return without_the_forgotten(_vacate(table, now, player, Status.LEFT), now)
    return table


def seat_the_waiting(roster: Roster) -> Roster:
    for player in roster.waiting:
        roster = roster.changing(player, replace(player, status=Status.PRESENT))
    return roster.hosted()


def require_host_or_moderator(table: Table, by: Person) -> None:
    table.require_open()
    if table.roster.hostless and (table.roster.has_played(by.id) or not by.moderator):
        raise Denied(Why.OUTSIDERS_ONLY)
    if not (by.moderator or table.roster.is_host(by)):
        why = Why.HOST_OR_MODERATOR if table.roster.host else Why.MODERATORS_ONLY
        raise Denied(why, roster=table.roster, host=table.roster.host)


def _changing_all(roster: Roster, old: int, user: int | None, name: str, handle: str) -> Roster:
    """Change a person's identity wherever they are in a roster, which can be in two seats."""
    return roster.of(
        replace(player, user=user, name=name, handle=handle) if player.user == old else player
        for player in roster.players
    )


def _restored(table: Table, leaver: Player) -> Roster:
    """Give a leaver their seat as if they had been away. Whoever was due in it gets another."""
    roster = table.roster
    if own_claim := next((p for p in roster.waiting if p.user == leaver.user), None):
        roster = roster.minus(own_claim)
    if heir := next((p for p in roster.waiting if p.seat == leaver.seat), None):
        roster = roster.changing(heir, replace(heir, seat=roster.open_seats[0]))
    missed = leaver.missed_a_turn or leaver.left_at != table.moment
    back = replace(leaver, status=Status.AWAY, left_at=None, missed_a_turn=missed)
    # Those who agreed to stop were told of a result with this player last.
    return roster.changing(leaver, back).playing_on()


def _vacate(table: Table, now: float, player: Player, status: Status) -> Table:
    # Agreements to stop are withdrawn, or someone's going could end the match unannounced.
    roster = table.roster.minus(player).playing_on()
    had_cards = table.match is not None and player.seated
    if had_cards or status is Status.KICKED:
        seat, left_at = (player.seat, table.moment) if had_cards else (None, None)
        gone = replace(player, seat=seat, status=status, left_at=left_at)
        roster = roster.plus(replace(gone, host=False, stopping=False))
    elif player.status is Status.INVITED and player.newcomer:
        roster = lobby.withdrawn(table.roster, player)
    if table.match is None:
        table = lobby.reseated(table, now, roster)
    else:
        table = replace(table, roster=roster.hosted())
    if table.roster.people:
        return table
    if not table.roster.waiting:
        return replace(table, ending=Ending.DESERTED)
    # Computers finish the deal for whoever is waiting, and no host is left to end a pause.
    paused = table.clock.is_paused and not table.clock.no_access
    return replace(table, clock=table.clock.resumed(now, table.timing)) if paused else table
