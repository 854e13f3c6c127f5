"""One command or click, from its dispatch to the bot's last follow-up."""

import time

from tests.standin.channels import EPHEMERAL, LOADING
from tests.standin.checks import MAX_FILE, check_choices, require
from tests.standin.errors import refusal
from tests.standin.snowflakes import snowflake

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
SEND, THINK, DEFER, UPDATE, SUGGEST = 4, 5, 6, 7, 8
RESPONSES = {
    COMMAND: {SEND, THINK},
    COMPONENT: {SEND, THINK, DEFER, UPDATE},
    AUTOCOMPLETE: {SUGGEST},
}


class Interaction:
    """Await it for the first response. That gives it back, or raises TimeoutError."""

    def __init__(self, person, channel, kind, data, clicked=None):
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self.person = person
        self.channel = channel
        self.kind = kind
        self.picked = data.get("values")  # from a menu
        self.response_type = None
        self.latency = None  # seconds from dispatch to the first response's arrival
        self.message = None  # what the first response made or, for a click, edited or deferred
        self.choices = None
        self.followups = []
        self._clicked = clicked
        self._edits_at_response = 0

        discord = channel.discord
        discord.interactions[self.token] = self
        payload = self._payload(data)
        self._sent = time.monotonic()
        discord.gateway.dispatch("INTERACTION_CREATE", payload, channel.guild)

    def __await__(self):
        left = self.channel.discord.limits.first_response - self.age
        yield from self.channel.until(lambda: self.response_type, left).__await__()
        return self

    @property
    def age(self):
        return time.monotonic() - self._sent

    async def reply(self, within=5.0):
        """Return the message that answers this, waiting out a deferral if there is one."""
        await self
        if self.response_type == DEFER:
            await self.channel.until(
                lambda: self.followups or self.message.edits > self._edits_at_response, within
            )
            return self.followups[0] if self.followups else self.message
        await self.channel.until(lambda: not self.message.flags & LOADING, within)
        return self.message

    async def private_reply(self, within=5.0):
        """For a tap on a public message, which may be redrawn before a deferred answer comes."""
        await self
        if self.response_type == DEFER:
            await self.channel.until(lambda: self.followups, within)
        return await self.reply(within)

    def respond(self, response_type, body, files):
        age = self.age
        if self.response_type:
            raise refusal(40060, breach="a second response")
        if age > self.channel.discord.limits.first_response:
            raise refusal(10062, breach=f"a first response after {age:.2f} s")
        require(response_type in RESPONSES[self.kind], f"a response of type {response_type}")

        if response_type == SUGGEST:
            check_choices(body["choices"])
            self.choices = body["choices"]
        elif response_type in (SEND, THINK):
            self.message = self._post(body, files, loading=response_type == THINK)
        else:
            self.message = self.channel.find(self._clicked.id)
            self._edits_at_response = self.message.edits
            if response_type == UPDATE:
                self.message.edit(body, files)
        self.response_type = response_type
        self.latency = age
        self.channel.notify()

    def follow_up(self, body, files):
        # The first follow-up to "thinking" only fills it in, whatever its own flags say.
        if self.message.flags & LOADING:
            return self.message.edit(body, files)
        self.followups.append(self._post(body, files))
        return self.followups[-1]

    def _post(self, body, files, loading=False):
        owner = self.person if (body.get("flags") or 0) & EPHEMERAL else None
        return self.channel.post(body, files, owner=owner, loading=loading)

    def _payload(self, data):
        channel, guild = self.channel, self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": channel.discord.bot_user["id"],
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "locale": self.person.locale,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": MAX_FILE,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "context": 0 if guild else 1,
        }
        if guild:
            payload["guild_id"] = str(guild.id)
            payload["guild_locale"] = guild.locale
            payload["member"] = self.person.member
        else:
            payload["user"] = self.person.user
        if self._clicked:
            payload["message"] = self._clicked.payload()
        return payload
