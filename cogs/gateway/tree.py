"""discord.py's command tree, kept from logging what is no fault of the bot's, or names a person."""

import logging
from typing import Any

import discord
from discord import app_commands

from cogs.delivery.transport.faults import REQUEST_ERRORS, Fault, fault_of
from cogs.gateway.command_list import is_discords


class Tree(app_commands.CommandTree[Any]):
    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        logging.getLogger("discord.app_commands.tree").addFilter(_is_worth_logging)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return not is_discords(interaction.data or {})


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Drop an autocomplete that Discord did not take, and the person's id from one that failed.

    The tree has no hook for these errors. It only logs them.
    """
    if not (record.exc_info and "in autocomplete" in record.msg and isinstance(record.args, tuple)):
        return True
    record.msg, record.args = "Autocomplete failed for %r", record.args[:1]
    error = record.exc_info[1]
    return not isinstance(error, REQUEST_ERRORS) or fault_of(error) is Fault.OUR_BUG
