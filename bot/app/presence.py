"""Who is playing on the page, so that chat can leave them alone."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.storage.people.leases import Change, Lease, Leases
from bot.tables.posts import Kind
from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from bot.tables.views import TableView

Subject = tuple[Kind, int]

LEASE = 45
_RENEW_WITHIN = 20
_AFTER_CLOSING = 10
"""Seconds in which a page that reconnects, or another tab, can keep a lease."""
_SYNC_EVERY = 5
_SYNC_SOON = 0.2


class Presence:
    """Keeps a copy of the stored leases. A page renews its own, so a crash leaves none for long.

    A change holds here at once, and is stored with others shortly afterwards.
    """

    def __init__(self, leases: Leases, now: Callable[[], float]) -> None:
        self._leases = leases
        self._now = now
        self._held: dict[Lease, float] = {}
        self._unsaved: dict[Lease, Change] = {}
        self._watchers: list[Callable[[Subject], None]] = []
        self._timers = Timers()
        self._syncing = asyncio.Lock()

    def watch(self, watcher: Callable[[Subject], None]) -> None:
        """Tell `watcher` where someone has come to the page, or left it."""
        self._watchers.append(watcher)

    def has(self, table: TableView, user: int) -> bool:
        return bool(self._held) and Lease(*subject_of(table), user) in self._held

    def is_offered(self, table: TableView, user: int) -> bool:
        """Whether it is a rematch's lobby, and their page is at a match that led to it."""
        return not table.deal_number and Lease("table", table.first_of_run, user) in self._held

    def arrive(self, table: TableView, user: int) -> None:
        lease = Lease(*subject_of(table), user)
        if lease in self._held:
            self.stay(table, user)
        else:
            self._change(lease, self._now() + LEASE, begins=True)
            self._tell(lease)
            self.sync_soon()

    def stay(self, table: TableView, user: int) -> None:
        """Renew a lease, unless they have gone back to chat."""
        lease, now = Lease(*subject_of(table), user), self._now()
        if lease in self._held and self._held[lease] < now + _RENEW_WITHIN:
            self._change(lease, now + LEASE)

    def lose(self, table: TableView, user: int) -> None:
        """Cut a lease short, as its page has closed."""
        if (lease := Lease(*subject_of(table), user)) in self._held:
            self._change(lease, min(self._held[lease], self._now() + _AFTER_CLOSING))

    def leave(self, table: TableView, user: int) -> None:
        """End a lease, as they are reading their hand in chat."""
        if (lease := Lease(*subject_of(table), user)) in self._held:
            del self._held[lease]
            self._unsaved[lease] = Change(0, begins=False)
            self._tell(lease)
            self.sync_soon()

    def sync_soon(self) -> None:
        if not self._timers.is_set("soon"):
            self._timers.set("soon", _SYNC_SOON, self.sync)

    async def sync(self) -> None:
        """Store what has changed here and read what has elsewhere, now and from then on."""
        self._timers.set("again", _SYNC_EVERY, self.sync)
        async with self._syncing:
            now, saving = self._now(), dict(self._unsaved)
            latest = self._held
            # Through an outage leases still expire, and what is unsaved waits.
            with suppress(Unavailable):
                if saving or min(self._held.values(), default=now) < now:
                    await self._leases.save(saving, now)
                latest = await self._leases.all()
                self._unsaved = dict(self._unsaved.items() - saving.items())
            latest = latest | {lease: new.expires_at for lease, new in self._unsaved.items()}
            before, self._held = (
                self._held,
                {k: until for k, until in latest.items() if until > now},
            )
        for lease in before.keys() ^ self._held.keys():
            self._tell(lease)

    async def close(self) -> None:
        await self._timers.close()

    def _change(self, lease: Lease, expires_at: float, *, begins: bool = False) -> None:
        unsaved = self._unsaved.get(lease)
        self._held[lease] = expires_at
        self._unsaved[lease] = Change(expires_at, begins or bool(unsaved and unsaved.begins))

    def _tell(self, lease: Lease) -> None:
        for watcher in self._watchers:
            watcher((lease.kind, lease.subject))


def subject_of(table: TableView) -> Subject:
    """Return what a lease is for, which takes in what the page will follow.

    That is the whole of a tournament or, from a finished match, its run of rematches.
    """
    if fixture := table.setup.fixture:
        return "tournament", fixture.tournament
    return "table", table.first_of_run if table.ending else table.id
