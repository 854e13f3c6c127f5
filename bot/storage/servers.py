"""What is kept about a server, and deleting it once the bot has been removed."""

from bot.games.game import RulesT
from bot.games.options import Options
from bot.storage.counters import delete_matches
from bot.storage.database import Reader, Repository, Statement
from bot.tables.refusals import Denied, Why

CALL_EVERY = 30 * 60
_USE_NOTED_EVERY = 60
_BY_SERVER = (
    "tournaments",
    "ladders",
    "ratings",
    "voids",
    "bars",
    "daily_players",
    "house_rules",
    "calls",
    "notified",
    "welcomes",
    "calendars",
    "news",
    "stoppages",
    "departures",
)


class Servers(Repository):
    """Stores each server's house rules and departure, and deletes its data."""

    async def house_rules(self, guild: int, subject: str, model: type[RulesT]) -> RulesT:
        return model.model_validate_json(await _stored(self._database, guild, subject))

    async def set_house_rules(self, guild: int, subject: str, changes: Options) -> None:
        """Store the rules that were set on `changes`, and leave the others as they are."""
        sql = """
            INSERT INTO house_rules (guild_id, subject, rules) VALUES (?, ?, ?)
            ON CONFLICT (guild_id, subject) DO UPDATE SET rules = excluded.rules
        """
        async with self._database.transaction() as transaction:
            stored = await _stored(transaction, guild, subject)
            await transaction.execute(sql, guild, subject, changes.laid_over(stored))

    async def reset_house_rules(self, guild: int, subjects: list[str]) -> None:
        sql = "DELETE FROM house_rules WHERE guild_id = ? AND subject = ?"
        await self._database.write(*(Statement(sql, (guild, subject)) for subject in subjects))

    async def with_data(self) -> set[int]:
        sql = """
            SELECT DISTINCT guild_id FROM matches WHERE guild_id <> 0
            UNION SELECT guild_id FROM house_rules
            UNION SELECT guild_id FROM tournaments
            UNION SELECT guild_id FROM calls
            UNION SELECT guild_id FROM notified
            UNION SELECT guild_id FROM welcomes
            UNION SELECT guild_id FROM calendars
            UNION SELECT guild_id FROM bars
            UNION SELECT guild_id FROM daily_players
        """
        return set(await self._column(sql))

    async def departures(self) -> dict[int, float]:
        """Return, for each server that lacks the bot, when it was removed or last used."""
        sql = "SELECT guild_id, left_at FROM departures"
        return dict(map(tuple, await self._database.fetch(sql)))

    async def has_left(self, guild: int) -> bool:
        return bool(await self._first("SELECT 1 FROM departures WHERE guild_id = ?", guild))

    async def note_departure(self, guild: int, now: float) -> None:
        sql = "INSERT INTO departures (guild_id, left_at) VALUES (?, ?) ON CONFLICT DO NOTHING"
        await self._write(sql, guild, now)

    async def note_use(self, guild: int, now: float) -> None:
        """Put off the deletion of a server that lacks the bot, but still uses its commands."""
        sql = "UPDATE departures SET left_at = ? WHERE guild_id = ? AND left_at < ?"
        await self._write(sql, now, guild, now - _USE_NOTED_EVERY)

    async def note_return(self, guild: int) -> None:
        await self._write("DELETE FROM departures WHERE guild_id = ?", guild)

    async def claim_welcome(self, guild: int, joined_at: float, now: float) -> bool:
        """Take the right to welcome a server, which is given once each time that the bot joins."""
        sql = """
            INSERT INTO welcomes (guild_id, welcomed_at) VALUES (?, ?)
            ON CONFLICT (guild_id) DO UPDATE SET welcomed_at = excluded.welcomed_at
                WHERE welcomes.welcomed_at < ?
        """
        return await self._changes_a_row(sql, guild, max(now, joined_at), joined_at)

    async def give_back_welcome(self, guild: int) -> None:
        await self._write("DELETE FROM welcomes WHERE guild_id = ?", guild)

    async def delete(self, guild: int) -> None:
        async with self._database.transaction() as transaction:
            await delete_matches(transaction, "guild_id = ?", guild)
            for table in _BY_SERVER:
                await transaction.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild)
            await transaction.execute(
                """
                DELETE FROM handles
                WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.user_id = handles.user_id)
                """
            )


