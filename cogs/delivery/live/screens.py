"""Which screen each reader is to be shown of a table, and when a player's changes."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.screens.language import N_, speaking
from bot.screens.player import panel, seats
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private, Public
from bot.screens.table import board, ending, lobby, results
from bot.storage.messages.posts import Post
from bot.tables.roster import Status
from bot.tables.table import Table
from bot.tables.views import open_hands, past_position, player_view, table_view
from cogs.delivery.live.drafts import Drafts


class Mark(NamedTuple):
    """What a panel shows. All but the last part concern its own player."""

    deal: int
    stamp: str
    on_turn: bool
    rest: Hashable
    others: Hashable = None

    def same_for_me(self, other: Hashable) -> bool:
        return isinstance(other, Mark) and self[:-1] == other[:-1]


class Settled(NamedTuple):
    """The mark of a DM that has become its deal's result."""

    deal: int


def mark_of(table: Table, user: int, follows: Follows) -> Mark:
    player = table.roster.find(user)
    if player is None or player.seat is None:
        waiting, returning = table.roster.find(user, Status.WAITING), table.roster.returning(user)
        return Mark(0, "", on_turn=False, rest=(waiting and follows, bool(returning), table.ending))
    on_turn = table.awaited == user
    rest = (
        player.status,
        not table.match and (player.host, table.roster.starts_by_itself),
        table.running,
        table.clock.paused_at,
        table.ending,
        table.roster.stopping and (table.roster.stopping, table.roster.yet_to_agree),
        on_turn and table.turn_ends_at,
    )
    others: Hashable = None
    if follows is Follows.EVERY_MOVE and not (on_turn or table.ending):
        others = table.moment, table.roster
    return Mark(table.deal_number, table.stamp(player.seat), on_turn, rest, others)


def public_screen(table: Table, post: Post) -> Public:
    with speaking(table.setup.language):
        if table.ending:
            return ending.final(table_view(table))
        if table.match:
            return board.board(table_view(table), open_hands(table))
        permitted = {N_("Embed Links"): post.embeds, N_("Attach Files"): post.files}
        return lobby.lobby(table_view(table), [name for name in permitted if not permitted[name]])


def private_screen(drafts: Drafts, table: Table, user: int, framing: Framing) -> Private:
    last_deal = partial(past_position, table, table.deals_finished)
    if table.roster.find(user):
        view = player_view(table, user)
        framing = replace(framing, draft=drafts.of(table.id, user, view.stamp))
        screen = panel.panel(view, open_hands(table), last_deal, framing)
    else:
        screen = seats.seatless(table_view(table), user, last_deal)
        if table.roster.find(user, Status.WAITING) and not table.ending:
            screen = panel.before_the_deal(screen, table_view(table), framing.follows)
    return panel.named(screen, table_view(table)) if framing.in_dm else screen


def deal_over(table: Table, number: int) -> Private:
    """What the DM of a finished deal becomes."""
    deal = past_position(table, number)
    result = results.deal_result(deal)
    screen = Private(result.text, result.title, tone=result.tone, rows=result.rows)
    return panel.named(screen, deal.table)
