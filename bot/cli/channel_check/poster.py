"""Posting samples as the bot would, in a channel and a thread, and making sure that they go."""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.cli import Problem
from bot.cli.channel_check.samples import Sample, reminder
from bot.cli.login import talking_to_discord
from cogs.delivery.transport.faults import Fault, fault_of
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.delivery.transport.threads import Idle

Postable = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

_WRITTEN = re.compile(
    r"<?(?:#|(?:https?://)?[\w.]*discord(?:app)?\.com/channels/[^/]+/)?([0-9]{15,20})(?:/\d*)?>?"
)
_HOW = "Right-click the channel in Discord, choose Copy Link, and give that to --channel."

_EMOJI = re.compile(r"<:\w+:\d+>")

_NAME = "Satti doctor"


def read_channel(written: str) -> int:
    """Read a channel's id from an id, a mention, or a link to it or to a message in it."""
    if found := _WRITTEN.fullmatch(written.strip()):
        return int(found[1])
    # Not quoted, as it could be a token pasted by mistake.
    raise Problem(f"That is not a channel's id or link. {_HOW}")


async def find_channel(client: discord.Client, channel_id: int) -> Postable:
    with talking_to_discord():
        try:
            channel = await client.fetch_channel(channel_id)
        except discord.NotFound as error:
            raise Problem(f"There is none with the id {channel_id}: {error}. {_HOW}") from None
        except discord.Forbidden as error:
            raise Problem(
                f"The bot cannot see {channel_id}: {error}. "
                "Invite it to that server, and give it View Channel there."
            ) from None
        except discord.InvalidData:
            raise Problem(f"{channel_id} is of a kind that holds no table. {_HOW}") from None
    if isinstance(channel, discord.ForumChannel):
        raise Problem(f"#{channel.name} is a forum. Give the id of one of its posts.")
    if isinstance(channel, discord.CategoryChannel):
        raise Problem(f"{channel.name} is a category. Give the id of a channel in it.")
    if not isinstance(channel, Postable):
        raise Problem(f"{channel_id} is a DM. Give the id of a channel in a server.")
    if isinstance(channel, discord.Thread) and channel.archived:
        raise Problem(f"#{channel.name} is archived, and a message would reopen it. Use another.")
    return channel


class Poster:
    """Posts, edits and deletes samples, and keeps track of any that are left."""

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
        """Find a post that got no answer: Discord answers the same nonce with the same message."""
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
    """Send a message, and raise Problem if Discord drops a part that the bot would do without."""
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
    """Report a failure as how far it got, Discord's reason, and any permissions that it needs."""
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
    """Delete the thread or, without Manage Threads, which the invite leaves out, archive it."""
    with step(f"{thread.jump_url} is left open"):
        with suppress(discord.Forbidden):
            await thread.delete()
            return "The thread is deleted."
        await thread.edit(archived=True)
    return f"The thread “{_NAME}” is left, archived, as deleting it takes Manage Threads."


async def _delete_notice(channel: discord.TextChannel, thread: discord.Thread) -> bool:
    """Delete Discord's notice of the thread. Finding it takes Read Message History."""
    with suppress(Problem), talking_to_discord():
        async for message in channel.history(limit=50):
            about = message.reference and message.reference.channel_id
            if message.type is discord.MessageType.thread_created and about == thread.id:
                await message.delete()
                return True
    return False
