"""Check the settings, database, token and slash commands, and print the invite link."""

import argparse
import asyncio
import os
import platform
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import discord

from bot import __version__
from bot.cli import EXIT_PROBLEM, Problem
from bot.cli.cautions import database_caution
from bot.cli.login import do_without_voice, require_token, talking_to_discord
from bot.client import SattiBot
from bot.config import Settings, load_settings, unread_settings
from bot.storage import schema
from bot.storage.database import BadDatabase
from cogs.support.access import invite_link
from cogs.support.command_list import Difference, Payload
from cogs.support.sync import difference_from, registered_commands


class _Report:
    def __init__(self) -> None:
        self.status = 0

    def problem(self, subject: str, cause: object) -> None:
        print(f"{subject}: {cause}")
        self.status = EXIT_PROBLEM

    @contextmanager
    def checking(self, subject: str) -> Iterator[None]:
        """One problem does not keep the next from being found."""
        try:
            yield
        except (Problem, BadDatabase) as problem:
            self.problem(subject, problem)


def configure(parser: argparse.ArgumentParser) -> None:
    """Everything comes from the settings."""


def main(args: argparse.Namespace) -> int:
    print(
        f"Version: satti {__version__}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()} on {platform.system()}."
    )
    report = _Report()
    for note in unread_settings():
        report.problem("Settings", note)
    settings = load_settings()
    if not report.status:
        print("Settings: fine.")
    asyncio.run(_examine(settings, report))
    return report.status


async def _examine(settings: Settings, report: _Report) -> None:
    has_run = False
    with report.checking("Database"):
        has_run = await _check_database(settings.database)
    do_without_voice()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with report.checking("Token"):
            await _check_token(client, settings)
        if client.application_id:
            with report.checking("Commands"):
                await _check_commands(client, has_run=has_run)


async def _check_database(location: str) -> bool:
    """Whether the bot has run on it. Changes nothing: an older release may be using it."""
    warning = f" {caution}" if (caution := database_caution(location)) else ""
    if "://" not in location and _is_new(Path(location)):
        print(f"Database: {location} will be created.{warning}")
        return False
    in_use = await schema.is_in_use(location)
    print(f"Database: {schema.describe(location)} is fine.{warning}")
    return in_use


def _is_new(path: Path) -> bool:
    if path.parent.is_dir() and not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Problem(f"This user may not write {path}. Check SATTI_DATABASE.")
    return path.parent.is_dir() and not path.exists()


async def _check_token(client: discord.Client, settings: Settings) -> None:
    require_token(settings)
    with talking_to_discord():
        await client.login(settings.token)
        application = await client.application_info()
    if application.interactions_endpoint_url:
        raise Problem(
            "Clear the application's Interactions Endpoint URL, or no command will arrive."
        )
    invite = invite_link(application.id)
    print(f"Token: accepted, for {client.user}.\nInvite the bot with: {invite}")


async def _check_commands(client: discord.Client, *, has_run: bool) -> None:
    with talking_to_discord():
        registered = await registered_commands(client)
    if not (registered or has_run):
        print("Commands: none yet. The bot sends them to Discord at its first start.")
    elif difference := await _difference_from(registered):
        raise Problem(
            f"Discord's are not this release's. {difference}\n"
            "Restart the bot, which sends its own. If you have not just upgraded, another program "
            "is using this token: first stop it, or give it an application of its own."
        )
    else:
        print("Commands: fine.")


async def _difference_from(registered: list[Payload]) -> Difference:
    """Our commands come from a bot that never logs in, on a database that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(satti_database=str(Path(folder) / "scratch.db"))
        async with SattiBot(settings) as bot:
            await bot.load_features()
            return await difference_from(bot.tree, registered)
