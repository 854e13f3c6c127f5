"""The private messages: a player's open panel, and their DM. Only Private screens come here."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from bot.screens import board, panel, results
from bot.screens.game import Look
from bot.screens.language import speaking
from bot.screens.screen import Private
from bot.storage.people import Profile
from bot.storage.posts import Post, PostKey
from bot.tables.options import Preferences
from bot.tables.roster import Status
from bot.tables.table import Table
from bot.tables.views import open_hands, past_position, player_view, table_view
from cogs.delivery.answer import Answer
from cogs.delivery.faults import Fault, fault_of
from cogs.delivery.messages import for_sending
from cogs.delivery.surface import UNKNOWN, Posted, Surface, Urgency

if TYPE_CHECKING:
    from cogs.delivery.display import Display, Means


class Mark(NamedTuple):
    """A panel changes with its player's hand and turn, and not with every move."""

    deal: int
    stamp: str
    on_turn: bool
    rest: Hashable


def mark_of(table: Table, user: int) -> Mark:
    player = table.roster.find(user)
    if player is None or player.seat is None:
        waiting = table.roster.find(user, Status.WAITING)
        return Mark(0, "", on_turn=False, rest=waiting and (waiting, table.ending))
    on_turn = table.awaited == user
    rest = (
        player.status,
        player.host and not table.match,
        table.running,
        table.clock.paused_at,
        table.ending,
        on_turn and table.deadline,
    )
    return Mark(table.deal_number, table.stamp(player.seat), on_turn, rest)


def look_of(preferences: Preferences) -> Look:
    return Look(four_colour=preferences.four_colour, by_rank=preferences.sort == "rank")


def private_screen(
    means: "Means",
    table: Table,
    user: int,
    preferences: Preferences,
    *,
    in_dm: bool,
    note: str = "",
) -> Private:
    if not table.roster.find(user):
        return panel.seatless(table_view(table), user)
    view = player_view(table, user)
    draft = means.drafts.of(table.id, user, view.stamp)
    return panel.panel(
        view, open_hands(table), panel.Framing(look_of(preferences), in_dm, draft, note)
    )


def deal_over(table: Table, number: int) -> Private:
    """What the DM of a finished deal becomes, so that it offers no more moves."""
    result = results.deal_result(past_position(table, number))
    return Private(result.text, result.title, tone=result.tone, rows=result.rows)


async def _compose(means: "Means", screen: Private, preferences: Preferences) -> dict[str, Any]:
    return await means.composer.compose(screen, pictures=not preferences.text_only)


class OpenPanel(Surface):
    """The panel that a player last opened or tapped. Editing it costs the bot no request."""

    metered = False

    def __init__(self, display: "Display", user: int) -> None:
        super().__init__(display)
        self.user = user
        self.answer: Answer | None = None

    def wanted(self, table: Table) -> Hashable:
        return mark_of(table, self.user) if self.answer and self.answer.alive else self.shown

    def haste(self, table: Table) -> Urgency:
        return Urgency.ON_TURN

    async def deliver(self, table: Table) -> None:
        answer, means = self.answer, self.display.means
        if answer is None:
            return
        preferences = await means.people.preferences(self.user)
        with speaking(answer.language):
            screen = private_screen(means, table, self.user, preferences, in_dm=answer.in_dm)
        edited = await answer.edit(await _compose(means, screen, preferences))
        if answer is not self.answer:
            # A tap was answered meanwhile, and there is no telling which arrived last.
            self.shown = UNKNOWN
        elif edited:
            self.shown = mark_of(table, self.user)
        else:
            self.answer = None


class DirectMessage(Posted):
    """A new one at each deal, which `post.deal` names."""

    def __init__(self, display: "Display", user: int) -> None:
        super().__init__(display, PostKey("hand", user))
        self.user = user
        self.answer: Answer | None = None
        """From the last tap on this message, which lets it be edited free of the limit."""
        self.declined_in = 0
        """The deal in which the player was found not to want DMs."""
        self._closed_key = PostKey("dms closed", user)
        self._closed = self._closed_key in display.stored

    @property
    def metered(self) -> bool:  # type: ignore[override]
        same_deal = self.post.deal == self.display.table.deal_number
        return not (same_deal and self.answer and self.answer.alive)

    def wanted(self, table: Table) -> Hashable:
        playing = table.turn is not None and table.roster.find(self.user)
        if (
            self._closed
            or self.declined_in == table.deal_number
            or not (playing or self.post.message)
        ):
            return self.shown
        return mark_of(table, self.user)

    def haste(self, table: Table) -> Urgency:
        if table.awaited == self.user:
            return Urgency.ON_TURN
        if self.post.deal != table.deal_number:
            return Urgency.TABLE
        return Urgency.PRECAUTION if self.shown is UNKNOWN else Urgency.OFF_TURN

    async def deliver(self, table: Table) -> None:
        profile = await self.display.means.people.profile(self.user)
        if not profile.preferences.dm:
            self.declined_in = table.deal_number
            return
        try:
            with speaking(profile.language):
                await self._show(table, profile)
        except discord.HTTPException as error:
            if fault_of(error) in (Fault.PASSING, Fault.OUR_BUG):
                raise
            await self._say_closed(table)

    async def _show(self, table: Table, profile: Profile) -> None:
        means, mark = self.display.means, mark_of(table, self.user)
        playing = table.turn is not None and mark.deal > 0
        new_deal = playing and self.post.deal != mark.deal
        if new_deal and isinstance(self.shown, Mark) and self.shown.on_turn and self.post.message:
            await self._edit(deal_over(table, self.post.deal), profile)
            self.shown = UNKNOWN
            return
        screen = private_screen(means, table, self.user, profile.preferences, in_dm=True)
        answer = self.answer
        if (new_deal or not await self._edit(screen, profile)) and playing:
            channel = (
                self.post.channel or (await means.client.create_dm(discord.Object(self.user))).id
            )
            self.post, self.answer = self.post._replace(channel=channel), None
            message = await self.send(
                channel, await _compose(means, screen, profile.preferences), mark.deal
            )
            await self.save(Post(channel, message, mark.deal))
        self.shown = mark if self.answer in (None, answer) else UNKNOWN

    async def _edit(self, screen: Private, profile: Profile) -> bool:
        means = self.display.means
        if (answer := self.answer) and answer.alive:
            if await answer.edit(await _compose(means, screen, profile.preferences)):
                return True
            self.answer = None
        return await self.edit(await _compose(means, screen, profile.preferences)) is None

    async def _say_closed(self, table: Table) -> None:
        """Once a match: privately if they have a panel open, and otherwise in the channel."""
        means, answer = self.display.means, self.display.panel(self.user).answer
        self._closed = True
        await means.posts.save(table.id, self._closed_key, Post())
        if not table.roster.find(self.user) or table.ending:
            return
        try:
            if answer and answer.alive:
                with speaking(answer.language):
                    await answer.interaction.followup.send(board.dms_closed(), ephemeral=True)
                return
            with speaking(table.setup.table_rules.language):
                notice = board.dms_closed_publicly(table_view(table), self.user)
            parts = for_sending(await means.composer.compose(notice))
            await means.client.get_partial_messageable(table.setup.channel).send(**parts)
        except discord.HTTPException as error:
            # The table itself still offers My hand.
            if fault_of(error) is Fault.OUR_BUG:
                raise
