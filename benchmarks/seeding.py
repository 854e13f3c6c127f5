"""Filling a database through the bot's own storage code, far faster than by playing."""

import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.match import Match
from bot.storage import schema
from bot.storage.database import execute_all
from bot.tables.clock import Clock
from bot.tables.result import placed
from bot.tables.roster import Player, Roster
from bot.tables.setup import Channel, Setup
from bot.tables.table import Table

SEATS = 4


class BulkWriter:
    """Takes the place of a Database, with no thread and one commit for everything."""

    def __init__(self, connection):
        self._connection = connection

    @asynccontextmanager
    async def transaction(self):
        yield self

    async def fetch(self, sql, *parameters):
        return self._connection.execute(sql, parameters).fetchall()

    async def execute(self, sql, *parameters):
        return self._connection.execute(sql, parameters).rowcount

    async def execute_many(self, sql, rows):
        self._connection.executemany(sql, rows)

    async def write(self, *statements):
        await execute_all(self, statements)

    def announcement(self, table_id, guild):
        return []


@asynccontextmanager
async def bulk_writer(path):
    await (await schema.connect(str(path))).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size=-200000")
        yield BulkWriter(connection)


def played_match(game, rng):
    """Each state of a whole match between steady computers, from the first deal to the end."""
    match = Match(game, game.rules(), SEATS)
    while match.deal or not match.winners:
        if match.deal is None:
            match = match.dealt(match.next_dealer or 0, shuffled(rng, match.cards))
        yield match
        match = match.after(game.computers[Level.STEADY](match.deal.view(match.turn), rng))
    yield match


def milestones(states):
    """The fewest states that store the whole log, as one save can finish only one deal."""
    return [*(state for state in states[:-1] if not state.log[-1].moves), states[-1]]


async def store(matches, guild, channel, users, states, now, *, ending=None, since=None):
    """Save a new table, and then take it through `states`. The log before `since` is left out."""
    game = states[0].game
    players = (
        Player(
            seat,
            user,
            f"Player {seat}",
            host=not seat,
            handle=f"Player {seat}",
            chose_a_move=True,
            finished_a_deal=bool(states[-1].scores),
        )
        for seat, user in enumerate(users)
    )
    table = Table(
        await matches.new_id(),
        Setup(game, states[0].rules).in_channel(Channel(guild, channel)),
        Roster(tuple(players)),
        Clock(now, now),
    )
    await matches.save(None, table, now)
    table = replace(table, match=since)
    for state in states:
        before, table = table, replace(table, match=state, version=table.version + 1)
        if state is states[-1]:
            table = placed(replace(table, ending=ending))
        await matches.save(before, table, now)
    return table
