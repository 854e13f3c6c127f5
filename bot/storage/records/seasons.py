"""Who beat whom on which day, and the seasons' points that follow from that."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import count

from cachetools import LRUCache

from bot.competitions.calendar.moments import MONTH, local
from bot.competitions.ratings import RatedPlace
from bot.competitions.seasons import beaten_in
from bot.storage.database import Database, Reader, Repository, Transaction, execute_all, inserting
from bot.storage.news import calendar_of
from bot.storage.records.ladders import LadderKey, state_of
from bot.storage.records.voids import VOID_MATCHES
from bot.storage.servers import is_barred
from bot.tables.admission import kick_code
from bot.tables.ending import SeasonGain

_FIRST_DAY = date(1970, 1, 1).toordinal()
_LOWEST_CODE = -10_000
_CODES = f"beaten BETWEEN {_LOWEST_CODE} AND -1"
_LINES_CACHED = 100_000


async def record(
    transaction: Transaction, rated: Mapping[str, object], match: Sequence[RatedPlace], day: date
) -> None:
    """Store who beat whom. `rated` has the columns that name the match in rated_places."""
    number = _number(day)
    sql = (
        f"SELECT beaten FROM season_points WHERE guild_id = ? AND game = ? AND day = ? AND {_CODES}"
    )
    codes = {
        code for (code,) in await transaction.fetch(sql, rated["guild_id"], rated["game"], number)
    }
    known_as = {me.user: code for me in match if (code := _code(me.user, number)) in codes}
    # Someone who was forgotten in mid-match cannot be known again, and may be the same each time.
    known_as |= zip((me.user for me in match if me.user < 0), count(_LOWEST_CODE - 1, -1))
    rows = [
        {**rated, "day": number, "user_id": user, "beaten": known_as.get(beaten, beaten)}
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
    transaction: Transaction, user: int, pseudonyms: Mapping[LadderKey, int], now: float
) -> None:
    """Take a person out of the season in play, and leave their past ones under other numbers.

    Where they are barred they leave every season. Whoever has beaten them today cannot again.
    Their rated places must already be under the `pseudonyms`.
    """
    theirs = "match_id IN (SELECT match_id FROM rated_places WHERE user_id = ?)"
    for key, pseudonym in pseudonyms.items():
        today = local(now, (await calendar_of(transaction, key.guild)).zone).date()
        barred, day = await is_barred(transaction, key.guild, user), _number(today)
        sql = f"DELETE FROM season_points WHERE {theirs} AND user_id = ? AND day >= ?"
        await transaction.execute(sql, pseudonym, user, 0 if barred else day - today.day + 1)
        sql = f"UPDATE season_points SET beaten = ? WHERE {theirs} AND beaten = ? AND day = ?"
        await transaction.execute(sql, _code(user, day), pseudonym, user, day)
        for column in "user_id", "beaten":
            sql = f"UPDATE season_points SET {column} = ? WHERE {theirs} AND {column} = ?"
            await transaction.execute(sql, pseudonym, pseudonym, user)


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

    async def drop_codes_before(self, day: date) -> None:
        """Put random numbers in place of the codes of days that are over."""
        sql = f"UPDATE season_points SET beaten = beaten - ? WHERE {_CODES} AND day < ?"
        await self._write(sql, 2**32 + secrets.randbits(60), _number(day))


def _code(user: int, day: int) -> int:
    """Return what stands for a forgotten person on one day. It is too short to name them."""
    return -1 - kick_code(day, user)


def _number(day: date) -> int:
    return day.toordinal() - _FIRST_DAY
