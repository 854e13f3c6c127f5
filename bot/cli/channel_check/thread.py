"""Opening a thread as the bot does for a table, and removing as much of it as Discord allows."""

from contextlib import suppress

import discord

from bot.cli import Problem
from bot.cli.channel_check.channel import Postable
from bot.cli.channel_check.poster import Poster, step
from bot.cli.channel_check.samples import reminder
from bot.cli.login import talking_to_discord
from cogs.delivery.transport.threads import Idle

_NAME = "Satti doctor"


async def try_thread(channel: Postable, poster: Poster) -> str:
    if not isinstance(channel, discord.TextChannel):
        return "not tried, as second tables and tournaments open theirs in a text channel."
    types = discord.ChannelType
    with step("not opened", "Create Public Threads"):
        thread = await channel.create_thread(
            name=_NAME,
            type=types.news_thread if channel.is_news() else types.public_thread,
            auto_archive_duration=Idle.HOUR.value,
        )
    failed = False
    try:
        used = await poster.check(thread, reminder())
    except Problem as problem:
        used, failed = str(problem), True
    try:
        removed = await _remove(thread)
    except Problem as problem:
        removed, failed = str(problem), True
    if not await _delete_notice(channel, thread):
        removed += " Discord's “started a thread” notice may be left too."
    finding = f"opened, and a message in it: {used} {removed}"
    if failed:
        raise Problem(finding)
    return finding


async def _remove(thread: discord.Thread) -> str:
    """Only Manage Threads can delete one, which the invite leaves out. Its creator can archive."""
    with step(f"{thread.jump_url} is left open"):
        with suppress(discord.Forbidden):
            await thread.delete()
            return "The thread is deleted."
        await thread.edit(archived=True)
    return f"The thread “{_NAME}” is left, archived, as deleting it takes Manage Threads."


async def _delete_notice(channel: discord.TextChannel, thread: discord.Thread) -> bool:
    """It counts as the bot's own message. Finding it takes Read Message History."""
    with suppress(Problem), talking_to_discord():
        async for message in channel.history(limit=50):
            about = message.reference and message.reference.channel_id
            if message.type is discord.MessageType.thread_created and about == thread.id:
                await message.delete()
                return True
    return False
