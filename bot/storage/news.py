"""Each server's news channel and time zone, the posts that are due, and why any has stopped."""

from zoneinfo import ZoneInfo

from bot.competitions.news import Calendar, Due, Kind, Stoppage, next_due
from bot.storage.database import IN_SHARD, Reader, Repository, Statement, Transaction, execute_all
from bot.tables.store import Shard

_ZONES_APART = 26 * 60 * 60
_AS_READ = "guild_id = ? AND kind = ? AND tournament_id = ? AND due_at = ?"
_NOTE_STOPPAGE = """
    INSERT INTO stoppages (guild_id, channel_id, of_a_night, deleted, told) VALUES (?, ?, ?, ?, 0)
    ON CONFLICT (guild_id, channel_id, of_a_night)
    DO UPDATE SET deleted = excluded.deleted, told = 0
"""


async def calendar_of(reader: Reader, guild: int) -> Calendar:
    sql = "SELECT channel_id, zone FROM calendars WHERE guild_id = ?"
    found = await reader.fetch(sql, guild)
    return next((Calendar(channel, zone and ZoneInfo(zone)) for channel, zone in found), Calendar())


def adding(due: Due) -> Statement:
    """Return the statement that sets when a post is next due. What was last posted is kept."""
    sql = """
        INSERT INTO news (guild_id, kind, tournament_id, due_at, try_at) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (guild_id, kind, tournament_id) DO UPDATE SET due_at = excluded.due_at,
            try_at = excluded.try_at, first_tried_at = NULL, last_message = NULL
    """
    return Statement(sql, (*_key(due), due.try_at))


class Calendars(Repository):
    """Stores what a server's managers set, and what they are yet to be told."""

    async def of(self, guild: int) -> Calendar:
        return await calendar_of(self._database, guild)

    async def set_channel(self, guild: int, channel: int | None, now: float) -> None:
        async with self._database.transaction() as transaction:
            await _set(transaction, guild, "channel_id", channel, now)
            sql = "DELETE FROM stoppages WHERE guild_id = ? AND of_a_night = 0"
            await transaction.execute(sql, guild)

    async def set_zone(self, guild: int, zone: ZoneInfo, now: float) -> None:
        async with self._database.transaction() as transaction:
            await _set(transaction, guild, "zone", zone.key, now)

    async def stop_news(self, guild: int, why: Stoppage, now: float) -> None:
        """Stop a server's news and note why, if that is still its channel."""
        if (await self.of(guild)).channel == why.channel:
            async with self._database.transaction() as transaction:
                await _set(transaction, guild, "channel_id", None, now)
                await transaction.execute(_NOTE_STOPPAGE, guild, *map(int, why))

    async def note_stoppage(self, guild: int, why: Stoppage) -> None:
        await self._write(_NOTE_STOPPAGE, guild, *map(int, why))

    async def stoppages(self, guild: int, *, untold: bool) -> list[Stoppage]:
        """List those that are `untold`, or else with them the one that still stops the news."""
        sql = """
            SELECT channel_id, of_a_night, deleted FROM stoppages
            WHERE guild_id = ? AND (told = 0 OR ? = 0) ORDER BY of_a_night, channel_id
        """
        found = await self._database.fetch(sql, guild, int(untold))
        return [Stoppage(channel, bool(night), bool(deleted)) for channel, night, deleted in found]

    async def note_told(self, guild: int) -> None:
        await self._database.write(
            Statement("DELETE FROM stoppages WHERE guild_id = ? AND of_a_night = 1", (guild,)),
            Statement("UPDATE stoppages SET told = 1 WHERE guild_id = ?", (guild,)),
        )


async def _set(
    transaction: Transaction, guild: int, column: str, value: object, now: float
) -> None:
    """Set the channel or the zone and, if that changes it, when the news is next due."""
    before = await calendar_of(transaction, guild)
    sql = f"""
        INSERT INTO calendars (guild_id, {column}) VALUES (?, ?)
        ON CONFLICT (guild_id) DO UPDATE SET {column} = excluded.{column}
    """
    await transaction.execute(sql, guild, value)
    after = await calendar_of(transaction, guild)
    if after.channel is None:
        sql = "UPDATE news SET try_at = NULL WHERE guild_id = ? AND tournament_id = 0"
        await transaction.execute(sql, guild)
    elif after != before:
        morning, season = (next_due(guild, k, now, after.zone) for k in (Kind.MORNING, Kind.SEASON))
        as_it_was = next_due(guild, Kind.SEASON, now, before.zone)
        if before.channel and season.due_at - as_it_was.due_at > _ZONES_APART:
            # The first morning of the month has already passed in the new zone.
            season = as_it_was
        await execute_all(transaction, [adding(morning), adding(season)])


class DuePosts(Repository):
    """Stores the posts that are due. Each write does nothing if another process was there first."""

    async def due(self, shard: Shard, now: float, most: int) -> list[Due]:
        """List those that should be tried now, reminders first."""
        sql = f"""
            SELECT guild_id, kind, due_at, try_at, tournament_id, posted, first_tried_at,
                last_message
            FROM news WHERE try_at <= ? AND {IN_SHARD}
            ORDER BY tournament_id = 0, try_at, guild_id, kind LIMIT ?
        """
        found = await self._database.fetch(sql, now, shard.of, shard.id, most)
        return [Due(guild, Kind(kind), *rest) for guild, kind, *rest in found]

    async def next_try(self, shard: Shard) -> float | None:
        sql = f"SELECT try_at FROM news WHERE try_at > 0 AND {IN_SHARD} ORDER BY try_at LIMIT 1"
        return await self._first(sql, shard.of, shard.id)

    async def claim(self, due: Due, tried: Due) -> bool:
        """Take the right to try a post, until it is next to be `tried`."""
        sql = f"""
            UPDATE news SET try_at = ?, first_tried_at = ?, last_message = ?
            WHERE {_AS_READ} AND try_at = ?
        """
        now_as = tried.try_at, tried.first_tried_at, tried.last_message
        return await self._changes_a_row(sql, *now_as, *_key(due), due.try_at)

    async def finish(self, due: Due, following: Due | None, posted: int) -> None:
        """Be done with a post, and put the `following` one of its kind in its place."""
        if following is None:
            await self._write(f"DELETE FROM news WHERE {_AS_READ}", *_key(due))
            return
        sql = f"""
            UPDATE news SET due_at = ?, try_at = ?, first_tried_at = NULL, last_message = NULL
            WHERE {_AS_READ} AND try_at IS NOT NULL
        """
        noting = "UPDATE news SET posted = ? WHERE guild_id = ? AND kind = ? AND posted < ?"
        await self._database.write(
            Statement(sql, (following.due_at, following.try_at, *_key(due))),
            Statement(noting, (posted, due.server, due.kind.value, posted)),
        )


def _key(due: Due) -> tuple[int, str, int, float]:
    return due.server, due.kind.value, due.tournament, due.due_at
