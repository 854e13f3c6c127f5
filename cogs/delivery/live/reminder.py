"""The reminder: a new message, because an edit notifies nobody."""

from collections.abc import Hashable
from typing import NamedTuple

from bot.screens.language import speaking
from bot.screens.screen import Public
from bot.screens.table import reminders
from bot.storage.messages.posts import Post, PostKey
from bot.tables.views import TableView, Views
from cogs.delivery.live.board import InChannel
from cogs.delivery.live.message import Feed
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority


class _Mark(NamedTuple):
    turn: Hashable
    deadline: float | None
    """Only the last warning gives it."""


class Reminder(InChannel):
    """It goes wherever the player plays from. `post.deal` says which of the turn's it is."""

    def __init__(self, feed: Feed, services: DeliveryServices) -> None:
        super().__init__(feed, services, PostKey("reminder"))
        if self.post.message is None:
            self.shown = None

    def wanted(self, table: TableView) -> _Mark | None:
        reminders = table.clock.reminders
        if table.turn is None or not (reminders and table.awaited):
            return None
        # Names the turn without its clock, which moves when downtime is given back.
        others = len(table.movers) - table.movers.count(table.turn)
        turn = table.turn, table.deal_number, others, reminders
        return _Mark(turn, table.turn_ends_at if reminders > 1 else None)

    def priority_for(self, table: TableView) -> Priority:
        return Priority.ON_TURN if self.wanted(table) else Priority.TABLE

    async def deliver(self, views: Views) -> None:
        table = views.table
        wanted, shown = self.wanted(table), self.shown
        sent = self.post.message and self.post.deal >= table.clock.reminders
        async with self.minding_access(table):
            if not (wanted and table.awaited):
                await self._withdraw()
            elif not sent or (isinstance(shown, _Mark) and shown.turn != wanted.turn):
                await self._withdraw()
                await self._ping(table, table.awaited)
            elif wanted.deadline:
                in_dm = self.post.channel != table.setup.channel
                await self.edit(await self._render(table, table.awaited, in_dm=in_dm))
        self.shown = wanted

    async def _withdraw(self) -> None:
        if self.post.message:
            await self.delete(self.post)
            await self.save(Post())

    async def _ping(self, table: TableView, user: int) -> None:
        profile = await self.services.people.profile(user)
        dm = (
            profile.dm_channel if user in self.feed.views.in_dm and profile.preferences.dm else None
        )
        if profile.preferences.pings and not (dm and await self._pinged_by_dm(table, user, dm)):
            await self._send(table, user, table.setup.channel)

    async def _pinged_by_dm(self, table: TableView, user: int, dm: int) -> bool:
        try:
            await self._send(table, user, dm)
        except Undelivered as error:
            if error.fault is Fault.TRANSIENT:
                raise
            return False
        return True

    async def _send(self, table: TableView, user: int, channel: int) -> None:
        number = table.clock.reminders
        key = user, f"{table.deal_number}.{table.movers.count(table.turn or 0)}", number
        message = await self._render(table, user, in_dm=channel != table.setup.channel)
        await self.save(Post(channel, await self.send(channel, message, key, [user]), number))

    async def _render(self, table: TableView, user: int, *, in_dm: bool) -> Message[Public]:
        profile = await self.services.people.profile(user)
        with speaking(profile.language if in_dm else table.setup.language):
            screen = reminders.reminder(table, user, in_dm=in_dm)
        return await self.services.renderer.render(screen)
