"""Storing what a match counts for as it ends, and reading back what followed from it."""

from collections import Counter

from bot.competitions.calendar.moments import local
from bot.competitions.standings import entries
from bot.storage.database import Reader, Transaction, execute_all, inserting
from bot.storage.news import calendar_of
from bot.storage.records import ladders, progress, seasons
from bot.storage.records.voids import VOID_MATCHES, is_void
from bot.tables.ending import Aftermath, Tally
from bot.tables.result import result_of
from bot.tables.table import Table


async def record(transaction: Transaction, table: Table, now: float) -> None:
    """Store a match's results and ratings. Call it in the transaction that ends the match."""
    await progress.request_grades(transaction, table)
    result = result_of(table)
    if not (result and table.counts):
        return
    rows = [
        {
            "match_id": table.id,
            "user_id": entry.user,
            "guild_id": table.setup.stakes.server,
            "game": table.setup.game.name,
            "ended_at": now,
            "place": entry.place,
            "won": int(entry.won),
            "deals": entry.deals,
            "total": entry.points,
            "contested": int(entry.contested),
        }
        for entry in entries(table, result)
    ]
    await execute_all(transaction, inserting("results", rows))
    if table.rated:
        places = ladders.rated_places(result)
        rated = await ladders.rate(transaction, table, places)
        calendar = await calendar_of(transaction, table.setup.stakes.server)
        await seasons.record(transaction, rated, places, local(now, calendar.zone).date())


async def aftermath(reader: Reader, match_id: int, rematch_of: int | None) -> Aftermath:
    return Aftermath(
        ratings=await ladders.changes_in(reader, match_id),
        season=await seasons.gains_in(reader, match_id),
        grades=await progress.grades_in(reader, match_id),
        tally=await _tally(reader, rematch_of or match_id, match_id),
        void=await is_void(reader, match_id),
    )


async def _tally(reader: Reader, first: int, last: int) -> Tally:
    sql = f"""
        SELECT match_id, user_id, won, finished_a_deal
        FROM places JOIN players USING (match_id, number)
        WHERE match_id IN (
            SELECT CAST(? AS BIGINT) UNION SELECT id FROM matches WHERE rematch_of = ? AND id <= ?
        ) AND match_id NOT IN ({VOID_MATCHES})
    """
    found = await reader.fetch(sql, first, first, last)
    wins = Counter(user for _match, user, won, _played in found if user and won)
    matches = len({match for match, _user, _won, played in found if played})
    # Until format 8, each match of a run held the tally of those before it.
    sql = """
        SELECT earlier_matches, user_id, earlier_wins
        FROM matches LEFT JOIN tallies ON match_id = id WHERE id = ?
    """
    earlier = await reader.fetch(sql, first)
    wins += Counter({user: won for _matches, user, won in earlier if won})
    return Tally(matches + (earlier[0][0] if earlier else 0), dict(wins))
