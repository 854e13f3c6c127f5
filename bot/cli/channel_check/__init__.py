"""`satti doctor --channel`: trying every kind of message in a real channel."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

import discord

from bot.cli.channel_check.poster import Postable, Poster, find_channel, try_thread
from bot.cli.channel_check.samples import every_emoji, every_kind
from bot.cli.login import talking_to_discord
from bot.cli.report import Report
from bot.screens.art.emojis import WRITTEN
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.gateway.payloads import Payload, runnable

Check = Callable[[], Awaitable[str]]


async def check(
    client: discord.Client, channel_id: int, commands: list[Payload], report: Report
) -> None:
    channel = await find_channel(client, channel_id)
    report.say("Channel", f"#{channel.name} ({channel.type}). Its samples are deleted as they go.")
    renderer = MessageRenderer()
    renderer.formatter.use_commands(runnable(commands))
    poster = Poster(renderer)
    try:
        for subject, check in _checks(client, channel, renderer, poster):
            await _uninterrupted(_run(subject, check, report))
    finally:
        await _uninterrupted(_run("Clean-up", poster.sweep, report))


def _checks(
    client: discord.Client, channel: Postable, renderer: MessageRenderer, poster: Poster
) -> Iterator[tuple[str, Check]]:
    yield "Emojis", partial(_try_emojis, client, channel, renderer, poster)
    for sample in every_kind():
        yield sample.name, partial(poster.check, channel, sample)
    yield "Thread", partial(try_thread, channel, poster)


async def _try_emojis(
    client: discord.Client, channel: Postable, renderer: MessageRenderer, poster: Poster
) -> str:
    ids = {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
    if missing := [name for name in WRITTEN if name not in ids]:
        return (
            f"not tried, as {len(missing)} of {len(WRITTEN)} are not uploaded. "
            "The bot uploads them when it starts, and until then cards are text."
        )
    renderer.formatter.use_emojis(ids)
    return await poster.check(channel, every_emoji())


async def _run(subject: str, check: Check, report: Report) -> None:
    with report.checking(subject), talking_to_discord():
        report.say(subject, await check())


async def _uninterrupted(work: Awaitable[None]) -> None:
    """Finish `work` before obeying Ctrl-C, which could leave a sample that nobody deletes."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await task
        raise
