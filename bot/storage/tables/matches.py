"""Tables and their logs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.storage import servers
from bot.storage.counters import next_id
from bot.storage.database import execute_all, in_batches, marks
from bot.storage.records import results
from bot.storage.sight import Sight
from bot.storage.tables import changes
from bot.storage.tables.clocks import Clocks
from bot.storage.tables.loading import load_table
from bot.tables.ending import Ending
from bot.tables.refusals import Denied
from bot.tables.roster import EXPECTED
from bot.tables.table import Table


def _in_history(sight: Sight) -> tuple[str, tuple[int, ...]]:
    """Return a condition and its parameters: over, with a deal or a result, and theirs to see."""
    sql = f"""
        guild_id = ? AND ended_at IS NOT NULL AND ending <> 'parked' AND practice = 0 AND (
            {sight.covers("COALESCE(parent_id, channel_id)")} OR EXISTS (
                SELECT 1 FROM players
                WHERE match_id = id AND user_id = ? AND seat IS NOT NULL AND status <> 'waiting'
            )
        ) AND (
            EXISTS (SELECT 1 FROM scores WHERE match_id = id)
            OR EXISTS (SELECT 1 FROM results WHERE match_id = id)
        )
    """
    return sql, (sight.guild, *sight.channels, sight.user)


class Matches(Clocks):
    """Stores tables, as a `TableStore`, and finds them by channel or person."""

    async def new_id(self) -> int:
        return await next_id(self._database, "matches")

    async def save(self, before: Table | None, after: Table, now: float) -> Table:
        statements = [
            *changes.between(before, after, now),
            *self._database.announcement(after.id, after.setup.server),
        ]
        if after.ending_since(before):
            async with self._database.transaction() as transaction:
                await execute_all(transaction, statements)
                await results.record(transaction, after, now)
                aftermath = await results.aftermath(transaction, after.id, after.rematch_of)
            return replace(after, aftermath=aftermath)
        await self._database.write(*statements)
        return after

    async def load(self, table_id: int, known: Table | None = None) -> Table:
        if known:
            sql = "SELECT 1 FROM matches WHERE id = ? AND version = ?"
            if await self._database.fetch(sql, table_id, known.version):
                return known
        return await load_table(self._database, table_id)

    async def park(self, table_id: int) -> None:
        sql = "UPDATE matches SET ending = ?, version = version + 1 WHERE id = ? AND ending IS NULL"
        await self._write(sql, Ending.PARKED.value, table_id)

    async def load_many(self, table_ids: Sequence[int]) -> dict[int, Table]:
        """Load tables by id, leaving out any that is gone or parked."""
        tables = {}
        for table_id in table_ids:
            with suppress(Denied):
                tables[table_id] = await load_table(self._database, table_id)
        return tables

    async def latest_in(self, channel: int) -> int | None:
        sql = "SELECT id FROM matches WHERE channel_id = ? ORDER BY id DESC LIMIT 1"
        return await self._first(sql, channel)

    async def is_taken(self, channel: int) -> bool:
        sql = "SELECT id FROM matches WHERE channel_id = ? AND ending IS NULL"
        return await self._first(sql, channel) is not None

    async def latest_dealt_in(self, channel: int) -> int | None:
        sql = """
            SELECT id FROM matches
            WHERE channel_id = ? AND EXISTS (SELECT 1 FROM deals WHERE match_id = id)
            ORDER BY id DESC LIMIT 1
        """
        return await self._first(sql, channel)

    async def private_of(self, user: int, game: str | None) -> int | None:
        sql = """
            SELECT id FROM (
                SELECT id AS match_id FROM matches WHERE owner_id = ? AND ending IS NULL
                UNION ALL SELECT match_id FROM attempts WHERE user_id = ? AND lead IS NULL
            ) AS own CROSS JOIN matches
            WHERE id = match_id AND ending IS NULL AND game = COALESCE(?, game)
            ORDER BY active_at DESC, id DESC LIMIT 1
        """
        return await self._first(sql, user, user, game)

    async def held_by(self, user: int, game: str, daily: date | None) -> int | None:
        if daily:
            sql = "SELECT match_id FROM attempts WHERE user_id = ? AND game = ? AND day = ?"
            return await self._first(sql, user, game, str(daily))
        sql = "SELECT id FROM matches WHERE owner_id = ? AND game = ? AND ending IS NULL"
        return await self._first(sql, user, game)

    async def latest_played_by(
        self, user: int, *, private: bool = False, game: str | None = None
    ) -> int | None:
        """Find the last of their matches, or their `private` ones, to end or to see a move."""
        sql = """
            SELECT id FROM players CROSS JOIN matches
            WHERE user_id = ? AND id = match_id AND seat IS NOT NULL AND status <> 'waiting'
                AND COALESCE(ending, '') <> 'parked'
                AND EXISTS (SELECT 1 FROM deals WHERE match_id = id)
                AND (guild_id = 0 OR ? = 0) AND game = COALESCE(?, game)
            ORDER BY COALESCE(ended_at, active_at) DESC, id DESC LIMIT 1
        """
        return await self._first(sql, user, int(private), game)

    async def latest_scored_by(self, user: int, guild: int) -> int | None:
        """Find their last match with a deal that they finished. A server sees no other's."""
        sql = """
            SELECT id FROM players CROSS JOIN matches
            WHERE user_id = ? AND id = match_id AND seat IS NOT NULL
                AND COALESCE(ending, '') <> 'parked' AND (guild_id IN (0, ?) OR ? = 0)
                AND EXISTS (SELECT 1 FROM scores WHERE match_id = id AND deal >= from_deal)
            ORDER BY COALESCE(ended_at, active_at) DESC, id DESC LIMIT 1
        """
        return await self._first(sql, user, guild, int(bool(guild)))

    async def open_for(self, user: int) -> list[int]:
        """Return the open tables that have this person in their roster."""
        sql = """
            SELECT id FROM matches
            WHERE ending IS NULL AND id IN (SELECT match_id FROM players WHERE user_id = ?)
            ORDER BY id
        """
        return await self._column(sql, user)

    async def open_with_the_forgotten(self) -> list[int]:
        """Return the open tables that still expect someone who has been erased."""
        sql = f"""
            SELECT DISTINCT id FROM matches CROSS JOIN players
            WHERE ending IS NULL AND match_id = id AND user_id IS NULL AND computer = 0
                AND status IN {marks(EXPECTED)}
        """
        return await self._column(sql, *(status.value for status in EXPECTED))

    async def open_rematch(self, first: int) -> int | None:
        """Return the open table in the run of rematches that began with that match."""
        sql = "SELECT id FROM matches WHERE rematch_of = ? AND ending IS NULL"
        return await self._first(sql, first)

    async def past_channels(self, guild: int) -> set[int]:
        """Return the channels from which a server's past matches and tournaments can be seen."""
        sql = """
            SELECT DISTINCT COALESCE(parent_id, channel_id) FROM matches
            WHERE guild_id = ? AND ended_at IS NOT NULL
            UNION SELECT channel_id FROM tournaments WHERE guild_id = ?
        """
        return set(await self._column(sql, guild, guild))

    async def history(self, sight: Sight, limit: int, offset: int) -> dict[int, float]:
        """Return when each match ended, by id, the latest first."""
        listed, whose = _in_history(sight)
        sql = f"""
            SELECT id, ended_at FROM matches WHERE {listed}
            ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?
        """
        return dict(map(tuple, await self._database.fetch(sql, *whose, limit, offset)))

    async def place_in_history(self, sight: Sight, table_id: int) -> int | None:
        """Return how many are listed before this match, if it is listed."""
        listed, whose = _in_history(sight)
        sql = f"SELECT ended_at FROM matches WHERE {listed} AND id = ?"
        for (ended_at,) in await self._database.fetch(sql, *whose, table_id):
            sql = f"SELECT COUNT(*) FROM matches WHERE {listed} AND (ended_at, id) > (?, ?)"
            return await self._number(sql, *whose, ended_at, table_id)
        return None

    async def is_barred(self, guild: int, user: int) -> bool:
        return await servers.is_barred(self._database, guild, user)

    async def count_open(self, guild: int) -> int:
        sql = "SELECT COUNT(*) FROM matches WHERE guild_id = ? AND ending IS NULL"
        return await self._number(sql, guild)

    async def count_seats(self, guild: int, user: int) -> int:
        sql = """
            SELECT COUNT(*) FROM matches CROSS JOIN players
            WHERE guild_id = ? AND ending IS NULL AND match_id = id AND user_id = ?
                AND status IN ('present', 'away', 'waiting')
                AND NOT EXISTS (SELECT 1 FROM fixtures WHERE fixtures.match_id = id)
        """
        return await self._number(sql, guild, user)

    async def open_in_server(self, guild: int) -> list[int]:
        sql = "SELECT id FROM matches WHERE guild_id = ? AND ending IS NULL"
        return await self._column(sql, guild)

    async def with_vacancies(self, guild: int) -> dict[int, int]:
        """Return a server's lobbies, and its matches that someone has left, the newest first.

        Each id comes with the channel from which it is seen.
        """
        sql = """
            SELECT id, COALESCE(parent_id, channel_id) FROM matches
            WHERE guild_id = ? AND ending IS NULL
                AND NOT EXISTS (SELECT 1 FROM fixtures WHERE match_id = id) AND (
                    NOT EXISTS (SELECT 1 FROM deals WHERE match_id = id)
                    OR EXISTS (
                        SELECT 1 FROM players WHERE match_id = id AND status IN ('left', 'kicked')
                    )
                )
            ORDER BY id DESC
        """
        return dict(map(tuple, await self._database.fetch(sql, guild)))

    async def gathering_in(self, guild: int) -> list[int]:
        """Return the channels that have a lobby, or a tournament that is open."""
        sql = """
            SELECT channel_id FROM matches WHERE guild_id = ? AND ending IS NULL
                AND NOT EXISTS (SELECT 1 FROM deals WHERE match_id = id)
            UNION SELECT channel_id FROM tournaments WHERE guild_id = ? AND ending IS NULL
        """
        return await self._column(sql, guild, guild)

    async def versions(self, table_ids: Sequence[int]) -> dict[int, int]:
        found: dict[int, int] = {}
        for batch in in_batches(table_ids):
            sql = f"SELECT id, version FROM matches WHERE id IN {marks(batch)}"
            found.update(map(tuple, await self._database.fetch(sql, *batch)))
        return found
