"""Servers that the bot is in."""

from datetime import UTC, datetime

from discord import Permissions

from tests.standin.channels import CAN_POST, Channel
from tests.standin.people import Person, membership
from tests.standin.snowflakes import snowflake

EVERYONE = CAN_POST | Permissions(read_message_history=True, use_application_commands=True)


class Guild:
    def __init__(self, discord, guild_id, locale):
        self.id = guild_id
        self.discord = discord
        self.locale = locale
        self.channels = []
        self.people = {}
        self.system_channel = None
        self._joined_at = datetime.now(UTC).isoformat()
        self._role_id = str(snowflake())

    def add_channel(self, bot_permissions=CAN_POST):
        channel = Channel(self.discord, guild=self, bot_permissions=bot_permissions)
        self.channels.append(channel)
        self.discord.gateway.dispatch("CHANNEL_CREATE", channel.payload(), self)
        return channel

    def add_person(self, name, *, locale="en-US", **permissions):
        """Add a member, with permissions beyond everyone's given as in `manage_guild=True`."""
        person = Person(self.discord, name, locale, EVERYONE | Permissions(**permissions))
        self.people[person.id] = person
        return person

    def remove_bot(self):
        self.discord.guilds.remove(self)
        for channel in self.channels:
            channel.bot_permissions = Permissions.none()
        self.discord.gateway.dispatch("GUILD_DELETE", {"id": str(self.id)}, self)

    def payload(self):
        own = {"roles": [self._role_id], "joined_at": self._joined_at}
        return {
            "id": str(self.id),
            "name": "Card room",
            "preferred_locale": self.locale,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "member_count": 1,
            "channels": [channel.payload() for channel in self.channels],
            "threads": [each.payload() for channel in self.channels for each in channel.threads],
            "members": [membership(self.discord.bot_user) | own],
            "roles": [
                {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE.value)},
                {"id": self._role_id, "name": "Bot", "permissions": str(CAN_POST.value)},
            ],
        }
