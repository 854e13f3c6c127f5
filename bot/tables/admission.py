"""Who has a seat, and whether someone without one can have one."""

from zlib import crc32

from bot.tables.refusals import Denied, Why
from bot.tables.roster import EXPECTED, Status
from bot.tables.table import Table

_HOPELESS = -(10**6)
"""A score that reaches no game's target or limit."""


def kick_code(kicked_from: int, user: int) -> int:
    """Return a code that knows someone again at one table, and is too short to name them."""
    return crc32(f"{kicked_from} {user}".encode()) % 10_000


def obstacle(table: Table, user: int) -> Denied | None:
    """Return what stands between a person and a seat. All advice to join follows from this."""
    roster = table.roster
    if table.ending:
        return Denied(Why.OVER, setup=table.setup.without_decks())
    if roster.find(user, *EXPECTED) or roster.returning(user):
        return None
    if drawn := only_by_the_draw(table):
        return drawn
    if is_kicked(table, user):
        return Denied(Why.KICKED)
    if not (table.setup.shared or roster.has_played(user)):
        return Denied(Why.NO_TABLE)
    return no_seat_to_come(table) if table.match else only_the_invited(table) or no_room(table)


def no_seat_to_come(table: Table) -> Denied | None:
    """Return why no watcher can have a seat at the next deal, if none can."""
    if not table.roster.open_seats:
        return Denied(Why.NO_FREE_SEAT)
    closed = only_by_the_draw(table) or only_the_invited(table)
    return closed or (Denied(Why.LAST_DEAL) if _in_last_deal(table) else None)


def only_the_invited(table: Table) -> Denied | None:
    return Denied(Why.INVITED_ONLY) if table.setup.invited_only else None


def is_kicked(table: Table, user: int) -> bool:
    kicked = table.roster.find(user, Status.KICKED)
    return kicked is not None or kick_code(table.id, user) in table.kick_codes


def only_by_the_draw(table: Table) -> Denied | None:
    channel = table.setup.policy.drawn_in
    return Denied(Why.TOURNAMENT_TABLE, channel=channel) if channel else None


def no_room(table: Table) -> Denied | None:
    """Return a refusal if the lobby is full. A seat is kept for each person who is invited."""
    most = table.setup.game.seats[-1]
    full = table.roster.seats + len(table.roster.invited) >= most
    return Denied(Why.FULL, most=most) if full else None


def outsider(table: Table, why: Why, user: int) -> Denied:
    """Make a refusal for someone without a seat, which says whether they can have one."""
    if table.roster.find(user, Status.WAITING) and not table.ending:
        return Denied(Why.SEATED_NEXT_DEAL)
    return Denied(why, game=table.setup.game, obstacle=obstacle(table, user))


def seat_of(table: Table, user: int) -> int:
    player = table.roster.find(user)
    if player is None or player.seat is None:
        raise outsider(table, Why.NOT_SEATED, user)
    return player.seat


def _in_last_deal(table: Table) -> bool:
    """Whether this deal would end the match even if it left no tie and reached no target."""
    if table.match is None:
        return False
    scores = tuple(_HOPELESS * seat for seat in range(1, table.match.seats + 1))
    return bool(table.setup.game.winners(table.setup.rules, (*table.match.scores, scores)))
