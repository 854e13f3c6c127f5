"""Channels and the messages in them."""

import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import Permissions
from discord.utils import snowflake_time

from tests.standin.checks import COMPONENTS_V2, LINK, check_message, require, walk
from tests.standin.errors import refusal
from tests.standin.snowflakes import snowflake
from tests.standin.watched import Watched

EPHEMERAL, LOADING = 1 << 6, 1 << 7
CAN_POST = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)
PUBLIC_THREAD, THREAD_CREATED = 11, 18
VOICE, CATEGORY, FORUM = 2, 4, 15


@dataclass
class Message:
    """A message from the bot. Embeds, components and attachments are Discord's JSON."""

    channel: "Channel" = field(repr=False)
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    flags: int = 0
    owner: object = None  # the only person who can see it, if it is ephemeral
    edits: int = 0
    edited_at: str | None = None
    kind: int = 0
    notified: tuple = ()  # the ids of the people whom it pinged
    reference: dict | None = None  # to the thread, in Discord's notice of one

    @property
    def controls(self):
        """The buttons and selects that can be used."""
        return [c for c in walk(self.components) if "custom_id" in c and not c.get("disabled")]

    @property
    def links(self):
        """The address on each link button, by its label. The bot hears of no click on these."""
        return {c.get("label"): c["url"] for c in walk(self.components) if c.get("style") == LINK}

    def snapshot(self):
        """A copy that later edits leave alone, for clicking on a stale screen."""
        return copy.copy(self)

    async def changed(self, within=5.0):
        """Wait for the next edit, or for the message to be deleted."""
        seen = self.edits
        await self.channel.until(
            lambda: self.edits > seen or self.id not in self.channel.by_id, within
        )

    def edit(self, body, files):
        self.channel.allow("edit")
        self.write(body, files)
        self.edits += 1
        self.edited_at = datetime.now(UTC).isoformat()
        self.channel.announce("MESSAGE_UPDATE", self)
        return self

    def delete(self):
        del self.channel.by_id[self.id]
        self.channel.announce("MESSAGE_DELETE", self)

    def write(self, body, files):
        """Take on the fields that a request names, all of them or, if one is invalid, none."""
        draft = self.snapshot()
        draft.content = body.get("content", self.content) or ""
        draft.embeds = body.get("embeds", self.embeds) or []
        draft.components = body.get("components", self.components) or []
        draft.flags = self.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        if "attachments" in body:
            draft.attachments = [self._attach(item, files) for item in body["attachments"] or ()]
        check_message(draft)
        vars(self).update(vars(draft))

    def _attach(self, item, files):
        for attachment in self.attachments:
            if attachment["id"] == str(item["id"]):
                return attachment
        size = files.get(f"files[{item['id']}]")
        require(size is not None, f"attachment {item['id']} was not uploaded")
        url = f"{self.channel.discord.url}/attachments/{item['filename']}"
        return item | {"id": str(snowflake()), "size": size, "url": url, "proxy_url": url}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": self.kind,
            "author": self.channel.discord.bot_user,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "timestamp": snowflake_time(self.id).isoformat(),
            "edited_timestamp": self.edited_at,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        } | ({"message_reference": self.reference} if self.reference else {})


