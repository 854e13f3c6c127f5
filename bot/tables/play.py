"""Steps once a match has begun: deals, moves, timeouts, pauses, and every way of ending it."""

import math
from dataclasses import replace
from random import Random
from typing import Any

from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.match import Match
from bot.tables import admission, seats
from bot.tables.ending import Ending
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Status
from bot.tables.table import Table
from bot.tables.views import view_on_turn

TIMEOUTS_BEFORE_AWAY = 2


def deal_if_due(table: Table, now: float, rng: Random, deal_delay: float) -> Table:
    """Deal, if no deal is in play. After the first, the turn begins `deal_delay` seconds later."""
    match = table.match
    if match is None or match.deal is not None or table.ending:
        return table
    rng, given = table.seeded_rng() or rng, table.setup.decks.given[table.deal_number :]
    dealer = rng.randrange(match.seats) if match.next_dealer is None else match.next_dealer
    return replace(
        table,
        match=match.dealt(dealer, given[0] if given else shuffled(rng, match.cards)),
        roster=seats.seat_the_waiting(table.roster).playing_on(),
        clock=table.clock.active(now).next_turn(now + deal_delay if match.log else now),
    )


def require_turn(table: Table, person: Person, stamp: str | None = None) -> int:
    """Return the person's seat, if they may move. A tap carries the stamp of its panel."""
    table.require_open()
    table.require_match()
    seat = admission.seat_of(table, person.id)
    if stamp not in (None, table.stamp(seat)):
        raise Denied(Why.STALE)
    if table.clock.is_paused:
        raise Denied(Why.PAUSED, clock=table.clock, roster=table.roster)
    if table.turn is not None and table.turn != seat:
        raise Denied(Why.NOT_YOUR_TURN, roster=table.roster, turn=table.turn)
    return seat


def person_moves(table: Table, now: float, by: Person, move: Any) -> Table:
    player = table.roster.at(require_turn(table, by))
    if now >= (table.setup.timing.closes_at or math.inf):
        # The lapse may not have been served yet, as just after a start.
        lapse(table, now).require_open()
    moving = replace(player, status=Status.PRESENT, timeouts=0, chose_a_move=True)
    roster = table.roster.changing(player, moving)
    if player.no_show:
        # Those who agreed to stop were told of a result with this player last.
        roster = roster.playing_on()
    return _after(replace(table, roster=roster, clock=table.clock.active(now)), now, move)


def make_move(table: Table, now: float, move: Any) -> Table:
    """Make a move that no person chose: a computer's, a stand-in's or an automatic one."""
    if table.awaited or table.clock.reminders:
        # Were the lapse to run on, it could fall on someone whose only move was made for them,
        # or on the player to whom a staller has handed the turn at the last minute.
        table = replace(table, clock=table.clock.active(now))
    return _unchosen(table, now, move)


def _unchosen(table: Table, now: float, move: Any) -> Table:
    after = _after(table, now, move)
    if table.turn is None or table.roster.at(table.turn).computer:
        return after
    return replace(after, made_for=table.made_for | {after.moment})


def _after(table: Table, now: float, move: Any) -> Table:
    before = table.require_match()
    match = before.after(move)
    # A turn of several moves runs on one clock.
    clock = table.clock if _in_same_turn(before, match) else table.clock.next_turn(now)
    won = match.deal is None and (match.winners or len(match.log) == table.setup.decks.length)
    roster = table.roster if match.deal else table.roster.after_a_deal()
    return replace(
        table, match=match, roster=roster, clock=clock, ending=Ending.WON if won else None
    )


def _in_same_turn(before: Match, after: Match) -> bool:
    if after.deal is None or after.turn is None or after.turn != before.turn:
        return False
    return not after.game.goes_again(after.deal.view(after.turn))


def time_out(table: Table, now: float, rng: Random) -> Table:
    """Begin to play the turn for its player. `overdue_move` plays the rest."""
    seat = table.turn
    if seat is None:
        return table
    player = table.roster.at(seat)
    timeouts = player.timeouts + 1
    status = Status.AWAY if timeouts >= TIMEOUTS_BEFORE_AWAY else Status.PRESENT
    late = replace(player, timeouts=timeouts, status=status, missed_a_turn=True)
    table = replace(table, roster=table.roster.changing(player, late), overdue=True)
    return table if is_slow(table) else overdue_move(table, now, rng)


