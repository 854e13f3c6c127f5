"""Keeping each player's name in a server the latest that we have heard."""

from cachetools import LRUCache

from bot.storage.database import Database, Repository, Statement
from bot.tables.roster import Person

_CACHE_SIZE = 50_000


def noting_handle(user: int, handle: str) -> Statement:
    sql = """
        INSERT INTO handles (user_id, handle) VALUES (?, ?)
        ON CONFLICT (user_id) DO UPDATE SET handle = excluded.handle
    """
    return Statement(sql, (user, handle))


class Names(Repository):
    """Keeps each player's stored name up to date, with a cache of those that are."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._current = LRUCache[tuple[int, int], int](_CACHE_SIZE)
        """A hash of what is known to be up to date, so that most requests need no query."""

    async def is_behind(self, guild: int, person: Person) -> bool:
        """Return whether their stored name is stale. It never is if they have not played there."""
        key, latest = (guild, person.id), hash((person.name, person.handle))
        if self._current.get(key) == latest:
            return False
        sql = """
            SELECT 1 FROM players LEFT JOIN handles USING (user_id) CROSS JOIN matches
            WHERE user_id = ? AND id = match_id AND guild_id = ?
                AND (name <> ? OR COALESCE(handle, '') <> ?)
            UNION ALL SELECT 1 FROM daily_players LEFT JOIN handles USING (user_id)
            WHERE user_id = ? AND guild_id = ? AND (name <> ? OR COALESCE(handle, '') <> ?)
            LIMIT 1
        """
        if await self._database.fetch(sql, *(person.id, guild, person.name, person.handle) * 2):
            self._current.pop(key, None)
            return True
        self._current[key] = latest
        return False

    async def bring_up_to_date(self, guild: int, person: Person) -> None:
        """Store their name. An open table must be told through the table service as well."""
        sql = """
            UPDATE players SET name = ?
            WHERE user_id = ?
                AND EXISTS (SELECT 1 FROM matches WHERE id = match_id AND guild_id = ?)
        """
        as_entrant = """
            UPDATE entrants SET name = ?, handle = ?
            WHERE user_id = ?
                AND EXISTS (SELECT 1 FROM tournaments WHERE id = tournament_id AND guild_id = ?)
        """
        on_the_board = "UPDATE daily_players SET name = ? WHERE user_id = ? AND guild_id = ?"
        await self._database.write(
            Statement(on_the_board, (person.name, person.id, guild)),
            Statement(sql, (person.name, person.id, guild)),
            Statement(as_entrant, (person.name, person.handle, person.id, guild)),
            noting_handle(person.id, person.handle),
        )