class Channel(Watched):
    """A guild's text channel, or the bot's DM with `recipient`."""

    def __init__(self, discord, *, guild=None, recipient=None, bot_permissions=CAN_POST):
        super().__init__()
        self.id = snowflake()
        self.discord = discord
        self.guild = guild
        self.recipient = recipient
        self.bot_permissions = bot_permissions
        self.by_id = {}
        self.nonces = {}
        self.threads = []
        self.kind = 0  # Discord's number for a text channel
        discord.channels[self.id] = self

    @property
    def messages(self):
        """What everyone in the channel sees, oldest first."""
        return self.seen_by(None)

    def seen_by(self, person):
        return [message for message in self.by_id.values() if message.owner in (None, person)]

    def find(self, message_id):
        if message_id not in self.by_id:
            raise refusal(10008)
        return self.by_id[message_id]

    @property
    def bot_may_send(self):
        return self.bot_permissions.send_messages

    def change_permissions(self, **permissions):
        """As an admin would, as in `change_permissions(attach_files=False)`."""
        self.bot_permissions = Permissions(self.bot_permissions.value)
        self.bot_permissions.update(**permissions)
        for thread in self.threads:
            thread.bot_permissions = self.bot_permissions
        self.discord.gateway.dispatch("CHANNEL_UPDATE", self.payload(), self.guild)

    def allow(self, action):
        """Raise Discord's refusal if no message here can now be sent, edited or deleted."""

    def post(self, body, files, *, owner=None, loading=False):
        self.allow("send")
        message = Message(self, owner=owner, flags=EPHEMERAL if owner else 0)
        if loading:
            message.flags |= LOADING
        else:
            message.write(body, files)
            allowed = (body.get("allowed_mentions") or {}).get("users", ())
            message.notified = tuple(int(n) for n in allowed if f"<@{n}>" in message.content)
        self.by_id[message.id] = message
        self.announce("MESSAGE_CREATE", message)
        return message

    def announce(self, event, message):
        self.notify()
        if self.guild and not message.owner:
            data = message.payload() | {"guild_id": str(self.guild.id)}
            self.discord.gateway.dispatch(event, data, self.guild)

    def delete(self):
        del self.discord.channels[self.id]
        self.guild.channels.remove(self)
        self.discord.gateway.dispatch("CHANNEL_DELETE", self.payload(), self.guild)

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.user]}
        allowed = self.bot_permissions.value
        overwrite = {"allow": str(allowed), "deny": str(CAN_POST.value & ~allowed)}
        return {
            "id": str(self.id),
            "type": self.kind,
            "guild_id": str(self.guild.id),
            "name": "cards",
            "position": 0,
            **({"bitrate": 64000, "user_limit": 0} if self.kind == VOICE else {}),
            "permission_overwrites": [{"id": self.discord.bot_user["id"], "type": 1, **overwrite}],
        }


class Thread(Channel):
    """A public one that the bot has opened."""

    def __init__(self, parent, name, archive_after):
        super().__init__(parent.discord, guild=parent.guild, bot_permissions=parent.bot_permissions)
        self.parent = parent
        self.name = name
        self.archived = False
        self.locked = False
        self._archive_after = archive_after
        parent.threads.append(self)
        created = self.payload() | {"newly_created": True}
        self.discord.gateway.dispatch("THREAD_CREATE", created, self.guild)
        notice = Message(parent, content=name, kind=THREAD_CREATED)
        notice.reference = {"channel_id": str(self.id), "guild_id": str(self.guild.id)}
        parent.by_id[notice.id] = notice
        parent.announce("MESSAGE_CREATE", notice)

    @property
    def bot_may_send(self):
        return self.bot_permissions.send_messages_in_threads

    def change(self, **fields):
        """Set its `name`, or whether it is `archived` or `locked`."""
        vars(self).update(fields)
        self.discord.gateway.dispatch("THREAD_UPDATE", self.payload(), self.guild)

    def allow(self, action):
        """A new message reopens an archived thread, unless that is locked too."""
        shut_out = self.locked and not self.bot_permissions.manage_threads
        if shut_out and (action != "delete" or self.archived):
            raise refusal(160005)
        if self.archived and action == "edit":
            raise refusal(50083)
        if self.archived and action == "send":
            self.change(archived=False)

    def delete(self):
        del self.discord.channels[self.id]
        self.parent.threads.remove(self)
        self.discord.gateway.dispatch("THREAD_DELETE", self.payload(), self.guild)

    def payload(self):
        return {
            "id": str(self.id),
            "type": PUBLIC_THREAD,
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": self.discord.bot_user["id"],
            "name": self.name,
            "message_count": len(self.by_id),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": self._archive_after,
                "archive_timestamp": snowflake_time(self.id).isoformat(),
            },
        }
