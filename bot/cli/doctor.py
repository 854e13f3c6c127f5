"""Check the settings, database, token and slash commands, and print the invite link."""

import argparse
import asyncio
import os
import platform
import tempfile
from pathlib import Path

import discord

from bot import __version__
from bot.cli import Problem
from bot.cli.channel_check import check
from bot.cli.channel_check.poster import read_channel
from bot.cli.disks import require_lasting_disk
from bot.cli.login import do_without_voice, require_gateway, require_token, talking_to_discord
from bot.cli.report import Report
from bot.client import SattiBot
from bot.config import Settings, load_settings, unread_settings
from bot.storage import schema
from bot.storage.maintenance import checkup
from cogs.delivery.transport.throttle import Metrics, throttle
from cogs.gateway.commands import (
    allows_user_installs,
    difference_from,
    registered_commands,
)
from cogs.gateway.payloads import Difference, Payload
from cogs.support.channels import invite_link, user_install_link


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        metavar="ID",
        help="also post, edit and delete every kind of message there; an id or a link",
    )


def main(args: argparse.Namespace) -> int:
    report = Report()
    report.say(
        "Version",
        f"satti {__version__}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()} on {platform.system()}.",
    )
    for note in unread_settings():
        report.problem("Settings", note)
    settings = load_settings()
    report.token = settings.token
    if not report.status:
        report.say("Settings", "fine.")
    asyncio.run(_examine(settings, args.channel, report))
    return report.status


async def _examine(settings: Settings, channel: str | None, report: Report) -> None:
    has_run, registered = False, []
    with report.checking("Database"):
        has_run = await _check_database(settings.database, report)
    do_without_voice()
    # It never connects to the gateway, so a running bot goes on hearing every command.
    async with discord.Client(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        http_trace=throttle(0, Metrics()),
    ) as client:
        with report.checking("Token"):
            report.say("Token", await _check_token(client, settings))
        if client.application_id:
            with report.checking("Commands"), talking_to_discord():
                registered = await registered_commands(client)
                report.say(
                    "Commands",
                    await _check_commands(registered, client.application, has_run=has_run),
                )
        if channel is not None:
            with report.checking("Channel"):
                channel_id = read_channel(channel)
                if not client.application_id:
                    raise Problem("not tried, as the bot could not log in.")
                await check(client, channel_id, registered, report)


async def _check_database(location: str, report: Report) -> bool:
    """Check it without migrating it, and return whether the bot has run on it."""
    require_lasting_disk(location)
    await checkup.require_writable(location)
    if schema.is_file(location) and _is_new(Path(location)):
        report.say("Database", f"{location} will be created.")
        return False
    contents = await checkup.contents_of(location)
    if contents is None and not schema.is_postgres(location):
        raise Problem(
            f"{location} is empty. If it held matches, put a backup back with satti restore. "
            "If not, delete it or start the bot."
        )
    holding = f"It holds {contents}." if contents else "It is empty until the bot's first start."
    report.say("Database", f"{schema.describe(location)} is fine. {holding}")
    return contents is not None


def _is_new(path: Path) -> bool:
    file = Path(os.path.realpath(path))
    return file.parent.is_dir() and not os.path.lexists(file)


async def _check_token(client: discord.Client, settings: Settings) -> str:
    require_token(settings)
    with talking_to_discord():
        await client.login(settings.token)
        application = await client.application_info()
    require_gateway(application)
    invite = invite_link(application.id)
    own_install = (
        f"A person can add it to their own account with: {user_install_link(application.id)}"
        if allows_user_installs(application)
        else "To let people add it to their own accounts, turn on User Install under Installation."
    )
    return f"accepted, for {client.user}.\nInvite the bot with: {invite}\n{own_install}"


async def _check_commands(
    registered: list[Payload], application: discord.AppInfo | None, *, has_run: bool
) -> str:
    if not (registered or has_run):
        return "none yet. The bot sends them to Discord at its first start."
    if difference := await _difference_from(registered, application):
        raise Problem(
            f"Discord's are not this release's. {difference}\n"
            "Restart the bot, which sends its own. If you have not just upgraded, another program "
            "is using this token: first stop it, or give it an application of its own."
        )
    return "fine."


async def _difference_from(
    registered: list[Payload], application: discord.AppInfo | None
) -> Difference:
    """Compare Discord's commands with those of a bot that never logs in, on a scratch database."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(satti_database=str(Path(folder) / "scratch.db"))
        async with SattiBot(settings) as bot:
            await bot.load_features()
            return await difference_from(bot.tree, registered, application)
