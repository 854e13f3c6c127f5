"""Starting and stopping the work that this process does for each of its shards."""

from collections.abc import Callable

from bot.app.news.runner import NewsRunner
from bot.app.parts import Parts
from bot.competitions.tournaments.runner import TournamentRunner
from bot.tables.store import Shard


class Shards:
    """Runs each shard's clocks, tournaments and news for as long as its players can be heard."""

    def __init__(self, parts: Parts, *runners: TournamentRunner | NewsRunner) -> None:
        self._parts = parts
        self._runners = runners

    def start_clocks(self, shard: Shard) -> None:
        self._parts.scheduler.start(shard)

    def start_posting(self, shard: Shard) -> None:
        """Start the tournaments and the news, which need to know the shard's channels."""
        for runner in self._runners:
            runner.start(shard)

    async def stop(self, shard: Shard, ago: float = 0) -> None:
        """Stop them all. The clocks will go on from where they were that many seconds `ago`."""
        for runner in self._runners:
            runner.stop(shard)
        await self._parts.scheduler.stop(shard, ago)

    def is_running(self, shard: Shard) -> bool:
        return self._parts.scheduler.is_running(shard)

    def suspect_outage(self) -> None:
        """Find out now whether the database is out, and hold the clocks if it is."""
        self._parts.scheduler.heartbeat_now()

    def after_each_heartbeat(self, then: Callable[[Shard], None]) -> None:
        self._parts.scheduler.after_each_heartbeat(then)

    async def census(self, shard: Shard, overdue_by: float) -> tuple[int, int]:
        """Count its open tables, and those with a deadline that is so many seconds overdue."""
        return await self._parts.stored.matches.census(shard, self._parts.tables.now() - overdue_by)

    @property
    def expert_fallbacks(self) -> int:
        return self._parts.computer_pool.fallbacks
