"""People's records, and the leaderboards."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.competitions.ratings import Rating
from bot.competitions.standings import HeadToHead, Standing, Stats
from bot.storage.database import Repository, Row, in_batches
from bot.storage.records.voids import VOID_MATCHES, VOID_TOURNAMENTS


class Standings(Repository):
    """Reads people's records and the leaderboards, leaving out what is void."""

    async def stats(self, guild: int, user: int) -> list[Stats]:
        found = await self._database.fetch(
            f"""
            SELECT played.*, rating, ratings.matches, opponents FROM (
                SELECT game, COUNT(*), SUM(won), SUM(deals), SUM(total) FROM results
                WHERE user_id = ? AND guild_id = ? AND match_id NOT IN ({VOID_MATCHES})
                GROUP BY game
            ) AS played
            LEFT JOIN ratings ON ratings.game = played.game AND user_id = ? AND guild_id = ?
            ORDER BY played.game DESC
            """,
            *(user, guild) * 2,
        )
        records = {
            game: Stats(game, played, won, deals, points, Rating(*rating) if rating[1] else None)
            for game, played, won, deals, points, *rating in found
        }
        sql = f"""
            SELECT game, COUNT(*) FROM entrants CROSS JOIN tournaments
            WHERE user_id = ? AND champion = 1 AND id = tournament_id AND guild_id = ?
                AND id NOT IN ({VOID_TOURNAMENTS})
            GROUP BY game
        """
        for game, titles in await self._database.fetch(sql, user, guild):
            # A title can be won at tables that were all called off, and so count for nothing.
            played = records.get(game) or Stats(game, 0, 0, 0, 0, None)
            records[game] = replace(played, titles=titles)
        return list(records.values())

    async def head_to_head(self, guild: int, user: int, other: int) -> dict[str, HeadToHead]:
        """Compare two people's places, by game, in the matches that were a contest for both."""
        sql = f"""
            SELECT own.game, own.place - theirs.place FROM results AS own
            JOIN results AS theirs ON theirs.match_id = own.match_id AND theirs.user_id = ?
            WHERE own.user_id = ? AND own.guild_id = ? AND own.contested = 1
                AND theirs.contested = 1 AND own.match_id NOT IN ({VOID_MATCHES})
        """
        gaps = defaultdict(list)
        for game, gap in await self._database.fetch(sql, other, user, guild):
            gaps[game].append(gap)
        return {
            game: HeadToHead(sum(g < 0 for g in each), sum(g > 0 for g in each), each.count(0))
            for game, each in gaps.items()
        }

    async def by_rating(self, guild: int, game: str) -> list[Standing[Rating]]:
        sql = """
            SELECT user_id, rating, matches, opponents FROM ratings WHERE guild_id = ? AND game = ?
        """
        found = await self._named(guild, sql, guild, game)
        return [
            Standing(user, name, handle, Rating(*rating)) for name, handle, user, *rating in found
        ]

    async def by_wins(self, guild: int, game: str, since: float) -> list[Standing[int]]:
        """Count each person's wins, in matches in which another person finished a deal."""
        sql = f"""
            SELECT user_id, COUNT(*) AS wins FROM results
            WHERE guild_id = ? AND game = ? AND won = 1 AND ended_at >= ? AND contested = 1
                AND match_id NOT IN ({VOID_MATCHES})
            GROUP BY user_id
        """
        found = await self._named(guild, sql, guild, game, since)
        return [Standing(user, name, handle, wins) for name, handle, user, wins in found]

    async def with_names(self, guild: int, scores: Mapping[int, int]) -> list[Standing[int]]:
        """Make a board of people's scores, by id, without the barred."""
        found: list[Row] = []
        for users in in_batches(list(scores)):
            rows = ", ".join(["(CAST(? AS BIGINT))"] * len(users))
            sql = f"SELECT column1 AS user_id FROM (VALUES {rows}) AS given"
            found += await self._named(guild, sql, *users)
        return [Standing(user, name, handle, scores[user]) for name, handle, user in found]

    async def _named(self, guild: int, board: str, *parameters: object) -> Sequence[Row]:
        """Run a board's query without the barred, putting a name and handle before each row."""
        # CROSS JOIN makes SQLite start from the person's few matches, not the server's many.
        sql = f"""
            SELECT COALESCE((
                SELECT name FROM players CROSS JOIN matches
                WHERE user_id = board.user_id AND id = match_id AND guild_id = ?
                ORDER BY match_id DESC LIMIT 1
            ), ''), COALESCE(handle, ''), board.*
            FROM ({board}) AS board LEFT JOIN handles USING (user_id)
            WHERE board.user_id NOT IN (SELECT user_id FROM bars WHERE guild_id = ?)
            ORDER BY board.user_id
        """
        return await self._database.fetch(sql, guild, *parameters, guild)
