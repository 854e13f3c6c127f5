"""Voiding a match or a tournament, undoing that, and working out again what followed from it."""

from contextlib import suppress

from bot.competitions.ratings import Ladder
from bot.competitions.tournaments import steps
from bot.storage.competitions import tournaments
from bot.storage.database import (
    Reader,
    Repository,
    Transaction,
    execute_all,
    in_batches,
    marks,
)
from bot.storage.records import ladders
from bot.storage.records.ladders import LadderKey
from bot.storage.records.voids import Kind, Voidable
from bot.tables.refusals import Denied


class Voiding(Repository):
    """Voids and restores matches and tournaments."""

    async def of(self, guild: int) -> list[Voidable]:
        """Return what is void in a server, the latest to be voided first."""
        return await _voided_in(self._database, guild)

    async def set_void(self, key: LadderKey, what: Voidable, void: bool, now: float) -> None:
        """Void it or restore it, with every rating and title that follows, in one transaction.

        The ratings are worked out beforehand, so the transaction adds only the matches that have
        ended meanwhile. If anything else has changed them, it starts again.
        """
        database = self._database
        while True:
            read = await ladders.state_of(database, key)
            others = set(await _voided_in(database, key.guild)) - {what}
            left_out = await _matches_in(database, others | {what} if void else others)
            ladder = Ladder()
            await ladders.replay(database, key, ladder, range(1, read.matches + 1), left_out)
            async with database.transaction() as transaction:
                locked = await ladders.lock(transaction, key)
                if locked.version == read.version:
                    since = range(read.matches + 1, locked.matches + 1)
                    await ladders.replay(transaction, key, ladder, since, left_out)
                    await ladders.replace_ratings(transaction, key, ladder)
                    await _mark(transaction, key.guild, what, void, now)
                    if what.kind is Kind.MATCH:
                        await _rework_title(transaction, what.id)
                    return


async def _voided_in(reader: Reader, guild: int) -> list[Voidable]:
    sql = "SELECT kind, voided_id FROM voids WHERE guild_id = ? ORDER BY voided_at DESC, 2 DESC"
    return [Voidable(Kind(kind), voided) for kind, voided in await reader.fetch(sql, guild)]


async def _matches_in(reader: Reader, voided: set[Voidable]) -> set[int]:
    matches = {each.id for each in voided if each.kind is Kind.MATCH}
    for batch in in_batches([each.id for each in voided if each.kind is Kind.TOURNAMENT]):
        sql = f"SELECT match_id FROM fixtures WHERE tournament_id IN {marks(batch)}"
        matches.update(match_id for (match_id,) in await reader.fetch(sql, *batch))
    return matches


async def _mark(
    transaction: Transaction, guild: int, what: Voidable, void: bool, now: float
) -> None:
    key = what.kind.value, what.id
    await transaction.execute("DELETE FROM voids WHERE kind = ? AND voided_id = ?", *key)
    if void:
        sql = "INSERT INTO voids (kind, voided_id, guild_id, voided_at) VALUES (?, ?, ?, ?)"
        await transaction.execute(sql, *key, guild, now)


async def _rework_title(transaction: Transaction, match_id: int) -> None:
    """Work a tournament's title out again, if the match was one of its tables."""
    sql = "SELECT tournament_id FROM fixtures WHERE match_id = ?"
    for (tournament_id,) in await transaction.fetch(sql, match_id):
        # This locks the row, and refuses any step that was worked out from the old points.
        sql = "UPDATE tournaments SET version = version + 1 WHERE id = ?"
        await transaction.execute(sql, tournament_id)
        with suppress(Denied):
            before = await tournaments.read(transaction, tournament_id)
            changes = tournaments.changed_entrants(before, steps.with_title(before))
            await execute_all(transaction, list(changes))
