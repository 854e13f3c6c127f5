"""Who beat whom on which day, and the seasons' points that follow from that."""

from collections.abc import Mapping, Sequence
from datetime import date

from cachetools import LRUCache

from bot.competitions.calendar.moments import MONTH
from bot.competitions.ratings import RatedPlace
from bot.competitions.seasons import beaten_in
from bot.storage.database import Database, Reader, Repository, Transaction, execute_all, inserting
from bot.storage.records.ladders import LadderKey, state_of
from bot.storage.records.voids import VOID_MATCHES
from bot.tables.ending import SeasonGain

_FIRST_DAY = date(1970, 1, 1).toordinal()
_LINES_CACHED = 100_000


async def record(
    transaction: Transaction, rated: Mapping[str, object], match: Sequence[RatedPlace], day: date
) -> None:
    """Store who beat whom. `rated` has the columns that name the match in rated_places."""
    rows = [
        {**rated, "day": _number(day), "user_id": user, "beaten": beaten}
        for user, beaten in beaten_in(match)
        if user > 0
    ]
    await execute_all(transaction, inserting("season_points", rows))


async def gains_in(reader: Reader, match_id: int) -> dict[int, SeasonGain]:
    """Return what a match added for each person who beat anyone in it, unless it is void."""
    sql = f"""
        SELECT user_id, COUNT(*), SUM(CASE WHEN EXISTS (
            SELECT 1 FROM season_points AS earlier
            WHERE (earlier.guild_id, earlier.game, earlier.day, earlier.user_id, earlier.beaten)
                    = (own.guild_id, own.game, own.day, own.user_id, own.beaten)
                AND earlier.number < own.number AND earlier.match_id NOT IN ({VOID_MATCHES})
        ) THEN 1 ELSE 0 END)
        FROM season_points AS own
        WHERE match_id = ? AND match_id NOT IN ({VOID_MATCHES}) GROUP BY user_id
    """
    found = await reader.fetch(sql, match_id)
    return {user: SeasonGain(beaten - again, again) for user, beaten, again in found}


async def forget(
    transaction: Transaction, user: int, pseudonyms: Mapping[LadderKey, int], today: date
) -> None:
    """Take a person out of the season in play, and leave their past ones under other numbers."""
    for key, pseudonym in pseudonyms.items():
        here = "guild_id = ? AND game = ?"
        sql = f"DELETE FROM season_points WHERE {here} AND day >= ? AND user_id = ?"
        await transaction.execute(sql, *key, _number(today.replace(day=1)), user)
        for column in "user_id", "beaten":
            sql = f"UPDATE season_points SET {column} = ? WHERE {here} AND {column} = ?"
            await transaction.execute(sql, pseudonym, *key, user)


class Seasons(Repository):
    """Reads each season's points, by id. Someone who has been forgotten has a negative one."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._past = LRUCache[object, Mapping[int, int]](_LINES_CACHED, lambda past: len(past) + 1)

    async def points(self, key: LadderKey, month: date) -> Mapping[int, int]:
        sql = f"""
            SELECT user_id, COUNT(*) FROM (
                SELECT DISTINCT day, user_id, beaten FROM season_points
                WHERE guild_id = ? AND game = ? AND day >= ? AND day < ?
                    AND match_id NOT IN ({VOID_MATCHES})
            ) AS points GROUP BY user_id
        """
        found = await self._database.fetch(sql, *key, _number(month), _number(month + MONTH))
        return dict(map(tuple, found))

    async def before(self, key: LadderKey, this_month: date) -> dict[date, Mapping[int, int]]:
        """Return the points of each earlier season in which any were won, the latest first."""
        # Voiding and forgetting raise the version.
        version, seasons = (await state_of(self._database, key)).version, {}
        sql = "SELECT MAX(day) FROM season_points WHERE guild_id = ? AND game = ? AND day < ?"
        month = this_month
        while (last := await self._first(sql, *key, _number(month))) is not None:
            month = date.fromordinal(_FIRST_DAY + last).replace(day=1)
            # A change of zone can still add to the month that has just ended.
            if month + MONTH == this_month or (key, version, month) not in self._past:
                self._past[key, version, month] = await self.points(key, month)
            seasons[month] = self._past[key, version, month]
        return seasons


def _number(day: date) -> int:
    return day.toordinal() - _FIRST_DAY
