"""Each server's ratings at each game, and the stored results that they follow from."""

import secrets
from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.competitions.ratings import SETTLED_AFTER_OPPONENTS, Ladder, RatedPlace, Rating
from bot.storage.database import Reader, Transaction, execute_all, inserting, marks
from bot.storage.records.voids import VOID_MATCHES, is_void
from bot.tables.ending import RatingChange
from bot.tables.result import Result
from bot.tables.table import Table

# A batch holds the event loop, and a connection that other reads share, for a few milliseconds.
_MATCHES_AT_ONCE = 200


class LadderKey(NamedTuple):
    """Whose ratings: one server's, at one game."""

    guild: int
    game: str


class LadderState(NamedTuple):
    """How many matches a ladder has rated, and its version for an optimistic lock."""

    matches: int = 0
    version: int = 0


def rated_places(result: Result) -> list[RatedPlace]:
    """Return the places of those who began a match."""
    return [
        RatedPlace(
            each.player.user or _pseudonym(), each.place, each.played, each.conceded, each.withheld
        )
        for each in result
        if each.player.from_deal == 1
    ]


async def rate(
    transaction: Transaction, table: Table, match: Sequence[RatedPlace]
) -> Mapping[str, object]:
    """Store a rated match's places and move the ratings. Returns the columns that name it."""
    key = LadderKey(table.setup.stakes.server, table.setup.game.name)
    number = (await lock(transaction, key, new_matches=1)).matches
    which = {"guild_id": key.guild, "game": key.game, "number": number, "match_id": table.id}
    columns = "user_id", *RatedPlace._fields[1:]
    rows = [which | dict(zip(columns, map(int, each), strict=True)) for each in match]
    await execute_all(transaction, inserting("rated_places", rows))
    if await is_void(transaction, table.id):
        return which
    ladder = await _part_of_ladder(transaction, key, [each.user for each in match])
    before = {each.user: ladder.rating_of(each.user).points for each in match}
    after = _of_people(ladder.add(match))
    await _store(transaction, key, after)
    await transaction.execute_many(
        "INSERT INTO tallies (match_id, user_id, rating_before, rating_after) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (match_id, user_id) DO UPDATE "
        "SET rating_before = excluded.rating_before, rating_after = excluded.rating_after",
        [(table.id, user, before[user], rating.points) for user, rating in after.items()],
    )
    return which


async def changes_in(reader: Reader, match_id: int) -> dict[int, RatingChange]:
    """Return what a match did to ratings, unless they have been worked out afresh since."""
    sql = """
        SELECT user_id, rating_before, rating_after
        FROM tallies JOIN rated_places USING (match_id, user_id) JOIN ladders USING (guild_id, game)
        WHERE match_id = ? AND rating_after IS NOT NULL AND number > reworked_through
    """
    return {user: RatingChange(*change) for user, *change in await reader.fetch(sql, match_id)}


async def state_of(reader: Reader, key: LadderKey) -> LadderState:
    sql = "SELECT matches, version FROM ladders WHERE guild_id = ? AND game = ?"
    return next((LadderState(*row) for row in await reader.fetch(sql, *key)), LadderState())


async def lock(transaction: Transaction, key: LadderKey, new_matches: int = 0) -> LadderState:
    """Keep every other writer from these ratings until the transaction ends."""
    sql = """
        INSERT INTO ladders (guild_id, game, matches, reworked_through, version)
        VALUES (?, ?, ?, 0, 0)
        ON CONFLICT (guild_id, game) DO UPDATE SET matches = ladders.matches + excluded.matches
    """
    await transaction.execute(sql, *key, new_matches)
    return await state_of(transaction, key)


async def replay(
    reader: Reader, key: LadderKey, ladder: Ladder, numbers: range, void: Container[int]
) -> None:
    """Add the stored matches that have those numbers to `ladder`, except the `void` ones."""
    sql = """
        SELECT match_id, user_id, place, played, conceded, withheld FROM rated_places
        WHERE guild_id = ? AND game = ? AND number >= ? AND number < ? ORDER BY number, user_id
    """
    for first in numbers[::_MATCHES_AT_ONCE]:
        rows = await reader.fetch(sql, *key, first, min(first + _MATCHES_AT_ONCE, numbers.stop))
        for match_id, places in groupby(rows, key=lambda row: row[0]):
            if match_id not in void:
                ladder.add([RatedPlace(*row[1:]) for row in places])


