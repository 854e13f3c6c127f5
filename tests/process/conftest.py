import asyncio
import os

import pytest

from bot.cli import main
from bot.games.registry import GAMES
from tests.process.host import Host, patient_discord
from tests.process.witness import Witnesses
from tests.standin.launch import redirections


@pytest.fixture
async def discord():
    async with patient_discord() as discord:
        yield discord


@pytest.fixture
def host(discord, tmp_path, request):
    return Host(discord, tmp_path, forked=not request.node.get_closest_marker("own_interpreter"))


@pytest.fixture
async def bot(host):
    """Fails the test if the bot logs an error, or a token."""
    async with host.satti("run") as bot:
        yield bot
    assert " ERROR " not in bot.output
    assert "Traceback" not in bot.output
    assert not [token for token in (host.discord.token, "token-") if token in bot.output]


@pytest.fixture
async def parties(host, bot):
    """A match of each game. They share a process, as starting one is most of a test's time."""
    return await asyncio.gather(*(Witnesses.sit_down(host, game) for game in GAMES))


@pytest.fixture
def offline(host, monkeypatch, capsys):
    """Run a command in this process, which is quicker. With no token, it cannot reach Discord."""
    monkeypatch.chdir(host.folder)
    for name in [name for name in os.environ if name.startswith(("SATTI_", "DISCORD_"))]:
        monkeypatch.delenv(name)

    async def offline(*arguments, database=None):
        monkeypatch.setenv("SATTI_DATABASE", database or host.database)
        return await asyncio.to_thread(main, arguments), "".join(capsys.readouterr())

    return offline


@pytest.fixture
def redirected(discord, monkeypatch):
    """discord.py, in this process, talks to the stand-in."""
    for redirection in redirections(discord.url):
        monkeypatch.setattr(*redirection)


@pytest.fixture
def online(discord, redirected, offline, monkeypatch):
    """As `offline`, but with the stand-in's token."""
    monkeypatch.setenv("DISCORD_TOKEN", discord.token)
    return offline
