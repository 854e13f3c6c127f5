"""Posting a sample as the bot would, editing it, and making sure that it goes again."""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.cli import Problem
from bot.cli.channel_check.channel import Postable
from bot.cli.channel_check.samples import Sample
from bot.cli.login import talking_to_discord
from cogs.delivery.transport.faults import Fault, fault_of
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.renderer import MessageRenderer

_EMOJI = re.compile(r"<:\w+:\d+>")


class Poster:
    def __init__(self, renderer: MessageRenderer) -> None:
        self._renderer = renderer
        self._left: list[discord.Message] = []
        self._unanswered = 0

    async def check(self, channel: Postable, sample: Sample) -> str:
        first, *later = [await self._renderer.render(screen) for screen in sample.screens]
        try:
            with step("not posted", _needs(channel, first)):
                sent = await first.send(partial(_unchanged, partial(self._post, channel)))
            for message in later:
                with step("posted, but not edited", _needs(channel, message)):
                    await message.edit(partial(_unchanged, sent.edit))
            with step("posted and edited, but not deleted"):
                await self._delete(sent)
        except Problem:
            await self._delete_the_rest()
            raise
        return "posted, edited and deleted."

    async def sweep(self) -> str:
        await self._delete_the_rest()
        if self._left:
            raise Problem(f"Delete these by hand: {' '.join(m.jump_url for m in self._left)}")
        if self._unanswered:
            raise Problem("A sample that Discord never confirmed may be there. Delete it by hand.")
        return "no sample is left."

    async def _post(self, channel: Postable, **parts: Any) -> discord.Message:
        send = partial(channel.send, nonce=secrets.token_hex(12))
        try:
            sent = await send(**parts)
        except Exception as error:
            if fault_of(error) is Fault.TRANSIENT and not isinstance(error, discord.RateLimited):
                await self._recover(send)
            raise
        self._left.append(sent)
        return sent

    async def _recover(self, send: Callable[[str], Awaitable[discord.Message]]) -> None:
        """It may have been posted all the same. If so, Discord answers its nonce with it."""
        try:
            with talking_to_discord():
                self._left.append(await send("Sample"))
        except Problem:
            self._unanswered += 1

    async def _delete_the_rest(self) -> None:
        for message in list(self._left):
            with suppress(Problem), talking_to_discord():
                await self._delete(message)

    async def _delete(self, message: discord.Message) -> None:
        with suppress(discord.NotFound):
            await message.delete()
        self._left.remove(message)


async def _unchanged(
    through: Callable[..., Awaitable[discord.Message]], **parts: Any
) -> discord.Message:
    """What the bot would do without, in silence, is a failure here."""
    try:
        shown = await through(**parts)
    except discord.HTTPException as error:
        if fault_of(error) is Fault.NO_UPLOADS:
            raise Problem(f"Discord refused the upload: {error}") from None
        raise
    if parts.get("embeds") and not shown.embeds:
        raise Problem("Discord left out the embed. The bot needs Embed Links.")
    if not set(_EMOJI.findall(parts.get("content") or "")) <= set(_EMOJI.findall(shown.content)):
        raise Problem("Discord turned the emojis into text.")
    return shown


def _needs(channel: Postable, message: Message[Any]) -> str:
    in_thread = isinstance(channel, discord.Thread)
    needed = {
        "Connect": isinstance(channel, discord.VoiceChannel | discord.StageChannel),
        "Send Messages in Threads": in_thread,
        "Send Messages": not in_thread,
        "Embed Links": message.embedded,
        "Attach Files": message.png or message.screen.attachment,
    }
    return ", ".join(name for name in needed if needed[name])


@contextmanager
def step(failure: str, needs: str = "") -> Iterator[None]:
    """Puts how far it got before Discord's reason, and after a refusal, the permissions."""
    hint = ""
    try:
        with talking_to_discord():
            try:
                yield
            except discord.Forbidden:
                hint = f". It needs {needs}." if needs else ""
                raise
    except Problem as problem:
        reason = " ".join(str(problem).split())
        raise Problem(f"FAILED, {failure}. {reason}{hint}") from None
