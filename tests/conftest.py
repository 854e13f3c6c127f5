import asyncio
import gc
import logging
import os
import shutil
import signal
from importlib.machinery import SourceFileLoader
from random import Random

import pytest
import simcord
from discord import app_commands
from hypothesis import HealthCheck, settings

from bot.cli import main
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.screens.art.emojis import WRITTEN
from bot.storage import schema
from bot.storage.engines.sqlite import SQLite
from tests.decks import StackedRandom
from tests.night import Night, make_bot
from tests.postgres import running_server
from tests.price_list import by_price_list

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# By default the simulator idles for 50 ms whenever it has to wait for the bot.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="rewrite tests/playthroughs/*.txt")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as the tests often wait for a disk, a thread or a process."""
    return os.cpu_count() + 1


def pytest_configure():
    """Let the processes that the tests start hear Ctrl-C, even in a shell's background job.

    They would inherit its being ignored there, but they do not inherit a handler.
    """
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)


def pytest_collection_modifyitems(items):
    """Skip the tests that are marked `posix` on a system that is not."""
    if not hasattr(os, "fork"):
        for item in items:
            if mark := item.get_closest_marker("posix"):
                item.add_marker(pytest.mark.skip(f"needs POSIX: it {mark.args[0]}"))


def pytest_collection_finish():
    """Otherwise the collector walks every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def commands_translated_once():
    """Each of hundreds of bots would otherwise go through all of Discord's locales, twice."""
    payloads = {}

    def remembering(translate):
        async def payload(command, *arguments):
            if command.qualified_name not in payloads:
                payloads[command.qualified_name] = await translate(command, *arguments)
            return payloads[command.qualified_name]

        return payload

    with pytest.MonkeyPatch.context() as patch:
        for kind in app_commands.Command, app_commands.Group:
            patch.setattr(kind, "get_translated_payload", remembering(kind.get_translated_payload))
        yield


@pytest.fixture(scope="session")
def cogs_compiled_once():
    """Each bot runs its extensions afresh, and may have no bytecode on disk to run them from."""
    compiled, get_code = {}, SourceFileLoader.get_code

    def remembered(loader, name):
        if not name.startswith("cogs."):
            return get_code(loader, name)
        if loader.path not in compiled:
            compiled[loader.path] = get_code(loader, name)
        return compiled[loader.path]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SourceFileLoader, "get_code", remembered)
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, for each test to copy."""

    async def migrate(path):
        await (await schema.connect(str(path))).close()
        return path

    loop = asyncio.new_event_loop()
    yield loop.run_until_complete(migrate(tmp_path_factory.mktemp("empty") / "satti.db"))
    loop.close()


@pytest.fixture
def unsynced(monkeypatch):
    """Commits do not wait for the disk. Only a power cut could tell the difference."""
    prepare = SQLite.prepare

    async def without_syncing(database):
        await prepare(database)
        async with database._writer.turn() as writer:
            await writer.fetch("PRAGMA synchronous=OFF")

    monkeypatch.setattr(SQLite, "prepare", without_syncing)


@pytest.fixture
def rng():
    return StackedRandom()


@pytest.fixture
async def env(tmp_path, empty_database, unsynced, cogs_compiled_once, rng, caplog):
    """Fails the test if the bot logged an error that the test did not clear."""
    database = shutil.copy(empty_database, tmp_path / "satti.db")
    env = simcord.Env(make_bot(database, rng), shard_count=1)
    # As at every start but an application's first.
    for name in WRITTEN:
        env.backend.create_application_emoji(name)
    await env.start()
    yield env
    await env.bot.close()
    await env.shutdown()
    env.raise_errors()
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
async def night(env, tmp_path, rng):
    night = Night(env, tmp_path / "satti.db", rng)
    await env.settle()
    return night


@pytest.fixture(params=["satti", "satamataks"])
def game(request):
    return request.param


@pytest.fixture(scope="session")
def postgres():
    with running_server() as server:
        yield server


@pytest.fixture(autouse=True)
def own_folder_for_postgres(request, monkeypatch, tmp_path_factory):
    """Its file of forgotten people is under the working directory, and tests share one server."""
    if "postgres" in request.fixturenames or "postgres" in request.node.name:
        monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture
def impatient(monkeypatch):
    """Ask for this before the database, so that it gives up on a lock at once."""
    monkeypatch.setattr("bot.storage.engines.sqlite.TIMEOUT", 0.05)
    monkeypatch.setattr("bot.storage.engines.postgres._LOCK_TIMEOUT", "50ms")


@pytest.fixture
def studies(monkeypatch):
    """What was sent to be studied. It is done here, as a worker takes a second to start."""
    sent = []

    async def study(_computer_pool, job, about, rng):
        sent.append(about)
        return job(about, rng)

    monkeypatch.setattr("bot.tables.computer_pool.ComputerPool.study", study)
    return sent


@pytest.fixture(autouse=True)
def ungraded(request, monkeypatch):
    """Unless a test asks for `graded`, grades stay pending, as each takes the expert seconds."""

    async def later(_grader, _table_id, _user):
        return None

    if "graded" not in request.fixturenames:
        monkeypatch.setattr("bot.app.grading.Grader.graded", later)


@pytest.fixture
def graded(price_list):
    """Matches are graded, Satti's by tests/price_list.py."""


@pytest.fixture
def quick_expert(monkeypatch, studies):
    """A daily's par is steady's, which a test can match."""
    for game in GAMES.values():
        monkeypatch.setitem(game.computers, Level.EXPERT, game.computers[Level.STEADY])


@pytest.fixture
def price_list(monkeypatch, studies):
    """Satti is reviewed by tests/price_list.py."""
    monkeypatch.setitem(vars(GAMES["satti"]), "judge", by_price_list)


@pytest.fixture
def advice(monkeypatch):
    """Hints are worked out here, as a worker takes a second to start."""

    async def advise(_computer_pool, game, view):
        return game.advise(view, Random(0))

    monkeypatch.setattr("bot.tables.computer_pool.ComputerPool.advise", advise)


@pytest.fixture
def run_on(tmp_path, monkeypatch, capsys):
    """Run a command on whichever database a room or a night has now, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    async def run_on(holder, *arguments):
        monkeypatch.setenv("SATTI_DATABASE", str(holder.database))
        assert await asyncio.to_thread(main, [*map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run_on
