"""Finding the channel that someone means."""

import re

import discord

from bot.cli import Problem
from bot.cli.login import talking_to_discord

Postable = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

_WRITTEN = re.compile(
    r"<?(?:#|(?:https?://)?[\w.]*discord(?:app)?\.com/channels/[^/]+/)?([0-9]{15,20})(?:/\d*)?>?"
)
_HOW = "Right-click the channel in Discord, choose Copy Link, and give that to --channel."


def read_channel(written: str) -> int:
    """An id, a mention, or a link to the channel or to a message in it."""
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