async def replace_ratings(transaction: Transaction, key: LadderKey, ladder: Ladder) -> None:
    await transaction.execute("DELETE FROM ratings WHERE guild_id = ? AND game = ?", *key)
    await _store(transaction, key, _of_people(ladder.ratings))
    sql = """
        UPDATE ladders SET reworked_through = matches, version = version + 1
        WHERE guild_id = ? AND game = ?
    """
    await transaction.execute(sql, *key)


async def rework_all(transaction: Transaction) -> None:
    """Work every rating out again from the stored results."""
    void = {match_id for (match_id,) in await transaction.fetch(VOID_MATCHES)}
    for guild, game, matches in await transaction.fetch(
        "SELECT guild_id, game, matches FROM ladders"
    ):
        key, ladder = LadderKey(guild, game), Ladder()
        await replay(transaction, key, ladder, range(1, matches + 1), void)
        await replace_ratings(transaction, key, ladder)


async def forget(transaction: Transaction, user: int) -> dict[LadderKey, int]:
    """Put a person's places under random numbers, so that others' ratings still follow."""
    sql = "SELECT DISTINCT guild_id, game FROM rated_places WHERE user_id = ? ORDER BY 1, 2"
    pseudonyms = {LadderKey(*key): _pseudonym() for key in await transaction.fetch(sql, user)}
    here = "guild_id = ? AND game = ?"
    for key, pseudonym in pseudonyms.items():
        await transaction.execute(f"UPDATE ladders SET version = version + 1 WHERE {here}", *key)
        sql = f"UPDATE rated_places SET user_id = ? WHERE user_id = ? AND {here}"
        await transaction.execute(sql, pseudonym, user, *key)
    return pseudonyms


def _pseudonym() -> int:
    return -1 - secrets.randbits(62)


def _of_people(ratings: dict[int, Rating]) -> dict[int, Rating]:
    """Leave out those who have been forgotten."""
    return {user: rating for user, rating in ratings.items() if user > 0}


async def _part_of_ladder(reader: Reader, key: LadderKey, users: Sequence[int]) -> Ladder:
    """Read as much of a ladder as a match between these people needs."""
    ladder = Ladder()
    sql = f"""
        SELECT user_id, rating, matches, opponents FROM ratings
        WHERE guild_id = ? AND game = ? AND user_id IN {marks(users)}
    """
    for user, *rating in await reader.fetch(sql, *key, *users):
        ladder.ratings[user] = Rating(*rating)
    sql = f"""
        SELECT DISTINCT theirs.user_id FROM rated_places AS mine CROSS JOIN rated_places AS theirs
        WHERE mine.user_id = ? AND mine.guild_id = ? AND mine.game = ?
            AND theirs.match_id = mine.match_id AND theirs.user_id <> mine.user_id
            AND theirs.played = 1 AND mine.match_id NOT IN ({VOID_MATCHES})
    """
    for user in users:
        if ladder.rating_of(user).opponents < SETTLED_AFTER_OPPONENTS:
            ladder.met[user] = {met for (met,) in await reader.fetch(sql, user, *key)}
    return ladder


async def _store(transaction: Transaction, key: LadderKey, ratings: dict[int, Rating]) -> None:
    which = {"guild_id": key.guild, "game": key.game}
    rows = [
        which | {"user_id": user, "rating": exact, "matches": matches, "opponents": opponents}
        for user, (exact, matches, opponents) in ratings.items()
    ]
    replacing = """
        ON CONFLICT (guild_id, game, user_id) DO UPDATE
        SET rating = excluded.rating, matches = excluded.matches, opponents = excluded.opponents
    """
    for new in inserting("ratings", rows):
        await transaction.execute(f"{new.sql} {replacing}", *new.parameters)