async def _stored(reader: Reader, guild: int, subject: str) -> str:
    sql = "SELECT rules FROM house_rules WHERE guild_id = ? AND subject = ?"
    return next((rules for (rules,) in await reader.fetch(sql, guild, subject)), "{}")


async def is_barred(reader: Reader, guild: int, user: int) -> bool:
    sql = "SELECT 1 FROM bars WHERE guild_id = ? AND user_id = ?"
    return bool(await reader.fetch(sql, guild, user))


class Bars(Repository):
    """Stores who is barred from each server."""

    async def of(self, guild: int) -> dict[int, float]:
        """Return when each was barred, by id, the latest first."""
        sql = "SELECT user_id, barred_at FROM bars WHERE guild_id = ? ORDER BY barred_at DESC, 1"
        return dict(map(tuple, await self._database.fetch(sql, guild)))

    async def holds_anywhere(self, user: int) -> bool:
        return bool(await self._database.fetch("SELECT 1 FROM bars WHERE user_id = ?", user))

    async def bar(self, guild: int, user: int, now: float) -> None:
        sql = """
            INSERT INTO bars (guild_id, user_id, barred_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING
        """
        await self._write(sql, guild, user, now)

    async def unbar(self, guild: int, user: int) -> bool:
        """Lift a bar, and return whether there was one."""
        sql = "DELETE FROM bars WHERE guild_id = ? AND user_id = ?"
        return await self._changes_a_row(sql, guild, user)


class Calls(Repository):
    """Stores the role and the people that each server calls to play, and limits how often."""

    async def role(self, guild: int) -> int | None:
        return await self._first("SELECT role_id FROM calls WHERE guild_id = ?", guild)

    async def set_role(self, guild: int, role: int | None) -> None:
        sql = """
            INSERT INTO calls (guild_id, role_id, called_at) VALUES (?, ?, 0)
            ON CONFLICT (guild_id) DO UPDATE SET role_id = excluded.role_id
        """
        await self._write(sql, guild, role)

    async def notified(self, guild: int) -> list[int]:
        """Return who wants to be called, without anyone who is barred."""
        sql = """
            SELECT user_id FROM notified
            WHERE guild_id = ? AND user_id NOT IN (SELECT user_id FROM bars WHERE guild_id = ?)
            ORDER BY user_id
        """
        return await self._column(sql, guild, guild)

    async def notify(self, guild: int, user: int) -> bool:
        """Add a person to those who are called, and return whether they were not already."""
        sql = "INSERT INTO notified (guild_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
        return await self._changes_a_row(sql, guild, user)

    async def stop_notifying(self, guild: int, user: int) -> None:
        await self._write("DELETE FROM notified WHERE guild_id = ? AND user_id = ?", guild, user)

    async def claim(self, guild: int, now: float) -> None:
        """Take the right to call, or raise Denied. Only one of those who ask together gets it."""
        async with self._database.transaction() as transaction:
            # A call in the future was made before the clock was put back.
            sql = """
                INSERT INTO calls (guild_id, called_at) VALUES (?, ?)
                ON CONFLICT (guild_id) DO UPDATE SET called_at = excluded.called_at
                    WHERE ABS(calls.called_at - excluded.called_at) >= ?
            """
            if await transaction.execute(sql, guild, now, CALL_EVERY):
                return
            sql = "SELECT called_at FROM calls WHERE guild_id = ?"
            ((called_at,),) = await transaction.fetch(sql, guild)
        raise Denied(Why.CALLED_LATELY, at=called_at + CALL_EVERY)

    async def give_back(self, guild: int) -> None:
        """Release the claim of a call that certainly did not go out."""
        await self._write("UPDATE calls SET called_at = 0 WHERE guild_id = ?", guild)
