"""The reminder: a new message, because an edit notifies nobody."""

from collections.abc import Hashable

from bot.screens import board
from bot.screens.language import speaking
from bot.storage.people import Profile
from bot.storage.posts import Post, PostKey
from bot.tables import admission
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.delivery.live.board import InChannel
from cogs.delivery.live.dm import dm_channel_of
from cogs.delivery.live.message import UNKNOWN, Feed, Urgency
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.faults import Fault, Undelivered


class Reminder(InChannel):
    """It goes wherever the player plays from. `post.deal` says which of the turn's it is."""

    def __init__(self, feed: Feed, services: DeliveryServices) -> None:
        super().__init__(feed, services, PostKey("reminder"))
        if self.post.message is None:
            self.shown = None

    def wanted(self, table: Table) -> Hashable:
        if table.turn is None or not (table.clock.reminders and table.awaited):
            return None
        # Names the turn without its clock, which moves when downtime is given back.
        made = table.require_match().moves_made
        return table.turn, table.deal_number, sum(made) - made[table.turn], table.clock.reminders

    def haste(self, table: Table) -> Urgency:
        return Urgency.ON_TURN if self.wanted(table) else Urgency.OFF_TURN

    async def deliver(self, table: Table) -> None:
        wanted = self.wanted(table)
        sent = self.post.message and self.post.deal >= table.clock.reminders
        if not (wanted and sent and self.shown is UNKNOWN):
            async with self.minding_access(table):
                if self.post.message:
                    await self.delete(self.post)
                    await self.save(Post())
                if wanted and table.awaited:
                    await self._ping(table, table.awaited)
        self.shown = wanted

    async def _ping(self, table: Table, user: int) -> None:
        profile = await self.services.people.profile(user)
        if profile.preferences.pings and not await self._pinged_by_dm(table, user, profile):
            with speaking(table.setup.language):
                await self._send(table, user, table.setup.place.channel)

    async def _pinged_by_dm(self, table: Table, user: int, profile: Profile) -> bool:
        if not (user in table.in_dm and profile.preferences.dm):
            return False
        try:
            with speaking(profile.language):
                await self._send(table, user, await dm_channel_of(self.services, user))
        except Undelivered as error:
            if error.fault is Fault.PASSING:
                raise
            return False
        return True

    async def _send(self, table: Table, user: int, channel: int) -> None:
        screen = board.reminder(table_view(table), user, in_dm=channel != table.setup.place.channel)
        number = table.clock.reminders
        occasion = user, table.stamp(admission.seat_of(table, user)), number
        message = await self.services.composer.compose(screen)
        await self.save(Post(channel, await self.send(channel, message, occasion, [user]), number))
