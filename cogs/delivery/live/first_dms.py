"""Opening DMs one at a time, since Discord can quarantine a bot that opens many at once."""

import logging
import time
from collections.abc import Callable
from typing import Protocol

from cachetools import TTLCache

from bot.tables.posts import DMS_STOP_FOR, Wait
from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.faults import Fault, Undelivered

log = logging.getLogger(__name__)

GAP = 2.0
"""Seconds between two openings."""
_RETRY_AFTER = 10
_NOTICE_LASTS = 6 * 60 * 60


class Turns(Protocol):
    """Turns at opening a DM, which all of the bot's processes share."""

    async def take_turn(self, gap: float) -> Wait | None: ...

    async def stop(self) -> None: ...


class DmChannels(Protocol):
    """Where each person's DM channel is stored."""

    async def note_dm_channel(self, user: int, channel: int | None) -> None: ...


class Waiter(Protocol):
    """A DM that cannot be sent until its channel has been opened."""

    reader: int

    @property
    def notice_channel(self) -> int:
        """Where to say that it will be late. Those that name the same channel share a notice."""

    def is_still_wanted(self) -> bool: ...

    def opened(self, channel: int | None) -> None:
        """Take the channel that was opened, or None if this person cannot be sent a DM."""

    async def say_delayed(self) -> None: ...


class FirstDms:
    """The queue of people with no DM channel. Servers take turns, so a crowd delays no other."""

    def __init__(self, lane: Turns, channels: Channels, people: DmChannels, gap: float) -> None:
        self._lane = lane
        self._channels = channels
        self._people = people
        self._gap = gap
        self._timers = Timers()
        self._by_server: dict[int, list[Waiter]] = {}
        self._told = TTLCache[int, bool](10_000, _NOTICE_LASTS, lambda: time.monotonic())
        self._serving = False
        self._refused = False

    def join(self, guild: int, waiter: Waiter) -> None:
        self._by_server.setdefault(guild, []).append(waiter)
        self._timers.set(self, 0, self._serve)

    def stop(self) -> None:
        """Open none for some minutes, as Discord has refused one."""
        log.warning("Discord refused a first DM, so none is opened for %d s", DMS_STOP_FOR)
        self._refused = True

    async def close(self) -> None:
        await self._timers.close()

    async def _serve(self) -> None:
        if self._serving:
            return
        self._serving, wait = True, float(_RETRY_AFTER)
        try:
            wait = await self._take_a_turn()
        except (Unavailable, Undelivered) as error:
            log.warning("A first DM will be tried again: %s", error)
        finally:
            self._serving = False
            if self._by_server:
                self._timers.set(self, wait, self._serve)

    async def _take_a_turn(self) -> float:
        """Open one DM if that is allowed now. Returns the seconds until the next try."""
        if self._refused:
            await self._lane.stop()
            self._refused = False
        self._keep_only(lambda waiter: waiter.is_still_wanted())
        if not self._by_server:
            return 0
        if wait := await self._lane.take_turn(self._gap):
            if wait.stopped and await self._tell_one_channel():
                return 0
            return wait.seconds
        guild = next(iter(self._by_server))
        self._by_server[guild] = self._by_server.pop(guild)
        await self._open(self._by_server[guild][0].reader)
        return 0 if self._refused else self._gap

    async def _open(self, user: int) -> None:
        channel = None
        try:
            channel = await self._channels.open_dm(user)
        except Undelivered as error:
            if error.fault is Fault.DMS_TOO_FAST or error.retry_after:
                self.stop()
                return
            if error.is_transient:
                raise
        except Exception:
            # Or this one person would be at the head of the queue for ever.
            log.exception("A DM could not be opened")
        await self._people.note_dm_channel(user, channel)
        theirs = [waiter for waiter in self._waiters() if waiter.reader == user]
        self._keep_only(lambda waiter: waiter.reader != user)
        for waiter in theirs:
            waiter.opened(channel)

    async def _tell_one_channel(self) -> bool:
        """Tell one channel that its DMs will be late. Returns False if all have been told."""
        for waiter in self._waiters():
            if waiter.notice_channel not in self._told:
                self._told[waiter.notice_channel] = True
                await waiter.say_delayed()
                return True
        return False

    def _waiters(self) -> list[Waiter]:
        return [waiter for waiters in self._by_server.values() for waiter in waiters]

    def _keep_only(self, wanted: Callable[[Waiter], bool]) -> None:
        kept = {guild: list(filter(wanted, each)) for guild, each in self._by_server.items()}
        self._by_server = {guild: waiters for guild, waiters in kept.items() if waiters}
