"""Sends each post that is due, once, whichever process gets to it and wherever that is killed.

A post is claimed in the database, sent, and then marked as done. One that was claimed and never
marked may or may not have gone out, so it is sent again only where that cannot make two.
"""

import asyncio
import logging
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Protocol

from bot.app.news.posts import NewsPosts
from bot.app.parts import Parts
from bot.competitions.news import STALE_AFTER, Due, Kind, NewsPost, Reminder, Stoppage, next_due
from bot.competitions.tournaments import steps, weekly
from bot.competitions.tournaments.tournament import Tournament
from bot.storage.servers import CALL_EVERY
from bot.tables.refusals import Denied
from bot.tables.store import Shard, Unavailable
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

TRY_AGAIN_AFTER = 30
KEY_LASTS = 2 * 60
"""Seconds for which a front end surely posts only once for one key."""
_AT_ONCE = 5
_STILL_FRESH = 2


class Delivery(Enum):
    """What became of a post."""

    SENT = auto()
    UNKNOWN = auto()
    SHUT_OUT = auto()
    CHANNEL_GONE = auto()


class NewsPoster(Protocol):
    """What the front end does for the news."""

    async def wait_for_turn(self) -> None:
        """Return when a post would keep nobody at a table waiting."""

    def last_message(self, channel: int) -> int | None:
        """Return the id of the last message that was sent there, if that is known."""

    async def post(self, post: NewsPost, key: Hashable) -> Delivery: ...


class NewsRunner:
    """Wakes when a shard's next post is due, and at each heartbeat."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._stored = parts.stored
        self._now = parts.tables.now
        self._posts = NewsPosts(parts)
        self._poster: NewsPoster | None = None
        self._timers = Timers()
        self._shards: set[Shard] = set()
        self._sweeping: set[Shard] = set()
        parts.scheduler.after_each_heartbeat(self._wake)
        parts.tournaments.watch(self._note_tournament)

    def post_through(self, poster: NewsPoster) -> None:
        """Give it a front end. Until then it does nothing."""
        self._poster = poster

    def start(self, shard: Shard) -> None:
        self._shards.add(shard)
        self._wake(shard)

    def stop(self, shard: Shard) -> None:
        self._shards.discard(shard)
        self._timers.cancel(shard)

    def wake_for(self, server: int) -> None:
        for shard in self._shards:
            if shard.holds(server):
                self._wake(shard)

    async def close(self) -> None:
        await self._timers.close()

    def _note_tournament(self, tournament: Tournament) -> None:
        if tournament.plan.night_at and not tournament.version:
            self.wake_for(tournament.setup.server)

    def _wake(self, shard: Shard, delay: float = 0) -> None:
        if shard in self._shards and self._poster:
            self._timers.set(shard, delay, partial(self._sweep, shard, self._poster))

    async def _sweep(self, shard: Shard, poster: NewsPoster) -> None:
        if shard in self._sweeping:
            self._wake(shard, 1)
            return
        self._sweeping.add(shard)
        due_posts = self._stored.due_posts
        try:
            while shard in self._shards and (
                due := await due_posts.due(shard, self._now(), _AT_ONCE)
            ):
                served = (self._serve(each, poster) for each in due)
                for error in await asyncio.gather(*served, return_exceptions=True):
                    if error:
                        raise error
            if (at := await due_posts.next_try(shard)) and not self._timers.is_set(shard):
                self._wake(shard, at - self._now())
        except Unavailable as error:
            log.log(error.log_level, "shard=%d: its news must wait: %s", shard.id, error)
            self._wake(shard, TRY_AGAIN_AFTER)
        finally:
            self._sweeping.remove(shard)

    async def _serve(self, due: Due, poster: NewsPoster) -> None:
        post = None
        try:
            post = await self._post_in_its_turn(due, poster)
            if post and not await self._send(due, post, poster):
                return
        except Unavailable:
            raise
        except Exception:
            # Tried again, it would fail again, and keep every other server waiting.
            log.exception("server=%d: its %s post was dropped", due.server, due.kind)
        following = None
        if due.kind is not Kind.NIGHT:
            zone = (await self._stored.calendars.of(due.server)).zone
            # After a long outage, this morning's may still be in time.
            since = max(due.due_at, self._now() - STALE_AFTER)
            following = next_due(due.server, due.kind, since, zone)
        await self._stored.due_posts.finish(due, following, post.ordinal if post else 0)

    async def _post_in_its_turn(self, due: Due, poster: NewsPoster) -> NewsPost | None:
        """Wait for a turn if there is anything to post, and return what there is by then."""
        read_at, post = self._now(), await self._posts.post_for(due)
        if post:
            await poster.wait_for_turn()
        return post if self._now() - read_at < _STILL_FRESH else await self._posts.post_for(due)

    async def _send(self, due: Due, post: NewsPost, poster: NewsPoster) -> bool:
        """Try to send a post, and return whether it is done with."""
        now, last_message = self._now(), poster.last_message(post.channel)
        tried = replace(due, try_at=now + TRY_AGAIN_AFTER)
        if due.first_tried_at is None:
            tried = replace(tried, first_tried_at=now, last_message=last_message)
        if not await self._stored.due_posts.claim(due, tried):
            return False
        silent_since = last_message is not None and last_message == tried.last_message
        if not (silent_since or now - (tried.first_tried_at or 0) < KEY_LASTS):
            log.warning("server=%d: its %s post may not have gone out", due.server, due.kind)
            return True
        key = due.server, due.kind.value, due.tournament, post.ordinal
        delivery = await poster.post(await self._within_the_limit_on_calls(post, tried), key)
        if delivery in (Delivery.SHUT_OUT, Delivery.CHANNEL_GONE):
            await self._stop(due, post.channel, deleted=delivery is Delivery.CHANNEL_GONE)
        return delivery is not Delivery.UNKNOWN

    async def _within_the_limit_on_calls(self, post: NewsPost, tried: Due) -> NewsPost:
        """Count a single night's reminder as a call, since anyone can open one."""
        about, at = post.about, tried.first_tried_at or 0
        if isinstance(about, Reminder) and about.others and not about.tournament.plan.weekly:
            try:
                await self._stored.calls.claim(tried.server, at)
            except Denied as refusal:
                again = tried.try_at > at + TRY_AGAIN_AFTER
                # Unless the call that is in the way is its own first try.
                if not (again and refusal.facts["at"] == at + CALL_EVERY):
                    return post._replace(about=about._replace(others=()))
        return post

    async def _stop(self, due: Due, channel: int, *, deleted: bool) -> None:
        """Stop the news or the weekly night whose channel has failed, and note why."""
        calendars, tournaments = self._stored.calendars, self._parts.tournaments
        why = Stoppage(channel, due.kind is Kind.NIGHT, deleted)
        log.warning("server=%d: channel=%d takes no %s post", due.server, channel, due.kind)
        if not why.of_a_night:
            await calendars.stop_news(due.server, why, self._now())
            return
        with suppress(Denied):
            if weekly.goes_on(await tournaments.get(due.tournament)):
                await calendars.note_stoppage(due.server, why)
            step = steps.lose_channel if deleted else weekly.make_the_last
            await tournaments.change(due.tournament, step)
