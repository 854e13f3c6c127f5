"""Tournaments and their entrants."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from bot.competitions.news import reminder_of
from bot.competitions.tournaments.service import Unsettled
from bot.competitions.tournaments.tournament import (
    Entrant,
    Finish,
    Plan,
    Removal,
    Round,
    Tournament,
    Venue,
)
from bot.storage import servers
from bot.storage.counters import next_id
from bot.storage.database import (
    IN_SHARD,
    Reader,
    Repository,
    Row,
    Statement,
    inserting,
    updating,
)
from bot.storage.news import adding
from bot.storage.records.voids import VOID_ALONE, VOID_TOURNAMENTS
from bot.storage.sight import Sight
from bot.storage.tables.clocks import OPEN_IN_SHARD
from bot.storage.tables.setups import columns_of, setup_from
from bot.tables.refusals import Denied, Why
from bot.tables.store import Shard

log = logging.getLogger(__name__)

_PLAN = TypeAdapter(Plan)
_ROUNDS = TypeAdapter(tuple[Round, ...])
# These are in fixtures and voids, which are written without a change to the rounds.
_KEPT_ELSEWHERE = {"__all__": {"sittings": {"__all__": {"venue", "void"}}}}


class Tournaments(Repository):
    """Stores tournaments, as a `TournamentStore`, and finds them by channel or person."""

    async def new_id(self) -> int:
        return await next_id(self._database, "tournaments")

    async def save(self, before: Tournament | None, after: Tournament, *opened: Tournament) -> None:
        new = (statement for each in opened for statement in _changes(None, each))
        await self._database.write(*_changes(before, after), *new)

    async def load(self, tournament_id: int) -> Tournament:
        try:
            async with self._database.snapshot() as snapshot:
                return await read(snapshot, tournament_id)
        except Denied as refusal:
            if refusal.why is Why.TOURNAMENT_PARKED:
                await self._park(tournament_id)
            raise

    async def is_barred(self, guild: int, user: int) -> bool:
        return await servers.is_barred(self._database, guild, user)

    async def latest_in(self, channel: int, *, begun: bool = False) -> int | None:
        """Find the last that was active there, of all or of those that have `begun`."""
        sql = """
            SELECT id FROM tournaments WHERE channel_id = ? AND (rounds <> '[]' OR ? = 0)
            ORDER BY active_at DESC, id DESC LIMIT 1
        """
        return await self._first(sql, channel, int(begun))

    async def open_in_channel(self, channel: int) -> list[int]:
        sql = """
            SELECT id FROM tournaments WHERE channel_id = ? AND ending IS NULL
            ORDER BY COALESCE(night_at, 0), id
        """
        return await self._column(sql, channel)

    async def played_in(self, thread: int) -> int | None:
        """Find the tournament whose table was the last in a thread."""
        sql = """
            SELECT tournament_id FROM fixtures
            WHERE match_id = (SELECT MAX(id) FROM matches WHERE channel_id = ?)
        """
        return await self._first(sql, thread)

    async def unsettled(self, shard: Shard) -> list[Unsettled]:
        """List those that are not yet shown to be over, or still have a table open."""
        sql = f"""
            SELECT id, version, CASE WHEN ending IS NULL AND rounds = '[]' THEN night_at END
            FROM tournaments WHERE id IN (
                SELECT id FROM tournaments WHERE final_shown = 0 AND {IN_SHARD}
                UNION SELECT tournament_id FROM matches CROSS JOIN fixtures
                WHERE {OPEN_IN_SHARD} AND guild_id > 0 AND match_id = id
            )
        """
        found = await self._database.fetch(sql, shard.of, shard.id, shard.of, shard.id)
        return [Unsettled(*row) for row in found]

    async def open_for(self, user: int) -> list[int]:
        sql = """
            SELECT id FROM entrants CROSS JOIN tournaments
            WHERE user_id = ? AND id = tournament_id AND ending IS NULL
        """
        return await self._column(sql, user)

    async def open_in(self, guild: int) -> list[int]:
        sql = "SELECT id FROM tournaments WHERE guild_id = ? AND ending IS NULL"
        return await self._column(sql, guild)

    async def count_organised(self, guild: int, user: int) -> int:
        sql = """
            SELECT id FROM entrants CROSS JOIN tournaments
            WHERE user_id = ? AND id = tournament_id AND number = organised_by
                AND guild_id = ? AND ending IS NULL
        """
        return len(await self._column(sql, user, guild))

    async def history(self, sight: Sight, limit: int, offset: int) -> list[int]:
        """List those that were started and are over, the latest first."""
        sql = f"""
            SELECT id FROM tournaments
            WHERE guild_id = ? AND ending <> 'parked' AND rounds <> '[]' AND (
                {sight.covers("channel_id")}
                OR id IN (SELECT tournament_id FROM entrants WHERE user_id = ?)
            )
            ORDER BY active_at DESC, id DESC LIMIT ? OFFSET ?
        """
        guild, user, channels = sight
        return await self._column(sql, guild, *channels, user, limit, offset)

    async def _park(self, tournament_id: int) -> None:
        """Free the channel, and keep every row for whoever looks into it."""
        sql = "SELECT guild_id FROM tournaments WHERE id = ? AND COALESCE(ending, '') <> 'parked'"
        for guild in await self._column(sql, tournament_id):
            log.error("server=%d tournament=%d is parked", guild, tournament_id)
            sql = "UPDATE tournaments SET ending = 'parked', final_shown = 1 WHERE id = ?"
            await self._write(sql, tournament_id)


async def read(reader: Reader, tournament_id: int) -> Tournament:
    """Read a tournament. Raises Denied if it is missing or damaged."""
    sql = f"SELECT *, id IN ({VOID_TOURNAMENTS}) AS void FROM tournaments WHERE id = ?"
    found = await reader.fetch(sql, tournament_id)
    if not found:
        raise Denied(Why.NO_TOURNAMENT)
    sql = "SELECT * FROM entrants WHERE tournament_id = ? ORDER BY number"
    entrants = await reader.fetch(sql, tournament_id)
    sql = f"""
        SELECT round, number, id, channel_id, id IN ({VOID_ALONE}) FROM fixtures CROSS JOIN matches
        WHERE tournament_id = ? AND id = match_id
    """
    fixtures = await reader.fetch(sql, tournament_id)
    try:
        return _tournament_from(found[0], entrants, fixtures)
    except (ValueError, KeyError, TypeError):
        raise Denied(Why.TOURNAMENT_PARKED) from None


def _changes(before: Tournament | None, after: Tournament) -> Iterator[Statement]:
    yield _row(before, after)
    yield from changed_entrants(before, after)
    if before is None and after.plan.night_at:
        yield adding(reminder_of(after))


def _row(before: Tournament | None, after: Tournament) -> Statement:
    columns: dict[str, object] = {
        "rounds": _ROUNDS.dump_json(after.rounds, exclude=_KEPT_ELSEWHERE).decode(),
        "plan": _PLAN.dump_json(after.plan).decode(),
        "version": after.version,
        "active_at": after.active_at,
        "paused": int(after.paused),
        "nudged": int(after.nudged),
        "snag": after.blocker and after.blocker.name,
        "ending": after.ending and after.ending.value,
        "organised_by": after.organised_by,
        "ended_by": after.ended_by,
        "kick_codes": " ".join(map(str, after.kick_codes)),
        "ruled_by": " ".join(map(str, after.ruled_by)),
    }
    if before:
        return updating("tournaments", columns, before.id, before.version)
    setup = columns_of(after.setup)
    columns |= {name: setup[name] for name in ("guild_id", "channel_id", "game")}
    columns |= {"setup": json.dumps(setup), "night_at": after.plan.night_at}
    return inserting("tournaments", [{"id": after.id, **columns}])[0]


def changed_entrants(before: Tournament | None, after: Tournament) -> Iterator[Statement]:
    old = dict(enumerate(before.entrants if before else ()))
    for number, entrant in enumerate(after.entrants):
        if old.get(number) != entrant:
            sql = "DELETE FROM entrants WHERE tournament_id = ? AND number = ?"
            yield Statement(sql, (after.id, number))
            row = {
                "tournament_id": after.id,
                "number": number,
                "user_id": entrant.user,
                "name": entrant.name,
                "handle": entrant.handle,
                "playing": int(entrant.playing),
                "joined_in": entrant.joined_in,
                "champion": int(entrant.champion),
                "removed": entrant.removed and entrant.removed.value,
            }
            yield from inserting("entrants", [row])


def _tournament_from(row: Row, entrants: Sequence[Row], fixtures: Sequence[Row]) -> Tournament:
    venues = {(each[0], each[1]): Venue(each[2], each[3]) for each in fixtures}
    void = {(each[0], each[1]) for each in fixtures if each[4]}
    rounds = (
        replace(
            each,
            sittings=tuple(
                replace(
                    sitting,
                    venue=venues.get((round_number, number)),
                    void=(round_number, number) in void,
                )
                for number, sitting in enumerate(each.sittings, 1)
            ),
        )
        for round_number, each in enumerate(_ROUNDS.validate_json(row["rounds"]), 1)
    )
    return Tournament(
        id=row["id"],
        setup=setup_from(json.loads(row["setup"]) | {"parent_id": None}),
        plan=_PLAN.validate_json(row["plan"]),
        entrants=tuple(map(_entrant_from, entrants)),
        active_at=float(row["active_at"]),
        rounds=tuple(rounds),
        paused=bool(row["paused"]),
        nudged=bool(row["nudged"]),
        blocker=Why[row["snag"]] if row["snag"] else None,
        ending=Finish(row["ending"]) if row["ending"] else None,
        organised_by=row["organised_by"],
        ended_by=row["ended_by"],
        kick_codes=tuple(map(int, row["kick_codes"].split())),
        ruled_by=tuple(map(int, row["ruled_by"].split())),
        void=bool(row["void"]),
        version=row["version"],
    )


def _entrant_from(row: Row) -> Entrant:
    return Entrant(
        user=row["user_id"],
        name=row["name"],
        handle=row["handle"],
        playing=bool(row["playing"]),
        joined_in=row["joined_in"],
        champion=bool(row["champion"]),
        removed=Removal(row["removed"]) if row["removed"] else None,
    )
