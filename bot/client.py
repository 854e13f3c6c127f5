"""The Discord client, and the wiring that joins it to the application."""

import asyncio
import logging
import math
import time
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from random import Random, SystemRandom

import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands

from bot.app.wiring import running_app
from bot.config import Settings
from bot.games.registry import GAMES
from bot.screens import language
from bot.storage import schema
from bot.storage.maintenance.running import Maintenance, opened_to_run
from bot.storage.messages.posts import DmLane, Openings, Posts, TournamentPosts
from bot.storage.tables.matches import Matches
from cogs import FEATURES, internals
from cogs.delivery.catch_up import CatchUp
from cogs.delivery.live.first_dms import GAP, FirstDms
from cogs.delivery.live.last_panels import LastPanels
from cogs.delivery.live.screens import Drafts
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.news import NewsInDiscord
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.outbox import Outbox
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.delivery.transport.threads import ThreadLimit, Threads
from cogs.delivery.transport.throttle import Metrics, throttle
from cogs.gateway.commands import Tree, sync_commands
from cogs.gateway.emojis import EmojiUpload
from cogs.gateway.health import GatewayHealth
from cogs.gateway.identify import IdentifyTurns
from cogs.gateway.payloads import runnable
from cogs.support.channels import UserChannels
from cogs.support.services import Services
from cogs.support.taps import TapRouter
from cogs.support.visibility import ChannelVisibility

log = logging.getLogger(__name__)

_PUZZLES_KEPT_FOR = 24 * 60 * 60
_GRACE = 5
"""Seconds that answers under way are given when the bot closes."""


class SattiBot(commands.AutoShardedBot):
    """The bot: the application, with Discord as its front end."""

    services: Services
    max_concurrency = 1
    """Shards that may identify at once. Discord tells whoever starts the bot."""

    def __init__(self, settings: Settings, rng: Random | None = None) -> None:
        """`rng` shuffles, and breaks the computers' ties."""
        internals.check()
        self._metrics = Metrics()
        trace = throttle(settings.request_share, self._metrics)
        self._thread_limit = ThreadLimit(trace)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Messages are only counted, to notice a buried table. Their text is never asked for.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            http_trace=trace,
            tree_cls=Tree,
            shard_count=settings.satti_shard_count,
            shard_ids=list(settings.satti_shard_ids) or None,  # type: ignore[arg-type]
        )
        self._settings = settings
        self._rng = rng or SystemRandom()
        self._cleanup = AsyncExitStack()
        self._closing = asyncio.Lock()
        self._maintenance: Maintenance | None = None
        self._turns = IdentifyTurns(partial(_shared_lock, settings.database))
        self._cleanup.push_async_callback(self._turns.close)

    async def setup_hook(self) -> None:
        maintenance = await self.load_features()
        maintenance.start()
        if address := self._settings.http_address:
            # Imported here, as a web server takes memory that most hosts have no use for.
            from cogs.monitor import Monitor

            monitor = Monitor(self, self._settings.satti_pace)
            self._cleanup.push_async_callback(monitor.close)
            await monitor.start(*address)
        if address := self._settings.web_address:
            from bot.web.server import WebTable

            web = WebTable(self.services.app, self._channels_for, _elapsed)
            self._cleanup.push_async_callback(web.close)
            await web.start(*address, self._settings.satti_web_url)
        formatter = self.services.renderer.formatter
        formatter.use_commands(runnable(await sync_commands(self.tree)))
        upload = EmojiUpload(self, formatter)
        self._cleanup.push_async_callback(upload.close)
        upload.start()

    async def open_database(self) -> Maintenance:
        """Open it for as long as the bot runs, if that is yet to be done. Raises BadDatabase."""
        if self._maintenance is None:
            opening = opened_to_run(self._settings.database, self._settings.satti_backups, _now)
            self._maintenance = await self._cleanup.enter_async_context(opening)
        return self._maintenance

    async def load_features(self) -> Maintenance:
        """Do all of starting that does without Discord."""
        maintenance = await self.open_database()
        self.services = await self._assemble(maintenance)

        language.prepare()
        await self.add_cog(TapRouter())
        for name in (*FEATURES, *(f"games.{game}" for game in GAMES)):
            await self.load_extension(f"cogs.{name}")
            # discord.py would unload it only after the database has closed.
            self._cleanup.push_async_callback(self.unload_extension, f"cogs.{name}")
        return maintenance

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait for other processes' shards too, of which discord.py knows nothing."""
        await super().before_identify_hook(shard_id, initial=initial)
        shared = 0 < len(self._settings.satti_shard_ids) < (self.shard_count or 0)
        if shared and schema.is_postgres(self._settings.database):
            await self._turns.take(shard_id or 0, self.max_concurrency)

    async def on_message(self, message: discord.Message) -> None:
        """Do nothing, as there are no prefix commands to look for."""

    async def close(self) -> None:
        """Stop listening, finish the answers under way, and only then close what they use."""
        async with self._closing:
            try:
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                await _finish_handlers()
                await self._cleanup.aclose()
            finally:
                await super().close()

    def _channels_for(self, user: int) -> UserChannels:
        return UserChannels(self, discord.Object(user))

    async def _assemble(self, maintenance: Maintenance) -> Services:
        database, settings, health = maintenance.database, self._settings, GatewayHealth(self)
        channels, threads = Channels(self), Threads(self, Matches(database), self._thread_limit)
        for part in self._thread_limit, health:
            self._cleanup.push_async_callback(part.close)
        app, self._parts = await self._cleanup.enter_async_context(
            running_app(
                settings,
                maintenance,
                now=_now,
                elapsed=_elapsed,
                rng=self._rng,
                hears=health.hears,
                thread_for=threads.open_for_fixture,
            )
        )
        stored, gap = self._parts.stored, GAP if settings.satti_request_rate else 0
        delivery = DeliveryServices(
            app,
            stored.people,
            Posts(database),
            TournamentPosts(database),
            Openings(database, _now),
            Drafts(_elapsed),
            MessageRenderer(),
            channels,
            FirstDms(DmLane(database, _now), channels, stored.people, gap),
            Outbox(settings.request_share),
            self._metrics,
            LastPanels(app),
        )
        app.post_news_through(NewsInDiscord(delivery))
        sync = MessageSync(delivery)
        catch_up = CatchUp(sync, delivery)
        for closing in delivery.first_dms, delivery.last_panels, sync, catch_up:
            self._cleanup.push_async_callback(closing.close)
        return Services(
            app=app,
            sync=sync,
            catch_up=catch_up,
            renderer=delivery.renderer,
            channels=channels,
            threads=threads,
            drafts=delivery.drafts,
            last_panels=delivery.last_panels,
            puzzles=TTLCache(math.inf, _PUZZLES_KEPT_FOR, _elapsed),
            health=health,
            visibility=ChannelVisibility(self),
            metrics=self._metrics,
            privacy_url=settings.satti_privacy_url,
        )


def _shared_lock(url: str, number: int) -> AbstractAsyncContextManager[None]:
    # Imported here, as its driver is an extra.
    from bot.storage.engines.postgres import advisory_lock

    return advisory_lock(url, number)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _elapsed() -> float:
    """Seconds on a clock that is never set, for what is timed in memory alone."""
    return time.monotonic()


async def _finish_handlers() -> None:
    """Wait a little for the commands and events under way."""
    handlers = asyncio.gather(*internals.handlers_under_way(), return_exceptions=True)
    with suppress(TimeoutError):
        await asyncio.wait_for(handlers, _GRACE)
