"""The slash commands: their tree, and giving them to Discord only when it has others."""

import logging
from itertools import filterfalse
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.screens.language import ENGLISH, _, language_for, speaking
from cogs import internals
from cogs.delivery.transport.faults import REQUEST_ERRORS, Fault, fault_of
from cogs.gateway.payloads import Difference, Payload, compare, is_discords

log = logging.getLogger(__name__)

_INVALID = 50035
_SERVER_INSTALL, _OTHER_CHATS = 0, 2
_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class CommandsRefused(Exception):
    """Discord refused the commands, for the reason that the message gives."""


class _Descriptions(app_commands.Translator):
    """Translates descriptions but not names, so that people can tell each other what to type."""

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
    """Give Discord the commands if those that it has differ, and return what it then has."""
    registered = await registered_commands(tree.client)
    application = tree.client.application
    if difference := await difference_from(tree, registered, application):
        ours = await _ours(tree, application)
        registered = await _overwrite(tree, [*ours, *filter(is_discords, registered)])
        log.info("Synced %d commands. %s", len(registered), difference)
    return registered


async def _overwrite(tree: app_commands.CommandTree[Any], commands: list[Payload]) -> list[Payload]:
    """Replace all commands. CommandTree.sync would leave out Discord's own, and be refused."""
    try:
        sent: list[Payload] = await internals.request_commands(tree.client, "PUT", json=commands)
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
    commands: list[Payload] = await internals.request_commands(
        client, "GET", params={"with_localizations": "true"}
    )
    return commands


async def difference_from(
    tree: app_commands.CommandTree[Any],
    registered: list[Payload],
    application: discord.AppInfo | None,
) -> Difference:
    return compare(await _ours(tree, application), filterfalse(is_discords, registered))


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    """Whether a person can install it for themselves, unless its owner has turned that off."""
    listed = application and application.guild_integration_config
    return not (application and listed) or application.user_integration_config is not None


async def _ours(
    tree: app_commands.CommandTree[Any], application: discord.AppInfo | None
) -> list[Payload]:
    translator = _Descriptions()
    ours = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    if allows_user_installs(application):
        return [*ours]
    # Discord takes only the kinds of install that the application has.
    return [
        each
        | {
            "integration_types": [_SERVER_INSTALL],
            "contexts": [context for context in each["contexts"] if context != _OTHER_CHATS],
        }
        for each in ours
    ]


class Tree(app_commands.CommandTree[Any]):
    """A command tree that ignores Discord's own commands, and an autocomplete that it refused."""

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        internals.filter_autocomplete_log(_is_our_bug)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return not is_discords(interaction.data or {})


def _is_our_bug(error: BaseException | None) -> bool:
    return not isinstance(error, REQUEST_ERRORS) or fault_of(error) is Fault.OUR_BUG
