"""Which screen each reader is to be shown of a table, and when a player's changes."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.screens.language import N_, speaking
from bot.screens.player import panel, seats
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private, Public
from bot.screens.table import board, browser, ending, lobby, results
from bot.tables.roster import Status
from bot.tables.views import (
    PastPosition,
    TableView,
    View,
    Views,
)

# By age, as the process that takes a pick in a DM may never hear that its table has closed.
_KEPT_FOR = 24 * 60 * 60


class Drafts:
    """What players have picked but not yet played. Nothing public depends on it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._latest = TTLCache[int, tuple[int, str, tuple[str, ...]]](math.inf, _KEPT_FOR, now)

    def of(self, table: int, user: int, stamp: str) -> tuple[str, ...]:
        """Return a player's draft, which lasts until their next move changes their stamp."""
        picked_by, picked_at, draft = self._latest.get(table, (0, "", ()))
        return draft if (picked_by, picked_at) == (user, stamp) else ()

    def keep(self, table: int, user: int, stamp: str, draft: tuple[str, ...]) -> None:
        """Replace the table's one draft, as only the player on turn can pick."""
        self._latest[table] = user, stamp, draft


class Mark(NamedTuple):
    """The mark of what a panel shows. All but the last part concern its own player."""

    deal: int
    moves: int
    on_turn: bool
    rest: Hashable
    others: Hashable = None

    def same_for_me(self, other: object) -> bool:
        return isinstance(other, Mark) and self[:-1] == other[:-1]


class Settled(NamedTuple):
    """The mark of a DM that has become its deal's result."""

    deal: int


ON_THE_PAGE = Mark(0, 0, on_turn=False, rest=Follows.THE_END)


def mark_of(table: TableView, user: int, follows: Follows) -> Mark:
    if follows is Follows.THE_END:
        return ON_THE_PAGE
    player = table.roster.find(user)
    if player is None or player.seat is None:
        waiting, returning = table.roster.find(user, Status.WAITING), table.roster.returning(user)
        return Mark(0, 0, on_turn=False, rest=(waiting and follows, bool(returning), table.ending))
    on_turn = table.awaited == user
    rest = (
        player.status,
        not table.deal_number and (player.host, table.roster.starts_by_itself),
        table.running,
        table.clock.paused_at,
        table.ending,
        table.roster.stopping and (table.roster.stopping, table.roster.yet_to_agree),
        on_turn and table.turn_ends_at,
    )
    others: Hashable = None
    if follows is Follows.EVERY_MOVE and not (on_turn or table.ending):
        others = table.moment, table.roster
    return Mark(table.deal_number, table.movers.count(player.seat), on_turn, rest, others)


def public_screen(
    views: Views | View,
    *,
    embeds: bool,
    files: bool,
    can_call: bool = False,
    in_browser: bool = False,
) -> Public:
    """Show a table to everyone, who can also follow it `in_browser` if the host serves that."""
    table = views.table
    with speaking(table.setup.language):
        if table.ending:
            return ending.final(table, partial(views.deal_end, len(table.scores)))
        if table.deal_number:
            screen = board.board(table, views.hands)
            return browser.with_open_button(screen, table) if in_browser else screen
        permitted = {N_("Embed Links"): embeds, N_("Attach Files"): files}
        missing = [name for name in permitted if not permitted[name]]
        return lobby.lobby(table, missing, can_call=can_call)


def private_screen(drafts: Drafts, view: View, framing: Framing) -> Private:
    table, user = view.table, view.user
    if framing.follows is Follows.THE_END:
        screen = browser.in_place_of_a_panel(table)
    elif view.seat:
        framing = replace(framing, draft=drafts.of(table.id, user, view.seat.stamp))
        screen = panel.panel(view.seat, view.hands, view.last_deal, framing)
        screen = browser.with_open_button(screen, table) if framing.browser else screen
    else:
        screen = seats.seatless(table, user, view.last_deal)
        if table.roster.find(user, Status.WAITING) and not table.ending:
            screen = panel.before_the_deal(screen, table, framing.follows)
    return panel.named(screen, table) if framing.in_dm else screen


def deal_over(deal: PastPosition) -> Private:
    """Return what the DM of a finished deal becomes."""
    return panel.named(results.private_result(deal), deal.table)
