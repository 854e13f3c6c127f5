"""Which screen each reader is to be shown of a table, and when a player's changes."""

from collections.abc import Hashable
from typing import NamedTuple

from bot.screens import board, ending, lobby, panel, results, seats
from bot.screens.game import Look
from bot.screens.language import N_, speaking
from bot.screens.screen import Private, Public
from bot.storage.posts import Post
from bot.tables.options import Preferences
from bot.tables.roster import Status
from bot.tables.table import Table
from bot.tables.views import open_hands, past_position, player_view, table_view
from cogs.delivery.live.drafts import Drafts


class Mark(NamedTuple):
    """A panel changes with its player's hand and turn, and not with every move."""

    deal: int
    stamp: str
    on_turn: bool
    rest: Hashable


class Settled(NamedTuple):
    """The mark of a DM that has become its deal's result."""

    deal: int


def mark_of(table: Table, user: int) -> Mark:
    player = table.roster.find(user)
    if player is None or player.seat is None:
        waiting, returning = table.roster.find(user, Status.WAITING), table.roster.returning(user)
        return Mark(0, "", on_turn=False, rest=(bool(waiting), bool(returning), table.ending))
    on_turn = table.awaited == user
    rest = (
        player.status,
        not table.match and (player.host, bool(table.roster.invited)),
        table.running,
        table.clock.paused_at,
        table.ending,
        on_turn and table.deadline,
    )
    return Mark(table.deal_number, table.stamp(player.seat), on_turn, rest)


def public_screen(table: Table, post: Post) -> Public:
    with speaking(table.setup.language):
        if table.ending:
            return ending.final(table_view(table))
        if table.match:
            return board.board(table_view(table), open_hands(table))
        permitted = {N_("Embed Links"): post.embeds, N_("Attach Files"): post.files}
        return lobby.lobby(table_view(table), [name for name in permitted if not permitted[name]])


def private_screen(
    drafts: Drafts,
    table: Table,
    user: int,
    preferences: Preferences,
    *,
    in_dm: bool,
    note: str = "",
) -> Private:
    if not table.roster.find(user):
        return seats.seatless(table_view(table), user, in_dm=in_dm)
    view = player_view(table, user)
    draft = drafts.of(table.id, user, view.stamp)
    return panel.panel(
        view, open_hands(table), panel.Framing(Look.of(preferences), in_dm, draft, note)
    )


def deal_over(table: Table, number: int) -> Private:
    """What the DM of a finished deal becomes."""
    result = results.deal_result(past_position(table, number))
    return Private(result.text, result.title, tone=result.tone, rows=result.rows)
