"""People's attempts at the daily, and each server's board of them."""

from datetime import date
from zlib import crc32

from bot.competitions.daily.attempts import Attempt
from bot.competitions.daily.deals import board_closes
from bot.competitions.standings import Standing
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.storage.database import Repository, Statement, Transaction
from bot.tables.roster import Person


class Attempts(Repository):
    """Reads attempts and boards. An attempt is written with its table, in `changes`."""

    async def of(self, user: int) -> list[Attempt]:
        """List a person's attempts, the latest first."""
        sql = """
            SELECT day, attempts.game, match_id, ending, lead, par, ended_at
            FROM attempts JOIN dailies USING (day, game) JOIN matches ON id = match_id
            WHERE user_id = ? ORDER BY day DESC, match_id DESC
        """
        found = []
        for text, game, table, ending, lead, par, ended_at in await self._database.fetch(sql, user):
            day = date.fromisoformat(text)
            late = ended_at is not None and ended_at >= board_closes(day)
            if game in GAMES:
                found.append(Attempt(day, GAMES[game], table, ending is None, lead, par, late))
        return found

    async def board(self, guild: int, day: date, game: AnyGame) -> list[Standing[float]]:
        """List those who finished it before its board closed, and are not barred."""
        sql = """
            SELECT user_id, name, COALESCE(handle, ''), lead
            FROM daily_players JOIN attempts USING (user_id) LEFT JOIN handles USING (user_id)
            WHERE guild_id = ? AND day = ? AND game = ? AND lead IS NOT NULL
                AND (SELECT ended_at FROM matches WHERE id = match_id) < ?
                AND user_id NOT IN (SELECT user_id FROM bars WHERE guild_id = ?)
            ORDER BY match_id
        """
        found = await self._database.fetch(
            sql, guild, str(day), game.name, board_closes(day), guild
        )
        return [Standing(*row) for row in found]

    async def days_played(self, guild: int, through: date) -> list[date]:
        """List the dates on which anyone on a server's board finished a daily."""
        sql = """
            SELECT DISTINCT day FROM daily_players JOIN attempts USING (user_id)
            WHERE guild_id = ? AND day <= ? AND lead IS NOT NULL
                AND user_id NOT IN (SELECT user_id FROM bars WHERE guild_id = ?)
        """
        found = await self._database.fetch(sql, guild, str(through), guild)
        return [date.fromisoformat(day) for (day,) in found]

    async def join_board(self, guild: int, person: Person) -> None:
        if not await self.is_on_board(guild, person.id):
            # Nothing is written for someone who was forgotten meanwhile.
            sql = """
                INSERT INTO daily_players (guild_id, user_id, name)
                SELECT CAST(? AS BIGINT), user_id, ? FROM attempts WHERE user_id = ? LIMIT 1
                ON CONFLICT DO NOTHING
            """
            await self._write(sql, guild, person.name, person.id)

    async def is_on_board(self, guild: int, user: int) -> bool:
        sql = "SELECT 1 FROM daily_players WHERE guild_id = ? AND user_id = ?"
        return bool(await self._database.fetch(sql, guild, user))

    async def is_used(self, user: int, day: date, game: AnyGame) -> bool:
        sql = "SELECT 1 FROM used_attempts WHERE day = ? AND game = ? AND code = ?"
        return bool(await self._database.fetch(sql, str(day), game.name, _code(user, str(day))))

    async def drop_marks_before(self, day: date) -> None:
        await self._write("DELETE FROM used_attempts WHERE day < ?", str(day))


def refusing_the_used(table_id: int, day: str, game: str, user: int) -> Statement:
    """Return a guard that fails if the person had this daily and was forgotten since.

    It follows the insert of their attempt, which waits for any deletion that is under way.
    """
    sql = """
        UPDATE attempts SET lead = lead WHERE match_id = ?
            AND NOT EXISTS (SELECT 1 FROM used_attempts WHERE day = ? AND game = ? AND code = ?)
    """
    return Statement(sql, (table_id, day, game, _code(user, day)), guard=True)


async def forget(transaction: Transaction, user: int, today: date) -> bool:
    """Delete a person's attempts, leaving a mark for each of today's. Returns whether any is."""
    sql = "SELECT day, game FROM attempts WHERE user_id = ?"
    found = [tuple(row) for row in await transaction.fetch(sql, user)]
    marks = [(day, game, _code(user, day)) for day, game in found if day >= str(today)]
    sql = "INSERT INTO used_attempts (day, game, code) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await transaction.execute_many(sql, marks)
    # By key, so that one begun since they were read is not deleted without its mark.
    sql = "DELETE FROM attempts WHERE user_id = ? AND day = ? AND game = ?"
    await transaction.execute_many(sql, [(user, *key) for key in found])
    return bool(marks)


def _code(user: int, day: str) -> int:
    """Return a code that knows someone again that day, and is too short to name them."""
    return crc32(f"{day} {user}".encode()) % 1_000_000
