"""Results and ratings."""

from collections.abc import Sequence
from dataclasses import replace

from bot.storage.database import Database, Row, Transaction, execute_all, inserting
from bot.tables.result import Result, result_of
from bot.tables.standings import Rating, Standing, Stats, entries, rerated
from bot.tables.table import Table
from bot.tables.tally import RatingChange


async def record_results(transaction: Transaction, table: Table, now: float) -> Table:
    """Part of the transaction that ends a match, so that it counts exactly once."""
    result = result_of(table)
    if not (result and table.counts):
        return table
    guild, game = table.setup.place.guild, table.setup.game.name
    rows = [
        {
            "match_id": table.id,
            "user_id": entry.user,
            "guild_id": guild,
            "game": game,
            "ended_at": now,
            "place": entry.place,
            "won": int(entry.won),
            "deals": entry.deals,
            "total": entry.points,
        }
        for entry in entries(table, result)
    ]
    await execute_all(transaction, inserting("results", rows))
    return await _rated(transaction, table, result) if table.rated else table


async def _rated(transaction: Transaction, table: Table, result: Result) -> Table:
    guild, game = table.setup.place.guild, table.setup.game.name
    before: dict[int | None, Rating] = {}
    new = Rating()
    # Writing first locks each row against a match ending elsewhere; one order avoids deadlock.
    for user in sorted(p.user for p in table.roster.sitters if p.user and p.from_deal == 1):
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
    after = rerated(table, result, before)
    await transaction.execute_many(
        """
        UPDATE ratings SET mu = ?, sigma = ?, matches = ?
        WHERE guild_id = ? AND game = ? AND user_id = ?
        """,
        [
            (rating.mu, rating.sigma, rating.matches, guild, game, user)
            for user, rating in after.items()
        ],
    )
    changes = {user: RatingChange(before[user].points, after[user].points) for user in after}
    await transaction.execute_many(
        """
        INSERT INTO tallies (match_id, user_id, rating_before, rating_after) VALUES (?, ?, ?, ?)
        ON CONFLICT (match_id, user_id) DO UPDATE
        SET rating_before = excluded.rating_before, rating_after = excluded.rating_after
        """,
        [(table.id, user, *change) for user, change in changes.items()],
    )
    return replace(table, ratings=changes)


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
        records = {
            game: Stats(
                game, played, won, deals, points, Rating(mu, sigma, rated) if rated else None
            )
            for game, played, won, deals, points, mu, sigma, rated in found
        }
        sql = """
            SELECT game, COUNT(*) FROM entrants CROSS JOIN tournaments
            WHERE user_id = ? AND champion = 1 AND id = tournament_id AND guild_id = ? GROUP BY game
        """
        for game, titles in await self._database.fetch(sql, user, guild):
            # A title can be won at tables that were all called off, and so count for nothing.
            played = records.get(game) or Stats(game, 0, 0, 0, 0, None)
            records[game] = replace(played, titles=titles)
        return list(records.values())

    async def by_rating(self, guild: int, game: str) -> list[Standing[Rating]]:
        sql = """
            SELECT user_id, mu, sigma, matches FROM ratings
            WHERE guild_id = ? AND game = ? AND matches > 0
        """
        found = await self._named(guild, sql, guild, game)
        return [
            Standing(user, name, handle, Rating(*rating)) for name, handle, user, *rating in found
        ]

    async def by_wins(self, guild: int, game: str, since: float) -> list[Standing[int]]:
        """In matches that another person played too."""
        sql = """
            SELECT user_id, COUNT(*) AS wins FROM results
            WHERE guild_id = ? AND game = ? AND won = 1 AND ended_at >= ? AND EXISTS (
                SELECT 1 FROM players
                WHERE match_id = results.match_id AND computer = 0 AND seat IS NOT NULL
                    AND status <> 'waiting' AND COALESCE(user_id, 0) <> results.user_id
            )
            GROUP BY user_id
        """
        found = await self._named(guild, sql, guild, game, since)
        return [Standing(user, name, handle, wins) for name, handle, user, wins in found]

    async def _named(self, guild: int, board: str, *parameters: object) -> Sequence[Row]:
        """Each row after its person's name and handle. Their name elsewhere may be private."""
        # CROSS JOIN makes SQLite start from the person's few matches, not the server's many.
        sql = f"""
            SELECT COALESCE((
                SELECT name FROM players CROSS JOIN matches
                WHERE user_id = board.user_id AND id = match_id AND guild_id = ?
                ORDER BY match_id DESC LIMIT 1
            ), ''), COALESCE(handle, ''), board.*
            FROM ({board}) AS board LEFT JOIN handles USING (user_id) ORDER BY board.user_id
        """
        return await self._database.fetch(sql, guild, *parameters)
