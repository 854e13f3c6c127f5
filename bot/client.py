"""The wiring: the one place where the parts of the bot are made and joined."""

import asyncio
import logging
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.competitions.daily.service import DailyService
from bot.competitions.tournaments.runner import TournamentRunner
from bot.competitions.tournaments.service import TournamentService
from bot.config import Settings
from bot.games.registry import GAMES
from bot.storage import schema
from bot.storage.competitions.dailies import Dailies
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.competitions.voiding import Voiding
from bot.storage.database import Database
from bot.storage.maintenance.running import Maintenance, opened_to_run
from bot.storage.messages.dm_lane import DmLane
from bot.storage.messages.openings import Openings
from bot.storage.messages.posts import Posts
from bot.storage.people.names import Names
from bot.storage.people.profiles import People
from bot.storage.records.attempts import Attempts
from bot.storage.records.standings import Standings
from bot.storage.servers import Bars, Calls, Servers
from bot.storage.tables.matches import Matches
from bot.tables.auto_player import AutoPlayer
from bot.tables.computer_pool import ComputerPool
from bot.tables.refusals import Denied
from bot.tables.scheduler import Scheduler
from bot.tables.service import TableService
from bot.tables.store import Shard, Unavailable
from bot.tables.timers import Timers
from cogs import FEATURES
from cogs.delivery.caretaker import Caretaker
from cogs.delivery.herald import Herald
from cogs.delivery.live.drafts import Drafts
from cogs.delivery.live.first_dms import GAP, FirstDms
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.metrics import Metrics
from cogs.delivery.transport.outbox import Outbox
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.delivery.transport.thread_limit import ThreadLimit
from cogs.delivery.transport.threads import Threads
from cogs.delivery.transport.throttle import throttle
from cogs.gateway.command_list import runnable
from cogs.gateway.command_sync import sync_commands
from cogs.gateway.emojis import EmojiUpload
from cogs.gateway.health import GatewayHealth
from cogs.gateway.identify import IdentifyTurns
from cogs.gateway.tree import Tree
from cogs.support.rate_limit import RateLimit
from cogs.support.services import Services
from cogs.support.sight import ChannelVisibility
from cogs.support.taps import TapRouter
from cogs.support.tournaments import thread_for

log = logging.getLogger(__name__)

_GRACE = 5
"""Seconds that answers under way are given when the bot closes."""


