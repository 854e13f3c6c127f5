"""What delivery remembers: where its messages are, and whose turn it is to open a DM."""

from collections.abc import Callable
from contextlib import suppress

from bot.storage.database import IN_SHARD, Database, Repository, Statement
from bot.storage.tables.clocks import OPEN_IN_SHARD
from bot.tables.posts import DMS_STOP_FOR, Kind, Listed, Post, PostKey, Shown, Wait
from bot.tables.store import Conflict, Shard, Unavailable

_SAVE_SHOWN = """
    INSERT INTO shown (match_id, version, clock_moved)
    SELECT id, ?, 0 FROM matches WHERE id = ? AND ending IS NULL
    ON CONFLICT (match_id) DO UPDATE SET version = excluded.version, clock_moved = 0
"""
_FORGET_SHOWN = "DELETE FROM shown WHERE match_id = ?"

_SET = """
    INSERT INTO dm_lane (id, next_at, stopped) VALUES (1, ?, ?)
    ON CONFLICT (id) DO UPDATE SET next_at = excluded.next_at, stopped = excluded.stopped
"""


class Posts(Repository):
    """Stores where each table's messages are, and which version they show."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._unsaved: dict[int, int | None] = {}
        self._until_restart: dict[int, int | None] = {}

    async def of(self, table_id: int) -> dict[PostKey, Post]:
        found = await self._database.fetch("SELECT * FROM posts WHERE match_id = ?", table_id)
        return {
            PostKey(row["kind"], row["user_id"]): Post(
                row["channel_id"],
                row["message_id"],
                row["deal"],
                bool(row["embeds"]),
                bool(row["files"]),
            )
            for row in found
        }

    async def to_keep_up(self, shard: Shard) -> list[Listed]:
        """List open tables in channels, and those yet to say that they are over. Busiest first."""
        sql = f"""
            SELECT id, guild_id, channel_id, matches.version, active_at,
                CASE WHEN shown.version = matches.version THEN clock_moved ELSE 1 END
            FROM matches LEFT JOIN shown ON match_id = id WHERE {OPEN_IN_SHARD} AND guild_id > 0
            UNION SELECT id, guild_id, matches.channel_id, version, active_at, 1
            FROM posts CROSS JOIN matches
            WHERE id = match_id AND ending <> 'parked' AND {IN_SHARD}
            ORDER BY active_at DESC
        """
        found = await self._database.fetch(sql, shard.of, shard.id, shard.of, shard.id)
        return [
            Listed(
                table, server, channel, at, bool(behind) and self._until_restart.get(table) != at
            )
            for table, server, channel, at, _active, behind in found
        ]

    async def save(self, table_id: int, key: PostKey, post: Post) -> None:
        # Nothing is written for someone who was forgotten while their DM was on its way.
        sql = """
            INSERT INTO posts (match_id, kind, user_id, channel_id, message_id, deal, embeds, files)
            SELECT id, ?, ?, ?, ?, ?, ?, ? FROM matches
            WHERE id = ? AND CAST(? AS BIGINT) IN (
                SELECT user_id FROM players WHERE match_id = id UNION SELECT 0
            )
            ON CONFLICT (match_id, kind, user_id) DO UPDATE SET
                channel_id = excluded.channel_id, message_id = excluded.message_id,
                deal = excluded.deal, embeds = excluded.embeds, files = excluded.files
        """
        columns = *key, post.channel, post.message, post.deal, int(post.embeds), int(post.files)
        await self._write(sql, *columns, table_id, key.user)

    async def clear(self, table_id: int) -> None:
        self._until_restart.pop(table_id, None)
        posts = Statement("DELETE FROM posts WHERE match_id = ?", (table_id,))
        await self._database.write(posts, Statement(_FORGET_SHOWN, (table_id,)))

    async def shown(self, table_id: int) -> Shown | None:
        for noted in self._until_restart, self._unsaved:
            if table_id in noted:
                return None if (version := noted[table_id]) is None else Shown(version)
        sql = "SELECT version, clock_moved FROM shown WHERE match_id = ?"
        found = await self._database.fetch(sql, table_id)
        return Shown(found[0][0], bool(found[0][1])) if found else None

    def note_shown(
        self, table_id: int, version: int | None, *, until_restart: bool = False
    ) -> None:
        self._until_restart.pop(table_id, None)
        self._unsaved[table_id] = None if until_restart else version
        if until_restart:
            self._until_restart[table_id] = version

    async def save_shown(self) -> None:
        if not (noted := dict(self._unsaved)):
            return
        known = [(version, table) for table, version in noted.items() if version is not None]
        unknown = [(table,) for table, version in noted.items() if version is None]
        async with self._database.transaction() as transaction:
            await transaction.execute_many(_SAVE_SHOWN, known)
            await transaction.execute_many(_FORGET_SHOWN, unknown)
        self._unsaved = dict(self._unsaved.items() - noted.items())


async def forget_all_shown(database: Database) -> None:
    """Have every table redrawn at the next start, as messages are ahead of a restored copy."""
    if "shown" in await database.table_names():
        await database.write(Statement("DELETE FROM shown", ()))


class TournamentPosts(Repository):
    """Stores where each tournament's one message is, in the tournament's own row."""

    async def of(self, tournament_id: int) -> dict[PostKey, Post]:
        sql = "SELECT channel_id, message_id FROM tournaments WHERE id = ? AND final_shown = 0"
        found = await self._database.fetch(sql, tournament_id)
        return {PostKey("tournament"): Post(*row) for row in found}

    async def save(self, tournament_id: int, key: PostKey, post: Post) -> None:
        sql = "UPDATE tournaments SET message_id = ? WHERE id = ?"
        await self._write(sql, post.message, tournament_id)

    async def clear(self, tournament_id: int) -> None:
        await self._write("UPDATE tournaments SET final_shown = 1 WHERE id = ?", tournament_id)


_TOKEN_LIFE = 15 * 60


class Openings:
    """Stores the token of a public answer while it works, to find the answer after a crash."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    async def note(self, kind: Kind, opened: int, token: str) -> None:
        """Store a token if the database is there, as the answer must not fail for its sake."""
        now = self._now()
        with suppress(Unavailable):
            await self._database.write(
                Statement("DELETE FROM openings WHERE given_at < ?", (now - _TOKEN_LIFE,)),
                Statement(
                    "INSERT INTO openings (kind, id, token, given_at) VALUES (?, ?, ?, ?) "
                    "ON CONFLICT DO NOTHING",
                    (kind, opened, token, now),
                ),
            )

    async def token_of(self, kind: Kind, opened: int) -> str | None:
        sql = "SELECT token FROM openings WHERE kind = ? AND id = ? AND given_at >= ?"
        found = await self._database.fetch(sql, kind, opened, self._now() - _TOKEN_LIFE)
        return str(found[0]["token"]) if found else None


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
