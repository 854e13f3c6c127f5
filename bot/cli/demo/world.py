"""The simulated server: who is in it, what each of them may see, and what they can do."""

import asyncio
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

import discord
import simcord
from simcord import (
    ChannelHandle,
    MemberActor,
    ResponseMessage,
    UserHandle,
    _clock,
    _dpy_internals,
    _runtime,
)
from simcord.backend.access import channel_accessible
from simcord.backend.models import Channel, Interaction, Message
from simcord.interactions import command_leaves

NAMES = ("Guest", "Friend", "Sara", "Ali")
_SUBCOMMANDS = (1, 2)

Payload = dict[str, Any]


class _WallClock(_clock.Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class Simulator(simcord.Env):
    """Runs the bot on simcord in real time, by way of its internals, hence the exact pin."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot, shard_count=1)
        self.backend.clock = _WallClock()
        self.backend.bot_user.name = "Satti"

    @property
    def revision(self) -> int:
        """A number that grows with everything that anyone does."""
        return len(self.backend.transcript)

    @property
    def latest_interaction(self) -> Interaction:
        """The newest interaction, which the bot fills in as it answers."""
        return next(reversed(self.backend.interactions.values()))

    def emoji_picture(self, emoji_id: int) -> bytes | None:
        """Find an emoji's picture in the request that uploaded it, as simcord discards it."""
        if emoji := self.backend.application_emojis.get(emoji_id):
            for request in reversed(self.http_requests):
                upload = request.method == "POST" and request.path.endswith("/emojis")
                if upload and request.json and request.json["name"] == emoji.name:
                    return b64decode(request.json["image"].partition(",")[2])
        return None

    def _capture_errors(self) -> None:
        """Give timers back to asyncio just before the login, and leave errors to the log."""
        _runtime._restore_loop(self)
        _dpy_internals.release_clocks(self)

    async def _settle_internal(self, **_: Any) -> None:
        """Return at once, without waiting for the bot to idle, so that people can act together."""


@dataclass
class Person:
    """A member of the simulated server, and what they have read or dismissed."""

    member: MemberActor
    language: str
    read: dict[int, int] = field(default_factory=dict)
    """The newest message that they have seen in each place."""
    dismissed: set[int] = field(default_factory=set)

    @property
    def id(self) -> int:
        return self.member.id

    @property
    def name(self) -> str:
        return self.member.name

    def actor_in(self, place: Channel) -> MemberActor | UserHandle:
        return self.member if place.guild_id else self.member.user


class World:
    """The simulated server, with its people, places and files."""

    def __init__(self, simulator: Simulator, language: str) -> None:
        self.simulator, self.backend = simulator, simulator.backend
        self.guild = guild = simulator.create_guild("Game night")
        channel = guild.create_text_channel("card-table")
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.roles = {"Cards": guild.create_role("Cards", mentionable=True)}
        self.channels = {f"#{channel.name}": channel}
        self.people: dict[str, Person] = {}
        for name in NAMES:
            roles = [manager] if name == NAMES[0] else []
            member = guild.add_member(simulator.create_user(name), roles=roles)
            self.people[name] = Person(member, language)
        # Before the bot hears that it has joined, so that it posts its welcome there.
        settings = {"system_channel_id": channel.id, "preferred_locale": _locale(language)}
        self.backend.edit_guild(guild.id, settings)
        self.backend.announce_thread_create(
            self.backend.create_thread(channel.id, "side-table", member.id, broadcast=False)
        )
        self.files: dict[str, bytes] = {}
        self.commands_used: dict[str, str] = {}
        """By interaction. simcord's own record leaves out the subcommand."""
        self.backend.subscribers.insert(0, self._before_the_bot_hears)

    def places(self, person: Person) -> list[Channel]:
        """List the channel, its threads, and last their DM with the bot."""
        shared = [
            channel
            for channel in self.backend.channels.values()
            if channel.guild_id and channel_accessible(self.backend, channel.id, person.id)
        ]
        return [*shared, self.backend.get_dm_channel(person.id)]

    def messages(self, person: Person, place: Channel) -> list[Message]:
        return [
            message
            for message in self.backend.messages.get(place.id, {}).values()
            if message.visible_to(person.id) and message.id not in person.dismissed
        ]

    def commands(self, person: Person, place: Channel) -> dict[str, Payload]:
        """Return what they may run there, by full name."""
        roots = self.backend.visible_commands(user_id=person.id, channel_id=place.id)
        return {" ".join(path): leaf for root in roots for path, leaf in command_leaves(root)}

    def publish(self, attachment: Payload) -> str:
        """Serve a file under the digest of its bytes, so that a browser loads it only once."""
        data = self.backend.cdn.get(attachment["url"]) or b""
        digest = sha256(data).hexdigest()
        self.files[digest] = data
        return digest

    async def say(self, person: Person, place: Channel, text: str) -> None:
        if place.guild_id:
            await person.member.send(self._handle(place), text)
        else:
            await person.member.send_dm(text)

    async def run(
        self, person: Person, place: Channel, command: str, options: Payload
    ) -> Interaction:
        if place.guild_id:
            await person.member.slash(self._handle(place), command, **options)
        else:
            await person.member.user.slash(command, **options)
        return self.simulator.latest_interaction

    async def autocomplete(
        self, person: Person, place: Channel, command: str, option: str, typed: str
    ) -> list[Payload]:
        if place.guild_id:
            await person.member.autocomplete(self._handle(place), command, option, typed)
        else:
            await person.member.user.autocomplete(command, option, typed)
        asked = self.simulator.latest_interaction
        await answered(asked)
        return asked.autocomplete_choices or []

    async def tap(
        self, person: Person, place: Channel, message: int, control: str, values: list[str] | None
    ) -> Interaction:
        """Tap a button or, with `values`, pick from a menu."""
        tapped = ResponseMessage(self.simulator, self.backend.get_message(place.id, message))
        if values is None:
            await person.actor_in(place).click(tapped, custom_id=control)
        else:
            people = {f"@{name}": each.actor_in(place) for name, each in self.people.items()}
            picked = [{**people, **self.channels}.get(value, value) for value in values]
            await person.actor_in(place).select(tapped, picked, custom_id=control)
        return self.simulator.latest_interaction

    def _handle(self, place: Channel) -> ChannelHandle:
        return ChannelHandle(self.simulator, self.guild, place)

    def _before_the_bot_hears(self, event: str, payload: Mapping[str, Any]) -> None:
        if event != "INTERACTION_CREATE" or not isinstance(payload, dict):
            return
        user = payload.get("member", payload)["user"]
        language = self.people[user["username"]].language
        payload["locale"] = _locale(language)
        if "name" in payload["data"]:
            self.commands_used[payload["id"]] = _full_name(payload["data"])


async def answered(interaction: Interaction) -> None:
    """Wait for the bot's first response, for the three seconds that Discord would."""
    for _ in range(300):
        if interaction.responded:
            return
        await asyncio.sleep(0.01)


def _locale(language: str) -> str:
    return "en-US" if language == "en" else language


def _full_name(command: Payload) -> str:
    inner = [_full_name(o) for o in command.get("options", ()) if o["type"] in _SUBCOMMANDS]
    return " ".join([command["name"], *inner])
