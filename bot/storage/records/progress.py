"""Each person's hints, accuracies and solo results, and the mistakes that they have to practise."""

from collections.abc import Mapping

from bot.competitions.progress import MATCHES_IN_A_TREND, Graded, PastMistake, SoloRecord
from bot.games.game import Level
from bot.storage.database import IN_SHARD, Reader, Repository, Transaction, execute_all, inserting
from bot.tables.ending import Grade
from bot.tables.store import Shard
from bot.tables.table import Table

_HINTED = """EXISTS (
    SELECT 1 FROM hints WHERE hints.match_id = own.match_id AND hints.user_id = own.user_id
)"""
_ONE_MISTAKE = "user_id = ? AND match_id = ? AND deal = ? AND choice = ?"
# A puzzle names a match's other players, so a server is shown none of another's.
_IN_SIGHT = """
    FROM mistakes CROSS JOIN matches
    WHERE user_id = ? AND id = match_id AND (guild_id IN (0, ?) OR ? = 0)
"""


async def request_grades(transaction: Transaction, table: Table) -> None:
    """Note that each person who finished a deal of a match that has ended is to be graded."""
    if table.setup.game.judge and table.deals_finished and not table.setup.stakes.practice:
        users = sorted({p.user for p in table.roster.players if p.user and p.finished_a_deal})
        rows = [{"match_id": table.id, "user_id": u, "pending": 1, "mistakes": 0} for u in users]
        await execute_all(transaction, inserting("grades", rows))


async def grades_in(reader: Reader, match_id: int) -> dict[int, Grade]:
    sql = f"""
        SELECT user_id, pending, accuracy, mistakes, {_HINTED} FROM grades AS own WHERE match_id = ?
    """
    return {
        user: Grade(bool(pending), accuracy, mistakes, bool(hinted))
        for user, pending, accuracy, mistakes, hinted in await reader.fetch(sql, match_id)
    }


class Grades(Repository):
    """Stores how well each person played each match."""

    async def note_hint(self, match_id: int, user: int) -> None:
        # Nothing is written for someone who was forgotten meanwhile.
        sql = """
            INSERT INTO hints (match_id, user_id)
            SELECT match_id, user_id FROM players WHERE match_id = ? AND user_id = ? LIMIT 1
            ON CONFLICT DO NOTHING
        """
        await self._write(sql, match_id, user)

    async def pending(self, shard: Shard, most: int) -> list[tuple[int, int]]:
        """List the matches and people that are yet to be graded, the latest first."""
        sql = f"""
            SELECT match_id, user_id FROM grades CROSS JOIN matches
            WHERE pending = 1 AND id = match_id AND {IN_SHARD}
            ORDER BY match_id DESC LIMIT ?
        """
        return [*map(tuple, await self._database.fetch(sql, shard.of, shard.id, most))]

    async def save(
        self,
        match_id: int,
        user: int,
        accuracy: float | None,
        mistakes: int,
        kept: Mapping[PastMistake, float],
    ) -> None:
        """Store a grade, with the cost of each mistake that is `kept`, if it is still pending."""
        sql = """
            UPDATE grades SET pending = 0, accuracy = ?, mistakes = ?
            WHERE match_id = ? AND user_id = ? AND pending = 1
        """
        new = {"user_id": user, "match_id": match_id, "round": 0, "missed": 0}
        rows = [new | {"deal": at.deal, "choice": at.choice, "cost": kept[at]} for at in kept]
        async with self._database.transaction() as transaction:
            if await transaction.execute(sql, accuracy, mistakes, match_id, user):
                await execute_all(transaction, inserting("mistakes", rows))

    async def trend(self, user: int, game: str) -> list[Graded]:
        sql = f"""
            SELECT accuracy, {_HINTED} FROM grades AS own CROSS JOIN matches
            WHERE user_id = ? AND accuracy IS NOT NULL AND id = match_id AND game = ?
            ORDER BY ended_at DESC, id DESC LIMIT ?
        """
        found = await self._database.fetch(sql, user, game, MATCHES_IN_A_TREND)
        return [Graded(accuracy, bool(hinted)) for accuracy, hinted in reversed(found)]

    async def solo_record(self, user: int) -> list[SoloRecord]:
        """Count the solo matches that have a result."""
        sql = f"""
            SELECT game, level, COUNT(*), SUM(won), SUM(CASE WHEN {_HINTED} THEN won ELSE 0 END)
            FROM players AS own JOIN places USING (match_id, number) CROSS JOIN matches
            WHERE user_id = ? AND id = own.match_id AND guild_id = 0
                AND NOT EXISTS (SELECT 1 FROM attempts WHERE attempts.match_id = id)
            GROUP BY game, level
        """
        found = await self._database.fetch(sql, user)
        return [SoloRecord(game, Level(level), *counts) for game, level, *counts in found]


class Mistakes(Repository):
    """Stores the mistakes that each person is yet to get right."""

    async def count(self, user: int, guild: int) -> int:
        return await self._number(f"SELECT COUNT(*) {_IN_SIGHT}", user, guild, int(bool(guild)))

    async def next(self, user: int, guild: int) -> PastMistake | None:
        """Return the one that has waited longest. New ones come first, from the latest match."""
        sql = f"""
            SELECT match_id, deal, choice {_IN_SIGHT}
            ORDER BY round, ended_at DESC, match_id DESC, cost DESC LIMIT 1
        """
        found = await self._database.fetch(sql, user, guild, int(bool(guild)))
        return PastMistake(*found[0]) if found else None

    async def note_dealt(self, user: int, mistake: PastMistake) -> None:
        sql = f"""
            UPDATE mistakes
            SET missed = 0, round = (SELECT MAX(round) + 1 FROM mistakes WHERE user_id = ?)
            WHERE {_ONE_MISTAKE}
        """
        await self._write(sql, user, user, *mistake)

    async def note_missed(self, user: int, mistake: PastMistake) -> None:
        await self._write(f"UPDATE mistakes SET missed = 1 WHERE {_ONE_MISTAKE}", user, *mistake)

    async def note_solved(self, user: int, mistake: PastMistake) -> bool:
        """Drop it unless it has been missed since it was dealt. Returns whether it is gone."""
        await self._write(
            f"DELETE FROM mistakes WHERE {_ONE_MISTAKE} AND missed = 0", user, *mistake
        )
        return not await self._first(f"SELECT 1 FROM mistakes WHERE {_ONE_MISTAKE}", user, *mistake)

    async def drop(self, user: int, mistake: PastMistake) -> None:
        await self._write(f"DELETE FROM mistakes WHERE {_ONE_MISTAKE}", user, *mistake)
