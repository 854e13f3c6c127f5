"""Who finished where. Every message, record, board and rating takes its places from here."""

from dataclasses import dataclass, replace
from itertools import islice

from bot.games.match import Match
from bot.tables.roster import Player, Status
from bot.tables.table import Ending, Table
from bot.tables.tally import Tally

_PLACED_EARLY = (Ending.FORFEITED, Ending.DESERTED, Ending.LAPSED)
_BY_TOTAL, _FORFEITED, _WALKED_OUT = range(3)


@dataclass(frozen=True, slots=True)
class Finisher:
    player: Player
    """If they were kicked, the place is that of the computer that finished for them."""
    place: int
    """From 1. Those who tie share a place."""
    forfeited: bool
    walked_out: bool
    """They left. At a tournament's table, so did someone who was kicked or never came."""

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.walked_out


Result = tuple[Finisher, ...]
"""Best first. Empty while a match goes on, and if it ended in a way that places nobody."""


def result_of(table: Table) -> Result:
    finishers = (
        Finisher(
            player,
            player.place,
            forfeited=_has_forfeited(table, player),
            walked_out=_has_left(table, player) or _never_came(table, player),
        )
        for player in table.roster.players
        if player.place
    )
    return tuple(sorted(finishers, key=lambda each: (each.place, each.player.seat)))


def tally_after(table: Table) -> Tally:
    """Of its run of rematches, with its own result, for those who could play the next."""
    result, earlier = result_of(table), table.earlier
    winners = {finisher.player.user for finisher in result if finisher.won}
    wins = {user: earlier.wins.get(user, 0) + (user in winners) for user in table.roster.company()}
    return Tally(earlier.matches + bool(result), {user: won for user, won in wins.items() if won})


def placed(table: Table) -> Table:
    """With everyone's place noted, if it has ended in a way that places them."""
    match = table.match
    if match is None or not (table.ending is Ending.WON or _is_decided_early(table)):
        return table
    walkers = _walkers(table)
    # Where places earn points, leaving later must earn none.
    orders = [
        (player, (_WALKED_OUT, 0 if table.setup.conduct.always_placed else -turn))
        for turn, player in enumerate(walkers)
    ]
    gone = {player.user for player in walkers} - {None}
    for seat in range(match.seats):
        sitters = [p for p in table.roster.sitters if p.seat == seat]
        # Someone who walked out cannot win from another seat either.
        stayed = [p for p in sitters if p.seated and p.user not in gone]
        if finished := stayed or [p for p in sitters if _is_stood_in_for(table, p)]:
            orders.append((finished[-1], _order(table, match, finished[-1], seat)))
    # A match that stops early with everyone level has decided nothing.
    level = len({order for _, order in orders}) == 1
    if level and table.ending is not Ending.WON and not table.setup.conduct.always_placed:
        return table
    roster = table.roster
    for player, order in orders:
        place = 1 + sum(other < order for _, other in orders)
        roster = roster.changing(player, replace(player, place=place))
    return replace(table, roster=roster)


def _has_forfeited(table: Table, player: Player) -> bool:
    return player.seated and player.seat == table.forfeit


def _has_left(table: Table, player: Player) -> bool:
    return not (player.seated or _is_stood_in_for(table, player))


def _is_stood_in_for(table: Table, player: Player) -> bool:
    return player.status is Status.KICKED and not table.setup.conduct.always_placed


def _never_came(table: Table, player: Player) -> bool:
    """Someone who missed no turn had no need, or no chance, to move."""
    match = table.match
    if not (table.setup.conduct.always_placed and match and player.timeouts):
        return False
    return all(
        (deal + 1, number) in table.made_for
        for deal, log in enumerate(match.log)
        for number, position in enumerate(islice(match.positions(deal), len(log.moves)), 1)
        if position.turn == player.seat
    )


def _is_decided_early(table: Table) -> bool:
    """Only between people: nobody is kept waiting when a match against computers is dropped."""
    if table.setup.conduct.always_placed:
        return table.ending not in (None, Ending.CALLED_OFF)
    lapsed_while_paused = table.ending is Ending.LAPSED and table.clock.is_paused
    people = sum(not player.computer for player in table.roster.sitters)
    return table.ending in _PLACED_EARLY and people > 1 and not lapsed_while_paused


def _walkers(table: Table) -> list[Player]:
    """Each of them once, in the order in which they first went."""
    walkers: list[Player] = []
    for player in table.roster.sitters:
        again = player.user is not None and any(each.user == player.user for each in walkers)
        if _has_left(table, player) and not again:
            walkers.append(player)
    return walkers


def _order(table: Table, match: Match, player: Player, seat: int) -> tuple[int, int]:
    """Lower is better."""
    if _has_forfeited(table, player):
        return _FORFEITED, 0
    if _never_came(table, player):
        return _WALKED_OUT, 0
    return _BY_TOTAL, match.totals[seat] if match.game.lowest_wins else -match.totals[seat]
