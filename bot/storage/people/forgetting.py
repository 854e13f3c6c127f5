"""Erasing a person, and erasing them again from a backup that has been restored.

It works on a database of any released format, as going back a release restores an older one.
"""

from collections.abc import Container, Iterable
from hashlib import blake2s
from typing import NamedTuple

from bot.competitions.daily.deals import date_at
from bot.storage import schema
from bot.storage.counters import delete_matches
from bot.storage.database import Database, Reader, Transaction
from bot.storage.records import attempts, ladders, seasons
from bot.tables.admission import kick_code

_OWN_ROWS = (
    *("results", "tallies", "ratings", "daily_players", "hints", "grades", "mistakes"),
    *("notified", "posts", "handles", "people", "links", "sessions", "presence"),
)
_WITH_IDS = (*_OWN_ROWS, "players", "entrants", "attempts", "rated_places")
_FIRST_FORMAT_WITH_REQUESTS = 9
ALL_REQUESTS = "SELECT digest, MAX(times) FROM forget_requests GROUP BY digest"
_NOTE_REQUEST = "INSERT INTO forget_requests (digest, times) VALUES (?, ?) ON CONFLICT DO NOTHING"
_NOTE_ERASURE = """
    INSERT INTO erasures (digest, times, scrubbed) VALUES (?, ?, 0)
    ON CONFLICT (digest) DO UPDATE SET times = excluded.times, scrubbed = 0
"""


class ForgetRequest(NamedTuple):
    """A person's latest use of /forgetme."""

    digest: str
    """Of their id. It finds them in a database that has the id, and does not show it."""
    times: int


async def forget(transaction: Transaction, user: int, now: float) -> bool:
    """Erase a person and note that they asked. Returns whether they had begun a daily today."""
    played_today, digest = await _erase(transaction, user, now, schema.TABLES), _digest(user)
    sql = "SELECT COALESCE(MAX(times), 0) + 1 FROM forget_requests WHERE digest = ?"
    ((times,),) = await transaction.fetch(sql, digest)
    await transaction.execute("DELETE FROM forget_requests WHERE digest = ?", digest)
    for sql in _NOTE_REQUEST, _NOTE_ERASURE:
        await transaction.execute(sql, digest, times)
    return played_today


async def requests(reader: Reader) -> list[ForgetRequest]:
    return [ForgetRequest(*row) for row in await reader.fetch(ALL_REQUESTS)]


async def catch_up(database: Database, asked: Iterable[ForgetRequest], now: float) -> int:
    """Carry out the requests that this database has not. Returns how many people it erased."""
    asked, tables = set(asked), await database.table_names()
    if "erasures" in tables:
        asked.update(await requests(database))
        done = dict(map(tuple, await database.fetch("SELECT digest, times FROM erasures")))
        asked = {request for request in asked if request.times > done.get(request.digest, 0)}
    if not asked:
        return 0
    ids = " UNION ".join(f"SELECT user_id FROM {table}" for table in _WITH_IDS if table in tables)
    digests = {request.digest for request in asked}
    async with database.exclusive() as transaction:
        for statement in schema.statements(_FIRST_FORMAT_WITH_REQUESTS):
            if "IF NOT EXISTS" in statement:
                await transaction.execute(statement)
        found = [user for (user,) in await transaction.fetch(ids) if _digest(user) in digests]
        for user in found:
            await _keep_kicks(transaction, user, tables)
            await _erase(transaction, user, now, tables)
        for sql in _NOTE_REQUEST, _NOTE_ERASURE:
            await transaction.execute_many(sql, sorted(asked))
    return len(found)


async def scrub(database: Database, *, quickly: bool) -> None:
    """Clear what has been erased out of the database's files, as far as can be done now."""
    if "erasures" not in await database.table_names():
        return
    waiting = await database.fetch("SELECT digest, times FROM erasures WHERE scrubbed = 0")
    if waiting and await database.scrub(quickly=quickly):
        async with database.transaction() as transaction:
            sql = "UPDATE erasures SET scrubbed = 1 WHERE digest = ? AND times = ?"
            await transaction.execute_many(sql, [tuple(row) for row in waiting])


async def _erase(transaction: Transaction, user: int, now: float, tables: Container[str]) -> bool:
    """Erase a person. Their seats in shared matches stay, nameless, to keep results whole."""
    theirs = "id IN (SELECT match_id FROM players WHERE user_id = ?)"
    await transaction.execute(f"UPDATE matches SET version = version + 1 WHERE {theirs}", user)
    played_today = "attempts" in tables and await attempts.forget(transaction, user, date_at(now))
    private = f"guild_id = 0 AND {theirs}"
    if "attempts" in tables:
        # A daily that was begun this instant keeps its attempt, or its player could have a second.
        private += " AND NOT EXISTS (SELECT 1 FROM attempts WHERE match_id = id)"
    await delete_matches(transaction, private, user)
    nameless = "SET user_id = NULL, name = ''"
    await transaction.execute(f"UPDATE players {nameless} WHERE user_id = ?", user)
    if "entrants" in tables:
        sql = f"UPDATE entrants {nameless}, handle = '', playing = 0 WHERE user_id = ?"
        await transaction.execute(sql, user)
    if "ladders" in tables:
        pseudonyms = await ladders.forget(transaction, user)
        if "season_points" in tables:
            await seasons.forget(transaction, user, pseudonyms, now)
    for table in _OWN_ROWS:
        if table in tables:
            await transaction.execute(f"DELETE FROM {table} WHERE user_id = ?", user)
    return played_today


async def _keep_kicks(transaction: Transaction, user: int, tables: Container[str]) -> None:
    """Leave the codes that keep a kicked person out, as the steps of a running bot would."""
    # Each column came in the same format as the table that stands for it here.
    kinds = {
        "handles": ("matches", "barred", "players", "match_id", "status"),
        "bars": ("tournaments", "kick_codes", "entrants", "tournament_id", "removed"),
    }
    for table, codes, members, key, status in (kinds[name] for name in kinds if name in tables):
        sql = f"""
            SELECT id FROM {table} JOIN {members} ON {key} = id
            WHERE ending IS NULL AND user_id = ? AND {status} = 'kicked'
        """
        for (kicked_from,) in await transaction.fetch(sql, user):
            sql = f"UPDATE {table} SET {codes} = {codes} || ? WHERE id = ?"
            await transaction.execute(sql, f" {kick_code(kicked_from, user)}", kicked_from)


def _digest(user: int | None) -> str:
    return blake2s(str(user).encode(), digest_size=16, person=b"satti").hexdigest()
