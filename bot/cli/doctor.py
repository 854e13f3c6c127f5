"""Check the settings, the database and the token, and print the invite link."""

import argparse
import asyncio
import os
from pathlib import Path

import discord

from bot.cli import EXIT_PROBLEM, Problem
from bot.cli.cautions import database_caution
from bot.cli.login import do_without_voice, require_token, talking_to_discord
from bot.client import PERMISSIONS
from bot.config import Settings, load_settings, unread_settings
from bot.storage import schema
from bot.storage.database import BadDatabase


def configure(parser: argparse.ArgumentParser) -> None:
    """Everything comes from the settings."""


def main(args: argparse.Namespace) -> int:
    status = 0
    for note in unread_settings():
        print(f"Settings: {note}")
        status = EXIT_PROBLEM
    settings = load_settings()
    if not status:
        print("Settings: fine.")
    for subject, check in (("Database", _check_database), ("Token", _check_token)):
        try:
            print(f"{subject}: {asyncio.run(check(settings))}")
        except (Problem, BadDatabase) as problem:
            print(f"{subject}: {problem}")
            status = EXIT_PROBLEM
    return status


async def _check_database(settings: Settings) -> str:
    """Changes nothing: a running bot of an older release may be using it."""
    location = settings.database
    warning = f" {caution}" if (caution := database_caution(location)) else ""
    if "://" not in location and _is_new(Path(location)):
        return f"{location} will be created.{warning}"
    await (await schema.connect(location, migrate=False)).close()
    return f"{schema.describe(location)} is fine.{warning}"


def _is_new(path: Path) -> bool:
    if path.parent.is_dir() and not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Problem(f"This user may not write {path}. Check SATTI_DATABASE.")
    return path.parent.is_dir() and not path.exists()


async def _check_token(settings: Settings) -> str:
    require_token(settings)
    do_without_voice()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with talking_to_discord():
            await client.login(settings.token)
            application = await client.application_info()
    if application.interactions_endpoint_url:
        raise Problem(
            "Clear the application's Interactions Endpoint URL, or no command will arrive."
        )
    invite = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    return f"accepted, for {client.user}.\nInvite the bot with: {invite}"
