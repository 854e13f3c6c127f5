"""Results and ratings."""

from bot.storage.database import Database, Transaction, execute_all, inserting
from bot.tables.standings import Rating, Standing, Stats, is_rated, rerated, results
from bot.tables.table import Table


async def record_results(transaction: Transaction, table: Table, now: float) -> None:
    """Part of the transaction that ends a match, so that it counts exactly once."""
    finishers = results(table)
    guild, game = table.setup.place.guild, table.setup.game.name
    rows = [
        {
            "match_id": table.id,
            "user_id": result.user,
            "guild_id": guild,
            "game": game,
            "ended_at": now,
            "place": result.place,
            "won": int(result.won),
            "deals": table.deals_finished,
            "total": result.points,
        }
        for result in finishers
        if result.counts
    ]
    await execute_all(transaction, inserting("results", rows))
    if not (finishers and is_rated(table)):
        return
    before: dict[int | None, Rating] = {}
    new = Rating()
    # Writing first locks each row against a match ending elsewhere; one order avoids deadlock.
    for user in sorted(result.user for result in finishers if result.user is not None):
        await transaction.execute(
            """
            INSERT INTO ratings (guild_id, game, user_id, mu, sigma, matches)
            VALUES (?, ?, ?, ?, ?, 0)
            ON CONFLICT (guild_id, game, user_id) DO UPDATE SET matches = ratings.matches
            """,
            *(guild, game, user, new.mu, new.sigma),
        )
        sql = (
            "SELECT mu, sigma, matches FROM ratings WHERE guild_id = ? AND game = ? AND user_id = ?"
        )
        (row,) = await transaction.fetch(sql, guild, game, user)
        before[user] = Rating(*row)
    await transaction.execute_many(
        """
        UPDATE ratings SET mu = ?, sigma = ?, matches = ?
        WHERE guild_id = ? AND game = ? AND user_id = ?
        """,
        [
            (rating.mu, rating.sigma, rating.matches, guild, game, user)
            for user, rating in rerated(finishers, before).items()
        ],
    )


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stats(self, guild: int, user: int) -> list[Stats]:
        found = await self._database.fetch(
            """
            SELECT played.*, mu, sigma, ratings.matches FROM (
                SELECT game, COUNT(*), SUM(won), SUM(deals), SUM(total) FROM results
                WHERE user_id = ? AND guild_id = ? GROUP BY game
            ) AS played
            LEFT JOIN ratings ON ratings.game = played.game AND user_id = ? AND guild_id = ?
            ORDER BY played.game DESC
            """,
            *(user, guild) * 2,
        )
        return [
            Stats(game, matches, wins, deals, points, Rating(mu, sigma, rated) if rated else None)
            for game, matches, wins, deals, points, mu, sigma, rated in found
        ]

    async def by_rating(self, guild: int, game: str, limit: int, offset: int) -> list[Standing]:
        found = await self._database.fetch(
            """
            SELECT user_id, mu, sigma, matches FROM ratings
            WHERE guild_id = ? AND game = ? AND matches > 0
            ORDER BY mu DESC, user_id LIMIT ? OFFSET ?
            """,
            *(guild, game, limit, offset),
        )
        return [
            Standing(user, await self._name(guild, user), Rating(*rating))
            for user, *rating in found
        ]

    async def by_wins(
        self, guild: int, game: str, since: float, limit: int, offset: int
    ) -> list[Standing]:
        found = await self._database.fetch(
            """
            SELECT user_id, COUNT(*) AS wins FROM results
            WHERE guild_id = ? AND game = ? AND won = 1 AND ended_at >= ?
            GROUP BY user_id ORDER BY wins DESC, user_id LIMIT ? OFFSET ?
            """,
            *(guild, game, since, limit, offset),
        )
        return [Standing(user, await self._name(guild, user), wins) for user, wins in found]

    async def _name(self, guild: int, user: int) -> str:
        """The name they last played under in this server. Another server's may be private."""
        # CROSS JOIN makes SQLite start from the person's few matches, not the server's many.
        found = await self._database.fetch(
            """
            SELECT name FROM players CROSS JOIN matches
            WHERE user_id = ? AND id = match_id AND guild_id = ? ORDER BY match_id DESC LIMIT 1
            """,
            *(user, guild),
        )
        return str(found[0]["name"]) if found else ""
