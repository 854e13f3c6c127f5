"""`satti doctor --channel`: trying every kind of message in a real channel."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

import discord

from bot.cli.login import talking_to_discord
from bot.cli.rehearsal.channel import Postable, find_channel
from bot.cli.rehearsal.poster import Poster
from bot.cli.rehearsal.samples import every_emoji, every_kind
from bot.cli.rehearsal.thread import try_thread
from bot.cli.report import Report
from bot.screens.art.emojis import WRITTEN
from cogs.delivery.transport.composer import Composer
from cogs.support.command_list import Payload, runnable

Check = Callable[[], Awaitable[str]]


async def rehearse(
    client: discord.Client, channel_id: int, commands: list[Payload], report: Report
) -> None:
    channel = await find_channel(client, channel_id)
    report.say("Channel", f"#{channel.name} ({channel.type}). Its samples are deleted as they go.")
    composer = Composer()
    composer.dresser.use_commands(runnable(commands))
    poster = Poster(composer)
    try:
        for subject, check in _checks(client, channel, composer, poster):
            await _see_through(_run(subject, check, report))
    finally:
        await _see_through(_run("Clean-up", poster.sweep, report))


def _checks(
    client: discord.Client, channel: Postable, composer: Composer, poster: Poster
) -> Iterator[tuple[str, Check]]:
    yield "Emojis", partial(_try_emojis, client, channel, composer, poster)
    for sample in every_kind():
        yield sample.name, partial(poster.rehearse, channel, sample)
    yield "Thread", partial(try_thread, channel, poster)


async def _try_emojis(
    client: discord.Client, channel: Postable, composer: Composer, poster: Poster
) -> str:
    ids = {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
    if missing := [name for name in WRITTEN if name not in ids]:
        return (
            f"not tried, as {len(missing)} of {len(WRITTEN)} are not uploaded. "
            "The bot uploads them when it starts, and until then cards are text."
        )
    composer.dresser.use_emojis(ids)
    return await poster.rehearse(channel, every_emoji())


async def _run(subject: str, check: Check, report: Report) -> None:
    with report.checking(subject), talking_to_discord():
        report.say(subject, await check())


async def _see_through(work: Awaitable[None]) -> None:
    """Ctrl-C waits for it: a request that is cut off may post what nobody then knows to delete."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await task
        raise
