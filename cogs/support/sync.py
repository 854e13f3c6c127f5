"""Giving Discord the slash commands, translated, and only when it has others."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.screens.language import ENGLISH, _, language_for, speaking
from bot.storage.commands import SyncedCommands
from cogs.support.command_list import Difference, Payload, compare

log = logging.getLogger(__name__)

_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class CommandsRefused(Exception):
    """Its message is Discord's reason."""


class _Descriptions(app_commands.Translator):
    """Names stay as they are, so that people can tell each other what to type."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language == ENGLISH or context.location not in _DESCRIPTIONS:
            return None
        with speaking(language):
            translated = _(string.message)
        return None if translated == string.message else translated


async def sync_commands(
    tree: app_commands.CommandTree[Any], synced: SyncedCommands
) -> list[Payload]:
    """Returns what Discord then has. It is asked, as any program with the token can change that."""
    registered = await registered_commands(tree.client)
    if difference := await difference_from(tree, registered):
        await synced.forget()
        try:
            sent = await tree.sync()
        except discord.HTTPException as error:
            if not error.code:
                raise
            raise CommandsRefused(error) from error
        log.info("Synced %d commands. %s", len(sent), difference)
        return [command.to_dict() for command in sent]
    return registered


async def registered_commands(client: discord.Client) -> list[Payload]:
    # CommandTree.fetch_commands cannot ask for the translations.
    route = Route(
        "GET", "/applications/{application_id}/commands", application_id=client.application_id
    )
    commands: list[Payload] = await client.http.request(
        route, params={"with_localizations": "true"}
    )
    return commands


async def difference_from(
    tree: app_commands.CommandTree[Any], registered: list[Payload]
) -> Difference:
    translator = _Descriptions()
    await tree.set_translator(translator)
    wanted = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    return compare(wanted, registered)
