"""What is remembered of the messages that show a table or a tournament."""

from typing import Literal, NamedTuple

Kind = Literal["table", "tournament"]
"""What a message is about."""

EVERYONE = 0
"""In place of a person, for a public message."""
DMS_STOP_FOR = 10 * 60
"""Seconds for which no DM is opened after Discord has refused one."""


class PostKey(NamedTuple):
    """Which of its subject's messages a post is, and whom it is for."""

    kind: str
    user: int = EVERYONE


class Post(NamedTuple):
    """Where a message is."""

    channel: int | None = None
    message: int | None = None
    deal: int = 0
    """A DM's deal. For a table it counts the results left, and for a reminder, those sent."""
    embeds: bool = True
    files: bool = True
    """Whether the bot may embed, and attach, in that channel."""


class Shown(NamedTuple):
    """The version of a table that all of its posts were last known to show."""

    version: int
    clock_moved: bool = False
    """Whether downtime has been given back since, so that any time that they show is wrong."""


class Listed(NamedTuple):
    """A table whose messages are to be kept up to date."""

    table: int
    server: int
    channel: int
    version: int
    behind: bool
    """Whether its posts are not known to show that version."""


class Wait(NamedTuple):
    """How long it is until another DM may be opened."""

    seconds: float
    stopped: bool
    """Whether that is because Discord refused one."""
