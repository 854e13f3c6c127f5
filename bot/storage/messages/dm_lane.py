"""Turns at opening a DM, which all of the bot's processes share, and which outlast a restart."""

from collections.abc import Callable

from bot.storage.database import Database, Statement
from bot.tables.posts import DMS_STOP_FOR, Wait
from bot.tables.store import Conflict

_SET = """
    INSERT INTO dm_lane (id, next_at, stopped) VALUES (1, ?, ?)
    ON CONFLICT (id) DO UPDATE SET next_at = excluded.next_at, stopped = excluded.stopped
"""


class DmLane:
    """Stores when the next DM may be opened."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    async def take_turn(self, gap: float) -> Wait | None:
        """Take the turn and put off the next by `gap` seconds, or return how long to wait."""
        now = self._now()
        # A time beyond any stop means that the clock has been set back.
        sql = f"{_SET} WHERE dm_lane.next_at <= ? OR dm_lane.next_at > ?"
        try:
            await self._database.write(
                Statement(sql, (now + gap, 0, now, now + 2 * DMS_STOP_FOR), guard=True)
            )
        except Conflict:
            ((next_at, stopped),) = await self._database.fetch(
                "SELECT next_at, stopped FROM dm_lane"
            )
            return Wait(next_at - now, bool(stopped))
        return None

    async def stop(self) -> None:
        await self._database.write(Statement(_SET, (self._now() + DMS_STOP_FOR, 1)))
