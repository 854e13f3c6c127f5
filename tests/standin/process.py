"""A bot in a process of its own, talking to the stand-in."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.standin.forked import CAN_FORK, Forked

ROOT = Path(__file__).resolve().parents[2]
POLL = 0.01
# With -m, the output would open with a warning that the package has imported the module already.
_LAUNCH = "from tests.standin.launch import main; main()"


def environment_without_settings():
    """A developer's own settings must not reach the bot under test."""
    own = ("SATTI_", "DISCORD_", "DATABASE_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(own)}


class BotProcess:
    """`async with` starts it, waits until it is ready, and kills it at the end if it still runs.

    It can be started again once it has stopped. `shards` names the ones it will connect, if not
    all. Start processes that share a shard one after the other: their logins look alike.
    A `forked` one starts quicker, but does not go through the interpreter's own start and exit.
    """

    def __init__(self, discord, module, *args, env=None, cwd=None, shards=None, forked=False):
        self._discord = discord
        self._arguments = [discord.url, module, *args]
        self._forked = forked and CAN_FORK
        self._env = env or {}
        self._cwd = cwd
        self._shards = shards
        self._process = None
        self._past_output = ""
        self._folder = self._log = None

    async def __aenter__(self):
        self.start()
        try:
            await self.ready()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *exception):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def output(self):
        """Everything written to stdout and stderr so far, over all starts."""
        if self._log is None:
            return self._past_output
        return self._past_output + self._log.read_text("utf-8", errors="replace")

    def start(self):
        env = environment_without_settings()
        env |= {"DISCORD_TOKEN": self._discord.token, "PYTHONUNBUFFERED": "1"}
        env |= {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in self._env.items()}
        self._earlier = set(self._discord.gateway.connected)
        # Windows lets nobody else open a NamedTemporaryFile, or delete a file that is still open.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "log")
        with self._log.open("wb") as log:
            if self._forked:
                self._process = Forked(self._arguments, env, self._cwd, self._log)
                return
            self._process = subprocess.Popen(
                [sys.executable, "-c", _LAUNCH, *self._arguments],
                env=env,
                cwd=self._cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                process_group=0,
            )

    async def ready(self, within=30.0):
        """Wait until its shards are connected and commands are registered."""
        await self._poll(lambda: self._process.poll() is not None or self._is_ready(), within)
        if (status := self._process.poll()) is not None:
            raise RuntimeError(f"the bot exited with {status}:\n{self.output}")

    async def wait(self, within=30.0):
        """Wait for it to end, and return its exit status."""
        await self._poll(lambda: self._process.poll() is not None, within)
        if self._log:
            # A killed bot cannot stop its pool's workers, which are alone with it in its group.
            if hasattr(os, "killpg"):
                with suppress(ProcessLookupError):
                    os.killpg(self.pid, signal.SIGKILL)
            self._past_output = self.output
            self._folder.cleanup()
            self._log = None
        return self._process.poll()

    async def terminate(self, within=30.0):
        self._process.terminate()
        return await self.wait(within)

    async def kill(self):
        self._process.kill()
        return await self.wait()

    def rss(self):
        """Resident memory in bytes, without that of its workers. Linux only."""
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def _is_ready(self):
        sessions = set(self._discord.gateway.connected) - self._earlier
        if not (sessions and self._discord.commands):
            return False
        expected = self._shards or range(max(session.shard_count for session in sessions))
        return {session.shard_id for session in sessions}.issuperset(expected)

    async def _poll(self, condition, within):
        deadline = asyncio.get_running_loop().time() + within
        while not condition():
            if asyncio.get_running_loop().time() > deadline:
                raise TimeoutError(f"gave up on the bot after {within} s:\n{self.output}")
            await asyncio.sleep(POLL)
