"""Running `satti` against the stand-in, and looking into its database as its host could."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp.test_utils import unused_port

from bot.storage import schema
from bot.storage.tables.matches import Matches
from tests.standin import BotProcess, Limits, StandIn

TIMEOUT = 30.0
"""Seconds to wait for anything. Only a failure takes this long, even on a busy machine."""

_UNHURRIED = {"SATTI_PACE": 0, "SATTI_USER_RATE": 0, "SATTI_REQUEST_RATE": 0}


def patient_discord(**options):
    """With no hurry over answers, and none of the rates that would only slow a test down."""
    return StandIn(limits=Limits(first_response=TIMEOUT).without_pacing(), **options)


async def eventually(check):
    """Ask the coroutine function `check` until it stops failing its assertions."""
    deadline = asyncio.get_running_loop().time() + TIMEOUT
    while True:
        try:
            return await check()
        except AssertionError:
            if asyncio.get_running_loop().time() > deadline:
                raise
        await asyncio.sleep(0.03)


class Host:
    def __init__(self, discord, folder, *, forked=False):
        self._forked = forked
        self.discord = discord
        self.folder = folder
        self.database = str(folder / "satti.db")
        self.sites = []
        """Where each process that has `web_settings` serves the table."""
        self._held = None

    def satti(self, *arguments, shards=None, **settings):
        """A process that is not yet started. Settings are named as in the environment."""
        env = _UNHURRIED | {"SATTI_DATABASE": self.database} | settings
        return BotProcess(
            self.discord,
            "bot",
            *arguments,
            env=env,
            cwd=self.folder,
            shards=shards,
            forked=self._forked,
        )

    def web_settings(self):
        """For one more process that serves the table. Every link names the first."""
        address = f"127.0.0.1:{unused_port()}"
        self.sites.append(f"http://{address}")
        return {"SATTI_WEB": address, "SATTI_WEB_URL": self.sites[0]}

    def two_processes(self, database, *, web=False):
        """One for each of two shards, not yet started. Call this before adding any server."""
        self.database, self.discord.shard_count = database, 2
        self.discord.gateway.session_start_limit["max_concurrency"] = 2  # or one would wait 5 s
        return [
            self.satti(
                "run",
                shards=[shard],
                SATTI_SHARD_COUNT=2,
                SATTI_SHARD_IDS=shard,
                **(self.web_settings() if web else {}),
            )
            for shard in range(2)
        ]

    async def command(self, *arguments, **settings):
        """Run a command to its end. Returns its exit status and what it printed."""
        process = self.satti(*arguments, **settings)
        process.start()
        try:
            return await process.wait(TIMEOUT), process.output
        finally:
            await process.kill()

    @asynccontextmanager
    async def looking(self):
        """Never held open for long, so that it is the bot that recovers the file after a kill."""
        if self._held:
            yield self._held
            return
        database = await schema.connect(self.database, migrate=False)
        try:
            yield database
        finally:
            await database.close()

    @asynccontextmanager
    async def one_look(self):
        """All looks in the block share a connection, as making one takes longer than most do."""
        async with self.looking() as self._held:
            try:
                yield
            finally:
                self._held = None

    async def fetch(self, sql, *parameters):
        async with self.looking() as database:
            return [tuple(row) for row in await database.fetch(sql, *parameters)]

    async def execute(self, *statements):
        async with self.looking() as database, database.transaction() as transaction:
            for sql in statements:
                await transaction.execute(sql)

    async def table_in(self, channel):
        async with self.looking() as database:
            matches = Matches(database)
            return await matches.load(await matches.latest_in(channel.id))
