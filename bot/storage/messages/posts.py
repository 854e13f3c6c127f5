"""Where the bot's messages are, so that it edits the same ones after a restart."""

from typing import NamedTuple

from bot.storage.database import Database, Statement
from bot.storage.tables.clocks import OPEN_IN_SHARD
from bot.tables.store import Shard

EVERYONE = 0
"""In place of a person, for a public message."""


class PostKey(NamedTuple):
    kind: str
    user: int = EVERYONE


class Post(NamedTuple):
    channel: int | None = None
    message: int | None = None
    deal: int = 0
    """A DM's. For a table it counts the results left behind, and for a reminder, those sent."""
    embeds: bool = True
    files: bool = True
    """Whether the bot may embed, and attach, in that channel."""


class Listed(NamedTuple):
    table: int
    channel: int
    version: int


class Posts:
    def __init__(self, database: Database) -> None:
        self._database = database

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
        """Open tables in channels, and those yet to say that they are over. Busiest first."""
        sql = f"""
            SELECT id, channel_id, version, active_at FROM matches
            WHERE {OPEN_IN_SHARD} AND guild_id > 0
            UNION SELECT id, matches.channel_id, version, active_at FROM posts CROSS JOIN matches
            WHERE id = match_id AND ending <> 'parked' AND (guild_id >> 22) % ? = ?
            ORDER BY active_at DESC
        """
        found = await self._database.fetch(sql, shard.of, shard.id, shard.of, shard.id)
        return [Listed(*row[:3]) for row in found]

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
        await self._database.write(Statement(sql, (*columns, table_id, key.user)))

    async def clear(self, table_id: int) -> None:
        await self._database.write(Statement("DELETE FROM posts WHERE match_id = ?", (table_id,)))
