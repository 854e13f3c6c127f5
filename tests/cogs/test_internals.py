"""The bot does not start on a discord.py that has moved a private part which it uses."""

import re
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler

from cogs import internals
from tests.night import make_bot

ROOT = Path(__file__).parents[2]


def test_the_installed_release_has_every_part():
    internals.check()


@pytest.mark.parametrize(
    ("owner", "method"),
    [
        (DiscordWebSocket, "__init__"),
        (KeepAliveHandler, "tick"),
        (discord.Client, "_schedule_event"),
        (discord.app_commands.CommandTree, "_call"),
    ],
)
def test_a_method_that_no_longer_mentions_a_part_stops_the_start(
    monkeypatch, tmp_path, rng, owner, method
):
    monkeypatch.setattr(owner, method, lambda self: None)
    with pytest.raises(internals.InternalsMoved, match=f"{owner.__name__}.{method}"):
        make_bot(tmp_path / "satti.db", rng)


def test_a_method_that_is_gone_is_named(monkeypatch):
    monkeypatch.delattr(KeepAliveHandler, "beat")
    with pytest.raises(internals.InternalsMoved, match=r"KeepAliveHandler\.beat"):
        internals.check()


def test_no_other_module_reaches_into_the_library():
    private = re.compile(r"discord\.(gateway|http|state)\b|\.http\.|(client|interaction)\._[a-z]")
    sources = [*ROOT.glob("cogs/**/*.py"), *ROOT.glob("bot/cli/*.py"), ROOT / "bot/client.py"]
    using = [each.name for each in sources if private.search(each.read_text("utf-8"))]
    assert using == ["internals.py"]
