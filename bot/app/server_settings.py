"""A server's news channel, its time zone, and the role that Call players mentions."""

from bot.app.access import UseCases, require_manager
from bot.app.actor import Actor
from bot.app.news.runner import NewsRunner
from bot.app.parts import Parts
from bot.competitions.calendar import zones
from bot.competitions.news import Calendar, Stoppage
from bot.tables.refusals import Denied, Why


class ServerSettings(UseCases):
    """What a server's managers set once, and what they are told when a channel fails."""

    def __init__(self, parts: Parts, news: NewsRunner) -> None:
        super().__init__(parts)
        self._news = news

    async def calendar(self, actor: Actor) -> Calendar:
        require_manager(actor)
        return await self._stored.calendars.of(actor.server)

    async def change(
        self,
        actor: Actor,
        *,
        channel: int | None = None,
        zone: str | None = None,
        role: int | None = None,
    ) -> None:
        """Set those that are given, or none if one is refused. Raises WhichZone."""
        require_manager(actor)
        calendars, now = self._stored.calendars, self._tables.now()
        # The role that everyone has bears its server's id.
        if role == actor.server:
            raise Denied(Why.NOT_EVERYONE)
        if channel:
            await actor.channels.require_access(channel)
        if zone is not None:
            await calendars.set_zone(actor.server, zones.named(zone, now), now)
        if channel:
            await calendars.set_channel(actor.server, channel, now)
        if role:
            await self._stored.calls.set_role(actor.server, role)
        self._news.wake_for(actor.server)

    async def stop_news(self, actor: Actor) -> None:
        require_manager(actor)
        await self._stored.calendars.set_channel(actor.server, None, self._tables.now())

    async def clear_role(self, actor: Actor) -> None:
        require_manager(actor)
        await self._stored.calls.set_role(actor.server, None)

    async def stoppages(self, actor: Actor, *, untold: bool) -> list[Stoppage]:
        """Return, to a manager alone, why posts have stopped. They then count as told."""
        if not actor.manages(actor.server):
            return []
        if found := await self._stored.calendars.stoppages(actor.server, untold=untold):
            await self._stored.calendars.note_told(actor.server)
        return found
