"""All of one table's messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord

from bot.storage.people import People
from bot.storage.posts import Post, PostKey, Posts
from bot.tables.hall import Hall
from bot.tables.table import Ending, Table
from cogs.delivery.board import Board, Reminder
from cogs.delivery.composer import Composer
from cogs.delivery.dm import DirectMessage
from cogs.delivery.drafts import Drafts
from cogs.delivery.outbox import Outbox
from cogs.delivery.panel import OpenPanel
from cogs.delivery.surface import UNKNOWN, Surface


@dataclass(frozen=True)
class Means:
    """What surfaces need in order to deliver."""

    client: discord.Client
    hall: Hall
    people: People
    posts: Posts
    composer: Composer
    outbox: Outbox
    drafts: Drafts


class Display:
    def __init__(
        self,
        means: Means,
        table: Table,
        stored: dict[PostKey, Post],
        finished: Callable[["Display"], None],
    ) -> None:
        self.means = means
        self.table = table
        self.stored = stored
        """The posts as they were found in the database."""
        self.changed = False
        """Whether the table has changed since it was found there."""
        self.board = Board(self)
        self._reminder = Reminder(self)
        self._dms = {key.user: DirectMessage(self, key.user) for key in stored if key.user}
        self._panels: dict[int, OpenPanel] = {}
        self._finished = finished
        self._holds = 0

    @property
    def shut_out(self) -> bool:
        return self.table.ending is Ending.GONE or (
            self.table.clock.no_access and not self.table.ending
        )

    def dm(self, user: int) -> DirectMessage:
        if user not in self._dms:
            self._dms[user] = DirectMessage(self, user)
        return self._dms[user]

    def panel(self, user: int) -> OpenPanel:
        if user not in self._panels:
            self._panels[user] = OpenPanel(self, user)
        return self._panels[user]

    def update(self, table: Table) -> None:
        if table.version > self.table.version:
            self.table, self.changed = table, True
            self.reconcile()

    def restyle(self, user: int) -> None:
        self.dm(user).reconsider()
        self.panel(user).shown = UNKNOWN
        self.reconcile()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Start no redraw meanwhile."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.reconcile()

    def reconcile(self, only: Surface | None = None) -> None:
        """Queue each message that is out of date, or look at just the one."""
        if self._holds:
            return
        if self.table.match:
            for player in self.table.roster.people:
                if player.user:
                    self.dm(player.user)
        for surface in [only] if only else self._surfaces():
            self.means.outbox.consider(surface)
        if self.table.ending and not any(
            surface.busy or surface.urgency() is not None for surface in self._surfaces()
        ):
            self._finished(self)

    def _surfaces(self) -> Iterator[Surface]:
        yield from (self.board, self._reminder, *self._panels.values(), *self._dms.values())
