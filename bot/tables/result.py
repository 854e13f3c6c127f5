"""Who finished where. Every message, record, board and rating takes its places from here.

Two principles settle every odd ending. Nobody escapes a loss by leaving, pausing, kicking or being
kicked. Nobody gains anything from a person who has not finished a deal.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.games.match import Match
from bot.tables.ending import Ending
from bot.tables.roster import Placing, Player, Status
from bot.tables.table import Table

_PLACED_EARLY = (Ending.FORFEITED, Ending.DESERTED, Ending.LAPSED)
_BY_TOTAL, _FORFEITED, _WALKED_OUT = range(3)


@dataclass(frozen=True, slots=True)
class Finisher:
    """One player's line in a result."""

    player: Player
    place: int
    """From 1. Those who tie share a place."""
    won: bool
    played: bool
    """Whether they finished a deal."""
    forfeited: bool
    """They stalled it until it lapsed, or cut it short without everyone's agreement."""
    walked_out: bool
    """They left, or never came. At a tournament's table, so did someone who was kicked."""
    withheld: bool
    """They keep their place but take no win or gain, as they paused it or did not play."""

    @property
    def conceded(self) -> bool:
        # Before format 8, someone who ended a match that all others had left could win it.
        return self.walked_out or (self.forfeited and not self.won)


Result = tuple[Finisher, ...]
"""Best first. Empty while a match goes on, and if it ended in a way that places nobody."""


class _Entry(NamedTuple):
    player: Player
    order: tuple[int, int]
    """Lower is better."""


def result_of(table: Table) -> Result:
    finishers = (
        Finisher(
            player,
            player.placing.place,
            player.placing.won,
            player.finished_a_deal,
            forfeited=_has_forfeited(table, player),
            walked_out=_has_left(table, player) or _never_came(table, player),
            withheld=_is_withheld(table, player),
        )
        for player in table.roster.players
        if player.placing
    )
    return tuple(sorted(finishers, key=lambda each: (each.place, each.player.seat)))


def placed(table: Table) -> Table:
    """Note everyone's placing, if the table has ended in a way that places them."""
    match = table.match
    if match is None or not _is_decided(table):
        return table
    entries = _entries(table, match)
    # With no deal finished and everyone level, there is nothing to tell them apart by.
    level = len({entry.order for entry in entries}) == 1
    if level and not (match.scores or table.setup.policy.always_placed):
        return table
    roster = table.roster
    for entry in entries:
        place = _place(entry, entries)
        won = place == 1 and _can_win(table, entry, entries)
        placing = Placing(place, won)
        roster = roster.changing(entry.player, replace(entry.player, placing=placing))
    return replace(table, roster=roster)


def _is_decided(table: Table) -> bool:
    if table.setup.policy.always_placed:
        return table.ending not in (None, Ending.CALLED_OFF)
    if table.ending in (Ending.WON, Ending.STOPPED):
        return True
    # Nobody is kept waiting when a match against computers is dropped.
    people = sum(not player.computer for player in table.roster.sitters)
    return table.ending in _PLACED_EARLY and people > 1


def _entries(table: Table, match: Match) -> list[_Entry]:
    """List everyone who has had a seat, once, so nobody who walked out wins from another."""
    sitters = table.roster.sitters
    left = [player for player in sitters if _has_left(table, player)]
    first_leaving = {player.user: player for player in reversed(left) if player.user}
    return [
        _Entry(player, _order(table, match, player))
        for player in sitters
        if first_leaving.get(player.user or 0, player) is player
    ]


def _order(table: Table, match: Match, player: Player) -> tuple[int, int]:
    if _has_left(table, player):
        return _WALKED_OUT, -_left_before(table, player)
    if _never_came(table, player):
        return _WALKED_OUT, 0
    if _has_forfeited(table, player):
        return _FORFEITED, 0
    total = match.totals[player.seat or 0]
    return _BY_TOTAL, total if match.game.lowest_wins else -total


def _left_before(table: Table, player: Player) -> int:
    """Count who had gone before them. Where places earn points, leaving later earns nothing."""
    if table.setup.policy.always_placed:
        return 0
    return [each for each in table.roster.sitters if _has_left(table, each)].index(player)


def _place(entry: _Entry, entries: list[_Entry]) -> int:
    """Return an entry's place. A kicked player and their substitute share one."""
    ahead = [other for other in entries if other.order < entry.order]
    seats = {other.player.seat for other in ahead if other.order[0] == _BY_TOTAL}
    return 1 + len(seats) + sum(other.order[0] != _BY_TOTAL for other in ahead)


def _can_win(table: Table, entry: _Entry, entries: list[_Entry]) -> bool:
    player = entry.player
    others = (other.player for other in entries if other.player.seat != player.seat)
    opposed = any(other.finished_a_deal for other in others)
    return entry.order[0] == _BY_TOTAL and opposed and not _is_withheld(table, player)


def _has_forfeited(table: Table, player: Player) -> bool:
    """Whether they stalled or cut it short. Whoever kicks someone must see the match out."""
    let_it_lapse = table.ending is Ending.LAPSED and (player.pausing or not player.attending)
    cut_short = table.rated and (table.ending is Ending.STOPPED or let_it_lapse)
    return (player.seated and player.seat == table.forfeit) or (player.kicked_someone and cut_short)


def _never_came(table: Table, player: Player) -> bool:
    """Whether they missed every turn. An ordinary match judges that only after a deal."""
    judged = bool(table.deals_finished) or table.setup.policy.always_placed
    return judged and player.seated and player.no_show


def _has_left(table: Table, player: Player) -> bool:
    keeps_the_place = player.status is Status.KICKED and not table.setup.policy.always_placed
    return not (player.seated or keeps_the_place)


def _is_withheld(table: Table, player: Player) -> bool:
    if player.pausing and table.ending is Ending.LAPSED:
        return True
    # Someone who is kicked in their first deal was given no chance to finish it.
    return player.no_show if player.status is Status.KICKED else not player.finished_a_deal
