"""People's attempts at the daily, and each server's board of them."""

from datetime import date
from zlib import crc32

from bot.events.daily.attempts import Attempt
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.storage.database import Database, Statement
from bot.tables.roster import Person
from bot.tables.standings import Standing


class Attempts:
    """An attempt and its lead are written with its table, in `changes`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user: int) -> list[Attempt]:
        """The latest first."""
        sql = """
            SELECT day, attempts.game, match_id, ending, lead, par
            FROM attempts JOIN dailies USING (day, game) JOIN matches ON id = match_id
            WHERE user_id = ? ORDER BY day DESC, match_id DESC
        """
        return [
            Attempt(date.fromisoformat(day), GAMES[game], table, ending is None, lead, par)
            for day, game, table, ending, lead, par in await self._database.fetch(sql, user)
            if game in GAMES
        ]

    async def board(self, guild: int, day: date, game: AnyGame) -> list[Standing[float]]:
        sql = """
            SELECT user_id, name, COALESCE(handle, ''), lead
            FROM daily_players JOIN attempts USING (user_id) LEFT JOIN handles USING (user_id)
            WHERE guild_id = ? AND day = ? AND game = ? AND lead IS NOT NULL ORDER BY match_id
        """
        return [
            Standing(*row) for row in await self._database.fetch(sql, guild, str(day), game.name)
        ]

    async def join_board(self, guild: int, person: Person) -> None:
        if not await self.is_on_board(guild, person.id):
            # Nothing is written for someone who was forgotten meanwhile.
            sql = """
                INSERT INTO daily_players (guild_id, user_id, name)
                SELECT CAST(? AS BIGINT), user_id, ? FROM attempts WHERE user_id = ? LIMIT 1
                ON CONFLICT DO NOTHING
            """
            await self._database.write(Statement(sql, (guild, person.name, person.id)))

    async def is_on_board(self, guild: int, user: int) -> bool:
        sql = "SELECT 1 FROM daily_players WHERE guild_id = ? AND user_id = ?"
        return bool(await self._database.fetch(sql, guild, user))

    async def mark_used(self, user: int, day: date) -> bool:
        """Before forgetting someone, or that would be a second go. Returns whether any is."""
        sql = "INSERT INTO used_attempts (day, game, code) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        marks = [
            Statement(sql, (str(day), attempt.game.name, _code(user, day)))
            for attempt in await self.of(user)
            if attempt.day == day
        ]
        if marks:
            await self._database.write(*marks)
        return bool(marks)

    async def is_used(self, user: int, day: date, game: AnyGame) -> bool:
        sql = "SELECT 1 FROM used_attempts WHERE day = ? AND game = ? AND code = ?"
        return bool(await self._database.fetch(sql, str(day), game.name, _code(user, day)))

    async def drop_marks_before(self, day: date) -> None:
        await self._database.write(Statement("DELETE FROM used_attempts WHERE day < ?", [str(day)]))


def _code(user: int, day: date) -> int:
    """Enough to know someone again that day, and too short to name them."""
    return crc32(f"{day} {user}".encode()) % 1_000_000
