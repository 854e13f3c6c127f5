"""Whether the bot can keep a table in a channel, and whether a person can see that channel."""

import discord

from bot.screens.language import N_
from bot.storage.audience import Audience
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Place
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.support.request import Request

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


async def require_access(request: Request, place: Place) -> discord.Permissions:
    """Commands can be answered where the bot may not post, but a table has to post.

    Returns what the bot may do there.
    """
    interaction = request.interaction
    channel: object = interaction.client.get_channel(place.channel)
    if place.channel == request.channel:
        await _require_presence(request)
        channel, permissions = interaction.channel, interaction.app_permissions
    elif isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        permissions = channel.permissions_for(channel.guild.me)
    else:
        # Another process has that server. The next tap in the channel will tell.
        return PERMISSIONS

    needed = {N_("View Channel"): permissions.view_channel}
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed[N_("Connect")] = permissions.connect
    if isinstance(channel, discord.Thread):
        needed[N_("Send Messages in Threads")] = permissions.send_messages_in_threads
    else:
        needed[N_("Send Messages")] = permissions.send_messages
    _require(needed, place.channel)
    if isinstance(channel, discord.Thread) and channel.locked and not permissions.manage_threads:
        raise Denied(Why.THREAD_LOCKED, channel=place.channel)
    return permissions


async def require_sight(request: Request, place: Place) -> None:
    if request.channel == place.channel:
        return
    sight = request.services.sight
    if not await sight.visible(request.interaction, place.guild, [place.seen_from]):
        raise Denied(Why.OUT_OF_SIGHT)


async def audience_of(request: Request) -> Audience:
    """The person, with the channels of this server's past play that they can see."""
    services, guild = request.services, request.guild
    past = await services.matches.past_channels(guild)
    channels = await services.sight.visible(request.interaction, guild, past)
    return Audience(guild, request.person.id, channels)


def require_threads(request: Request) -> Place:
    """The channel in which threads for tables can be opened: this one, or this thread's."""
    channel: object = request.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel):
        raise Denied(Why.NO_THREADS_HERE)
    _require(_for_threads(request.interaction.app_permissions), parent.id)
    return Place(request.guild, parent.id)


async def require_everything(request: Request) -> None:
    """For tables that will open with nobody there to be told what is missing."""
    await _require_presence(request)
    if not isinstance(request.interaction.channel, discord.TextChannel):
        raise Denied(Why.NO_THREADS_HERE)
    may = request.interaction.app_permissions
    needed = {
        N_("View Channel"): may.view_channel,
        N_("Send Messages"): may.send_messages,
        **_for_threads(may),
        N_("Embed Links"): may.embed_links,
        N_("Attach Files"): may.attach_files,
    }
    _require(needed, request.channel)


def _for_threads(may: discord.Permissions) -> dict[str, bool]:
    return {
        N_("Create Public Threads"): may.create_public_threads,
        N_("Send Messages in Threads"): may.send_messages_in_threads,
    }


def _require(needed: dict[str, bool], channel: int) -> None:
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Denied(Why.CANNOT_POST, permissions=missing, channel=channel)


async def _require_presence(request: Request) -> None:
    interaction = request.interaction
    client, channel = interaction.client, interaction.channel
    guild = client.get_guild(request.guild)
    if guild is None:
        raise Denied(Why.NO_BOT_USER, link=invite_link(interaction.application_id))
    # Discord tells the bot of a private thread only once it can see it.
    private = channel and channel.type is discord.ChannelType.private_thread
    if private and not guild.get_thread(request.channel) and not await _bot_can_see(request):
        raise Denied(Why.NOT_IN_THREAD, bot=client.user and client.user.mention)


async def _bot_can_see(request: Request) -> bool:
    """Asked, since a thread that was archived is not in the cache either."""
    try:
        with reaching_discord():
            await request.interaction.client.fetch_channel(request.channel)
    except Undelivered as error:
        return error.fault is Fault.TRANSIENT
    return True
