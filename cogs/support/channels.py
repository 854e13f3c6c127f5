"""What the bot may do in a channel, and which channels the person who asks can see."""

from collections.abc import Collection
from itertools import count

import discord

from bot.screens.language import N_, speaking
from bot.screens.player.my_tables import thread_name
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Channel, Setup
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.threads import Idle
from cogs.support.services import services_of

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


def user_install_link(application: int) -> str:
    link = discord.utils.oauth_url(application, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


class UserChannels:
    """The application's `Channels`, for someone who asks from no channel, as on the page."""

    def __init__(self, client: discord.Client, user: discord.abc.Snowflake) -> None:
        self._client = client
        self._user = user
        self._services = services_of(client)

    async def visible(self, server: int, channels: Collection[int]) -> frozenset[int]:
        return await self._services.visibility.visible(self._user, server, channels)

    async def require_access(self, channel: int) -> None:
        _require_posting(channel, *self._cached(channel))

    async def require_tournament_access(self) -> None:
        raise Denied(Why.NO_THREADS_HERE)

    def require_threads(self) -> int:
        raise Denied(Why.NO_THREADS_HERE)

    def thread_parent(self, channel: int) -> int | None:
        return _text_channel_of(self._client.get_channel(channel))

    async def open_thread(self, parent: Channel, setup: Setup) -> int:
        in_use = self._services.threads.names_in(parent)
        with speaking(setup.language):
            names = (thread_name(setup, number) for number in count(2))
            name = next(name for name in names if name not in in_use)
        return await self._services.threads.open(parent, name, Idle.DAY)

    def _cached(self, channel: int) -> tuple[object, discord.Permissions]:
        """Return a channel, and the bot's permissions in it."""
        found = self._client.get_channel(channel)
        if isinstance(found, discord.abc.GuildChannel | discord.Thread):
            return found, found.permissions_for(found.guild.me)
        # Another process has that server. The next tap in the channel will tell.
        return found, PERMISSIONS


class InteractionChannels(UserChannels):
    """The application's `Channels`, as Discord shows them to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction.client, interaction.user)
        self._interaction = interaction
        self.bot_may = interaction.app_permissions
        """In the channel whose access was last checked, or else where the person asks."""

    async def visible(self, server: int, channels: Collection[int]) -> frozenset[int]:
        here = {self._interaction.channel_id or 0}.intersection(channels)
        return await super().visible(server, [each for each in channels if each not in here]) | here

    async def require_access(self, channel: int) -> None:
        """Check that the bot can post there. A command can be answered even where it cannot."""
        interaction, found = self._interaction, None
        if channel == interaction.channel_id:
            await self._require_presence()
            found = interaction.channel, interaction.app_permissions
        place, may = found or self._cached(channel)
        _require_posting(channel, place, may)
        self.bot_may = may

    async def require_tournament_access(self) -> None:
        await self._require_presence()
        here, may = self._interaction.channel, self._interaction.app_permissions
        if not isinstance(here, discord.TextChannel):
            raise Denied(Why.NO_THREADS_HERE)
        needed = {
            N_("View Channel"): may.view_channel,
            N_("Send Messages"): may.send_messages,
            **_for_threads(may),
            N_("Embed Links"): may.embed_links,
            N_("Attach Files"): may.attach_files,
        }
        _require(needed, here.id)

    def require_threads(self) -> int:
        parent = _text_channel_of(self._interaction.channel)
        if parent is None:
            raise Denied(Why.NO_THREADS_HERE)
        _require(_for_threads(self._interaction.app_permissions), parent)
        return parent

    async def _require_presence(self) -> None:
        interaction = self._interaction
        client, here = interaction.client, interaction.channel
        guild = client.get_guild(interaction.guild_id or 0)
        if guild is None:
            raise Denied(Why.NO_BOT_USER, link=invite_link(interaction.application_id))
        # Discord tells the bot of a private thread only once it can see it.
        private = here and here.type is discord.ChannelType.private_thread
        if here and private and not guild.get_thread(here.id) and not await self._can_see(here.id):
            raise Denied(Why.NOT_IN_THREAD, bot=client.user and client.user.mention)

    async def _can_see(self, thread: int) -> bool:
        """Ask Discord, since a thread that was archived is not in the cache either."""
        try:
            with reaching_discord():
                await self._interaction.client.fetch_channel(thread)
        except Undelivered as error:
            return error.fault is Fault.TRANSIENT
        return True


def _require_posting(channel: int, found: object, may: discord.Permissions) -> None:
    needed = {N_("View Channel"): may.view_channel}
    if isinstance(found, discord.VoiceChannel | discord.StageChannel):
        needed[N_("Connect")] = may.connect
    if isinstance(found, discord.Thread):
        needed[N_("Send Messages in Threads")] = may.send_messages_in_threads
    else:
        needed[N_("Send Messages")] = may.send_messages
    _require(needed, channel)
    if isinstance(found, discord.Thread) and found.locked and not may.manage_threads:
        raise Denied(Why.THREAD_LOCKED, channel=channel)


def _text_channel_of(channel: object) -> int | None:
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent.id if isinstance(parent, discord.TextChannel) else None


def _for_threads(may: discord.Permissions) -> dict[str, bool]:
    return {
        N_("Create Public Threads"): may.create_public_threads,
        N_("Send Messages in Threads"): may.send_messages_in_threads,
    }


def _require(needed: dict[str, bool], channel: int) -> None:
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Denied(Why.CANNOT_POST, permissions=missing, channel=channel)
