"""What happens to a server or its channels: a welcome, a deletion, or the bot's removal."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.app.access import UseCases
from bot.competitions.news import Stoppage
from bot.competitions.tournaments import steps, weekly
from bot.tables import play
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.views import TableView, table_view

log = logging.getLogger(__name__)

KEEP_AFTER_REMOVAL = 30 * 24 * 60 * 60
WELCOME_WITHIN = 7 * 24 * 60 * 60
"""A bot is often invited before it is first run."""


class Servers(UseCases):
    """News of servers and channels, which the front end reports and no person asks for."""

    async def channel_deleted(self, server: int, channel: int) -> None:
        table, tournaments = await self._open_in(channel), await self._tournaments.open_in(channel)
        calendars, now = self._stored.calendars, self._tables.now()
        await calendars.stop_news(server, Stoppage(channel, of_a_night=False, deleted=True), now)
        if any(map(weekly.goes_on, tournaments)):
            await calendars.note_stoppage(server, Stoppage(channel, of_a_night=True, deleted=True))
        await self._close([table.id] if table else [], (each.id for each in tournaments))

    async def shut_out(self, table_id: int, *, for_good: bool) -> TableView:
        """Pause a table whose channel is shut to the bot, or close one whose channel is gone."""
        step = play.lose_channel if for_good else play.lose_access
        return table_view(await self._tables.change(table_id, step))

    async def removed(self, server: int) -> None:
        """Close everything in a server that has removed the bot. Its data is kept for a while."""
        await self._stored.servers.note_departure(server, self._tables.now())
        tables = await self._stored.matches.open_in_server(server)
        await self._close(tables, await self._stored.tournaments.open_in(server))

    async def returned(self, server: int) -> None:
        await self._stored.servers.note_return(server)

    async def claim_welcome(self, server: int, joined_at: float) -> bool:
        """Return whether to welcome a server now. It is true once, if the bot joined lately."""
        now = self._tables.now()
        lately = now - joined_at < WELCOME_WITHIN
        return lately and await self._stored.servers.claim_welcome(server, joined_at, now)

    async def give_back_welcome(self, server: int) -> None:
        """Allow another try, at the next start, after a welcome has certainly not gone out."""
        await self._stored.servers.give_back_welcome(server)

    async def used_without_the_bot(self, server: int) -> None:
        """Put off deleting a server that lacks the bot, but still uses its commands."""
        await self._stored.servers.note_use(server, self._tables.now())

    async def tidy(self, has_the_bot: Callable[[int], bool]) -> None:
        """Delete what is due, and catch up with removals and returns while the bot was down."""
        servers, now = self._stored.servers, self._tables.now()
        try:
            departures = await servers.departures()
            for server in filter(self._tables.owns, await servers.with_data() | departures.keys()):
                if has_the_bot(server):
                    if server in departures:
                        await servers.note_return(server)
                elif server not in departures:
                    await servers.note_departure(server, now)
                elif now - departures[server] >= KEEP_AFTER_REMOVAL:
                    await servers.delete(server)
                    log.info("server=%d: its data was deleted", server)
        except Unavailable as error:
            log.log(error.log_level, "Tidying will be tried again later: %s", error)

    async def _close(self, tables: Iterable[int], tournaments: Iterable[int]) -> None:
        for tournament_id in tournaments:
            with suppress(Denied):
                await self._tournaments.change(tournament_id, steps.lose_channel)
        for table_id in tables:
            with suppress(Denied):
                await self._tables.change(table_id, play.lose_channel)
