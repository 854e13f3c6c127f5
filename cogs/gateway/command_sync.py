"""Giving Discord the slash commands, translated, and only when it has others."""

import logging
from itertools import filterfalse
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.screens.language import ENGLISH, _, language_for, speaking
from cogs.gateway.command_list import Difference, Payload, compare, is_discords

log = logging.getLogger(__name__)

_INVALID = 50035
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


async def sync_commands(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    """Returns what Discord then has. It is asked, as any program with the token can change that."""
    registered = await registered_commands(tree.client)
    if difference := await difference_from(tree, registered):
        registered = await _overwrite(tree, [*await _ours(tree), *filter(is_discords, registered)])
        log.info("Synced %d commands. %s", len(registered), difference)
    return registered


async def _overwrite(tree: app_commands.CommandTree[Any], commands: list[Payload]) -> list[Payload]:
    """CommandTree.sync would leave out Discord's own, and be refused for that."""
    try:
        sent: list[Payload] = await tree.client.http.request(
            _route("PUT", tree.client), json=commands
        )
    except discord.HTTPException as error:
        if error.code == _INVALID:
            # This one names the command that is at fault.
            failure = app_commands.CommandSyncFailure(error, list(tree.get_commands()))
            raise CommandsRefused(failure) from error
        if error.code:
            raise CommandsRefused(error) from error
        raise
    return sent


async def registered_commands(client: discord.Client) -> list[Payload]:
    # CommandTree.fetch_commands cannot ask for the translations.
    commands: list[Payload] = await client.http.request(
        _route("GET", client), params={"with_localizations": "true"}
    )
    return commands


async def difference_from(
    tree: app_commands.CommandTree[Any], registered: list[Payload]
) -> Difference:
    return compare(await _ours(tree), filterfalse(is_discords, registered))


async def _ours(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    translator = _Descriptions()
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


def _route(method: str, client: discord.Client) -> Route:
    path = "/applications/{application_id}/commands"
    return Route(method, path, application_id=client.application_id)
