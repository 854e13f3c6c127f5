"""Giving Discord the slash commands, translated, and only when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.screens.language import ENGLISH, _, language_for, speaking
from bot.storage.commands import SyncedCommands

log = logging.getLogger(__name__)

_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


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


async def sync_commands(tree: app_commands.CommandTree[Any], synced: SyncedCommands) -> None:
    translator = _Descriptions()
    await tree.set_translator(translator)
    payload = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    application = tree.client.application_id
    if not await synced.are(application, digest):
        await tree.sync()
        await synced.note(application, digest)
        log.info("Synced %d commands", len(payload))
