"""/healthz and /metrics, for whatever watches over the bot."""

import asyncio

import discord
from aiohttp import web
from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from bot.config import cannot_listen
from bot.tables.store import Shard, Unavailable
from cogs.support.services import services_of

_DATABASE_TIMEOUT = 3
_OVERDUE_AFTER = 10


class Monitor(Collector):
    """Serves /healthz and /metrics."""

    def __init__(self, client: discord.AutoShardedClient, pace: float) -> None:
        self._client = client
        self._services = services_of(client)
        # A computer's move falls due as its turn begins, and then waits for the pace.
        self._overdue_after = pace + _OVERDUE_AFTER
        self._tables: tuple[int, int] | None = None
        """How many are open and how many overdue, if the database has just said."""
        app = web.Application()
        app.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._metrics)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def start(self, host: str, port: int) -> None:
        self._services.metrics.registry.register(self)
        ProcessCollector(registry=self._services.metrics.registry)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise cannot_listen("SATTI_HTTP", error) from None

    async def close(self) -> None:
        await self._runner.cleanup()

    def collect(self) -> list[Metric]:
        fallbacks = self._services.app.shards.expert_fallbacks
        metrics: list[Metric] = [
            CounterMetricFamily(
                "satti_expert_fallbacks", "Moves that steady made for the expert", fallbacks
            )
        ]
        if self._tables:
            open_now, overdue = self._tables
            metrics += [
                GaugeMetricFamily("satti_open_tables", "Lobbies and matches in play", open_now),
                GaugeMetricFamily(
                    "satti_overdue_deadlines",
                    "Tables that have waited too long to be served",
                    overdue,
                ),
            ]
        return metrics

    async def _health(self, _request: web.Request) -> web.Response:
        trouble = await self._trouble()
        return web.Response(status=503 if trouble else 200, text=f"{trouble or 'ok'}\n")

    async def _trouble(self) -> str | None:
        shards, health = self._services.app.shards, self._services.health
        if await self._count_tables() is None:
            return "the database does not answer"
        for shard in self._shards():
            if not (shards.is_running(shard) and await health.hears(shard)):
                return f"the clocks of shard {shard.id} are stopped"
        return None

    async def _metrics(self, _request: web.Request) -> web.Response:
        self._tables = await self._count_tables()
        body = generate_latest(self._services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def _count_tables(self) -> tuple[int, int] | None:
        census = self._services.app.shards.census
        try:
            async with asyncio.timeout(_DATABASE_TIMEOUT):
                counts = [await census(shard, self._overdue_after) for shard in self._shards()]
        except (Unavailable, TimeoutError):
            return None
        return sum(count for count, _ in counts), sum(overdue for _, overdue in counts)

    def _shards(self) -> list[Shard]:
        """List this process's shards: one, until Discord has said how many there are."""
        count = self._client.shard_count or 1
        return [Shard(number, count) for number in self._client.shard_ids or range(count)]