class SattiBot(commands.AutoShardedBot):
    services: Services
    max_concurrency = 1
    """Shards that may identify at once. Discord tells whoever starts the bot."""

    def __init__(
        self, settings: Settings, rng: Random | None = None, *, dice: Random | None = None
    ) -> None:
        """`rng` shuffles, and breaks the computers' ties. `dice` is its name in release 1.0."""
        self._metrics = Metrics()
        trace = throttle(settings.request_share, self._metrics)
        self._thread_limit = ThreadLimit(trace)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Messages are only counted, to notice a buried table. Their text is never asked for.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            http_trace=trace,
            tree_cls=Tree,
            shard_count=settings.satti_shard_count,
            shard_ids=list(settings.satti_shard_ids) or None,  # type: ignore[arg-type]
        )
        self._settings = settings
        self._rng = rng or dice or SystemRandom()
        self._cleanup = AsyncExitStack()
        self._closing = asyncio.Lock()
        self._maintenance: Maintenance | None = None
        self._turns = IdentifyTurns(settings.database)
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
        self.services = self._assemble(maintenance)
        await self._follow_other_processes(maintenance.database)

        await self.add_cog(TapRouter())
        for name in (*FEATURES, *(f"games.{game}" for game in GAMES)):
            await self.load_extension(f"cogs.{name}")
            # discord.py would unload it only after the database has closed.
            self._cleanup.push_async_callback(self.unload_extension, f"cogs.{name}")
        return maintenance

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py spaces out this process's own shards, and knows of no others."""
        await super().before_identify_hook(shard_id, initial=initial)
        shared = 0 < len(self._settings.satti_shard_ids) < (self.shard_count or 0)
        if shared and schema.is_postgres(self._settings.database):
            await self._turns.take(shard_id or 0, self.max_concurrency)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        """Stop listening, finish the answers under way, and only then close what they use."""
        async with self._closing:
            try:
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                await _finish_handlers()
                await self._cleanup.aclose()
            finally:
                await super().close()

    def _assemble(self, maintenance: Maintenance) -> Services:
        database = maintenance.database
        settings, matches, people = self._settings, Matches(database), People(database, _elapsed)
        computer_pool = ComputerPool(self._rng)
        auto_player = AutoPlayer(computer_pool, people.preferences, settings.satti_pace)
        tables = TableService(
            matches,
            auto_player,
            now=_now,
            rng=self._rng,
            owns=self._owns,
            tables_per_server=settings.satti_tables_per_server,
        )
        links = GatewayHealth(self)
        scheduler = Scheduler(tables, matches, auto_player, self._rng, links.hears)
        drafts, renderer, outbox = (
            Drafts(_elapsed),
            MessageRenderer(),
            Outbox(settings.request_share),
        )
        channels, threads = Channels(self), Threads(self, matches, self._thread_limit)
        gap = GAP if settings.satti_request_rate else 0
        first_dms = FirstDms(DmLane(database, _now), channels, people, gap)
        openings = Openings(database, _now)
        delivery = DeliveryServices(
            tables,
            people,
            Posts(database),
            openings,
            drafts,
            renderer,
            channels,
            first_dms,
            outbox,
            self._metrics,
        )
        sync, tournaments = MessageSync(delivery), Tournaments(database)
        caretaker = Caretaker(sync, delivery)
        scheduler.after_each_beat(caretaker.begin_round)
        club = TournamentService(tournaments, _now)
        runner = TournamentRunner(
            club, tournaments, tables, scheduler, partial(thread_for, threads), self._rng
        )
        dealer = DailyService(Dailies(database), computer_pool, _now, self._rng)
        self._cleanup.callback(computer_pool.close)
        self._cleanup.push_async_callback(dealer.close)
        self._cleanup.push_async_callback(self._thread_limit.close)
        self._cleanup.push_async_callback(first_dms.close)
        self._cleanup.push_async_callback(sync.close)
        self._cleanup.push_async_callback(caretaker.close)
        self._cleanup.push_async_callback(links.close)
        self._cleanup.push_async_callback(scheduler.close)
        self._cleanup.push_async_callback(runner.close)
        return Services(
            tables=tables,
            scheduler=scheduler,
            links=links,
            club=club,
            runner=runner,
            herald=Herald(club, tournaments, delivery),
            tournaments=tournaments,
            dealer=dealer,
            attempts=Attempts(database),
            computer_pool=computer_pool,
            sync=sync,
            renderer=renderer,
            channels=channels,
            threads=threads,
            drafts=drafts,
            calls=Calls(database),
            matches=matches,
            openings=openings,
            people=people,
            maintenance=maintenance,
            names=Names(database),
            servers=Servers(database),
            standings=Standings(database),
            bars=Bars(database),
            voiding=Voiding(database),
            sight=ChannelVisibility(self),
            metrics=self._metrics,
            rate_limit=RateLimit(settings.satti_user_rate, _elapsed),
            privacy_url=settings.satti_privacy_url,
        )

    async def _follow_other_processes(self, database: Database) -> None:
        """A move made in a DM arrives on shard 0, whichever process owns its table."""

        async def reload(table_id: int) -> None:
            tables = self.services.tables
            idle = tables.known(table_id) is None
            # What is missed here is found by the next heartbeat.
            with suppress(Denied, Unavailable):
                if (await tables.get(table_id)).ending and idle:
                    # The table service took it for an old match, which is no news to its watchers.
                    await tables.glance(table_id)

        def changed(table_id: int, guild: int) -> None:
            if self._owns(guild):
                timers.run(partial(reload, table_id))

        timers = Timers()
        self._cleanup.push_async_callback(timers.close)
        await database.listen(changed, missed=self.services.scheduler.beat_now)

    def _owns(self, guild: int) -> bool:
        count, ids = self._settings.satti_shard_count, self._settings.satti_shard_ids
        return not (count and ids) or any(Shard(shard, count).holds(guild) for shard in ids)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _elapsed() -> float:
    """Seconds on a clock that is never set, for what is timed in memory alone."""
    return time.monotonic()


async def _finish_handlers() -> None:
    """discord.py keeps no list of the commands and events that it is running, but names them."""
    handlers = [
        task
        for task in asyncio.all_tasks() - {asyncio.current_task()}
        if task.get_name().startswith(("discord.py: on_", "CommandTree-invoker"))
    ]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*handlers, return_exceptions=True), _GRACE)