def is_slow(table: Table) -> bool:
    """Whether steady's next move is too slow to be chosen on the event loop."""
    return table.setup.game.slow_to_choose(view_on_turn(table))


def overdue_move(table: Table, now: float, rng: Random) -> Table:
    """Make steady's next move in a turn that timed out, or in another turn that it earned."""
    steady = table.setup.game.computers[Level.STEADY]
    after = _unchosen(table, now, steady(view_on_turn(table), table.seeded_rng() or rng))
    return replace(after, overdue=after.turn == table.turn)


def remind(table: Table, now: float) -> Table:
    return replace(table, clock=table.clock.after_reminder())


def pause(table: Table, now: float, by: Person) -> Table:
    seats.require_host_or_moderator(table, by)
    table.require_match()
    if table.clock.is_paused:
        raise Denied(Why.PAUSED, clock=table.clock, roster=table.roster)
    if not table.may_pause_again(by.id):
        raise Denied(Why.OVERRULED)
    table = seats.come_back(table, now, by)
    return replace(_paused_by(table, by.id), clock=table.clock.paused(now))


def _paused_by(table: Table, user: int | None) -> Table:
    roster = table.roster.changing_each(
        lambda player: replace(player, pausing=user is not None and player.user == user)
    )
    return replace(table, roster=roster)


def lose_access(table: Table, now: float) -> Table:
    if table.turn is None or table.clock.no_access or not table.setup.policy.waits:
        return table
    return replace(table, clock=table.clock.paused(now, no_access=True))


def resume(table: Table, now: float, by: Person) -> Table:
    table.require_open()
    clock = table.clock
    if not clock.is_paused:
        raise Denied(Why.NOT_PAUSED)
    if not (by.moderator or table.roster.is_host(by)):
        if not table.roster.find(by.id, Status.WAITING):
            admission.seat_of(table, by.id)
        if now < clock.anyone_resumes_at:
            why = Why.RESUME_AFTER_ORGANISER if table.roster.hostless else Why.RESUME_LATER
            raise Denied(why, at=clock.anyone_resumes_at)
    in_charge = by.moderator if table.roster.hostless else table.roster.is_host(by)
    if table.roster.find(by.id) and not (in_charge or clock.no_access):
        table = replace(table, overruled_in=table.deal_number)
    table = replace(_paused_by(table, None), clock=clock.resumed(now, table.timing))
    return seats.come_back(table, now, by)


def end(table: Table, now: float, by: Person) -> Table:
    seats.require_host_or_moderator(table, by)
    # A moderator who has played in it ends it as a player, or they could escape a loss.
    if not table.roster.has_played(by.id):
        return replace(table, ending=Ending.CANCELLED)
    if table.match and table.setup.shared and not _lacks_agreement(table, by.id):
        return replace(table, ending=Ending.STOPPED)
    return _forfeited_by(table, by.id)


def _lacks_agreement(table: Table, user: int) -> bool:
    """Whether ending it would cut short a rated match that someone else means to play on."""
    return table.rated and any(player.user != user for player in table.roster.yet_to_agree)


def _forfeited_by(table: Table, user: int) -> Table:
    roster, player = table.roster, table.roster.find(user)
    if kicked := roster.find(user, Status.KICKED):
        # Their seat may be another's by now, so they go last as someone who left it.
        roster = roster.changing(kicked, replace(kicked, status=Status.LEFT))
    seat = player.seat if player else None
    return replace(table, roster=roster, ending=Ending.FORFEITED, forfeit=seat)


def lapse(table: Table, now: float) -> Table:
    """Close it. Whoever kept it waiting on their turn forfeits, even if they then paused it."""
    pausing = table.turn is not None and table.roster.at(table.turn).pausing
    waited_until = table.clock.paused_at or now
    stalled = (table.awaited or pausing) and table.clock.is_stalled(waited_until, table.timing)
    return replace(table, ending=Ending.LAPSED, forfeit=table.turn if stalled else None)


def call_off(table: Table, now: float, by: int | None = None) -> Table:
    """Close it with its tournament. If one of its players ended that, they forfeit this."""
    if table.ending:
        return table
    if by and table.rated and table.roster.has_played(by):
        return _forfeited_by(table, by)
    return replace(table, ending=Ending.CALLED_OFF)


def lose_channel(table: Table, now: float) -> Table:
    return table if table.ending else replace(table, ending=Ending.GONE)


def agree(table: Table, now: float, by: Person) -> Table:
    """Agree to stop here. That lasts for this deal only, as the next changes the totals."""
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
