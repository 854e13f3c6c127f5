"""Who is asking, and what the application needs of the front end that they ask through."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from bot.tables.roster import Person, RequestKey
from bot.tables.setup import Channel, Setup
from bot.tables.views import TableView, View


class Channels(Protocol):
    """What only the front end can find out about channels, or do in them. Each raises Denied."""

    async def visible(self, server: int, channels: Collection[int]) -> frozenset[int]:
        """Return those of the channels that the actor can see now."""

    async def require_access(self, channel: int) -> None:
        """Refuse unless the bot can keep a table's message in the channel."""

    async def require_tournament_access(self) -> None:
        """Refuse unless the bot can open threads and tables where the actor is, unattended."""

    def require_threads(self) -> int:
        """Return the channel in which a thread beside the actor can be opened."""

    def thread_parent(self, channel: int) -> int | None:
        """Return the channel in which a thread beside that one would be opened, if any."""

    async def open_thread(self, parent: Channel, setup: Setup) -> int:
        """Open a thread for a table, and return its id."""


class Guest(NamedTuple):
    """Someone whom the actor names, with what only the front end knows of them."""

    person: Person
    is_member: bool = True
    """Whether they are a person who is in the actor's server, and no bot."""
    sees_channel: bool = True
    """Whether they can see the channel that the actor asks in."""


class Observer:
    """Is told how a request is going, to prepare its answer. By default it does nothing."""

    async def found(self, table: TableView) -> None:
        """Note the table that the request is about, even if it is then refused."""

    def committing(self, view: View) -> None:
        """Note what a change will lead to. It is not stored yet, and must not be shown."""

    def committed(self) -> None:
        """Note that what was asked for is stored, even if the request then fails."""


@dataclass(frozen=True)
class Actor:
    """A person who asks for something, with the powers that they have where they ask."""

    person: Person
    here: Channel
    channels: Channels
    manages_server: bool = False
    in_dm: bool = False
    """Whether `here` is the bot's own DM with them. Other chats outside a server are not."""
    language: str = "en"
    """Of their app."""
    request: RequestKey | None = None
    observer: Observer = field(default_factory=Observer)
    in_chat: bool = True
    """Otherwise they ask from the page, which says nothing of where they read chat."""

    @property
    def id(self) -> int:
        return self.person.id

    @property
    def server(self) -> int:
        """The server that they ask in, or 0."""
        return self.here.server

    def manages(self, server: int) -> bool:
        return self.manages_server and server == self.server != 0

    def person_in(self, channel: int) -> Person:
        """Return them with their powers in a channel: none, unless they ask from within it."""
        if channel in (self.here.id, self.here.parent):
            return self.person
        return replace(self.person, moderator=False)
