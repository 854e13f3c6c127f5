"""Where the bot's messages are, so that it edits the same ones after a restart."""

from typing import NamedTuple

from bot.storage.database import Database, Statement

EVERYONE = 0
"""In place of a person, for a public message."""


class PostKey(NamedTuple):
    kind: str
    user: int = EVERYONE


class Post(NamedTuple):
    channel: int | None = None
    message: int | None = None
    deal: int = 0
    embeds: bool = True
    files: bool = True
    """Whether the bot may embed, and attach, in that channel."""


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

    async def left_over(self) -> list[int]:
        """Matches that are over, but whose messages do not say so yet."""
        sql = """
            SELECT DISTINCT match_id FROM posts CROSS JOIN matches
            WHERE id = match_id AND ending <> 'parked'
        """
        return [table_id for (table_id,) in await self._database.fetch(sql)]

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
