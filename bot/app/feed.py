"""The feed of changes: following one table as one viewer, or all of this process's tables."""

import asyncio
import math
import weakref
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Self

from cachetools import TTLCache

from bot.app.access import UseCases
from bot.app.actor import Actor
from bot.app.parts import Parts
from bot.competitions.tournaments.tournament import Tournament, TournamentView, tournament_view
from bot.games.match import Match
from bot.tables.refusals import Denied
from bot.tables.roster import Moment
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.views import View, Views

_VERSIONS_KEPT = 32
_WHOLE_EVERY = 16
"""Versions between the states of a match that are kept whole, as each takes kilobytes."""
_KEPT_FOR = 10 * 60
"""Seconds after a table was last followed, so that a viewer who reconnects misses nothing."""


class Played(NamedTuple):
    """One move, as a watcher saw it."""

    moment: Moment
    """Just after it."""
    seat: int
    public: Any
    """The game's public view just after it."""


class Update(NamedTuple):
    """A viewer's newest view, and the moves that led to it."""

    view: View
    played: tuple[Played, ...] | None
    """Since the viewer's last version. None if that is unknown, so there is only the view."""


class _Seen(NamedTuple):
    """How far a viewer has followed a match, and a state from no later, to play on from."""

    moment: Moment
    start: Match
    start_version: int

    @classmethod
    def at(cls, table: Table) -> Self:
        return cls(table.moment, _match_of(table), table.version)


class _State:
    """One version of a table. What its viewers share is worked out once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.views = Views(table)
        self._played: dict[Moment, tuple[Played, ...]] = {}

    def played_since(self, seen: _Seen) -> tuple[Played, ...]:
        if seen.moment not in self._played:
            moves = _played(seen.start, _match_of(self.table))
            self._played[seen.moment] = tuple(move for move in moves if move.moment > seen.moment)
        return self._played[seen.moment]


class Subscription:
    """One viewer's updates of one table, until it is over or they unsubscribe.

    Changes that come while nobody is reading merge into one update, so none can pile up.
    """

    def __init__(self, feed: "Feed", actor: Actor, state: _State, since: _Seen | None) -> None:
        self._feed = feed
        self._actor = actor
        self._state = state
        self._since = since
        self._changed = asyncio.Event()
        self._changed.set()
        self._closed = False

    @property
    def _table(self) -> Table:
        return self._state.table

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.unsubscribe()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        """Wait for a change. Raises Denied, and ends, if the viewer may see the table no more."""
        await self._changed.wait()
        if self._closed:
            raise StopAsyncIteration
        state, table, since = self._state, self._table, self._since
        try:
            await self._feed._require_visible(self._actor, table)
        except Denied:
            self.unsubscribe()
            raise
        if table is self._table:
            self._changed.clear()
        self._since = _Seen.at(table)
        if table.ending:
            self.unsubscribe()
        played = None if since is None else state.played_since(since)
        return Update(state.views.of(self._actor.id), played)

    def unsubscribe(self) -> None:
        self._closed = True
        self._changed.set()
        self._feed._remove(self)

    def _offer(self, state: _State) -> None:
        if state.table.version > self._table.version:
            self._state = state
            self._changed.set()


class Feed(UseCases):
    """Tells front ends of each change, as views."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._subscriptions: defaultdict[int, set[Subscription]] = defaultdict(set)
        self._recent = TTLCache[int, dict[int, _Seen]](math.inf, _KEPT_FOR, self._tables.now)
        """For each table that is followed, where its match stood at each of the latest versions."""
        self._latest: Callable[[], _State | None] = lambda: None
        self._tables.watch(self._note)
        self._tables.watch_parking(self._note_parked)

    async def subscribe(
        self, actor: Actor, table_id: int, since: int | None = None
    ) -> Subscription:
        """Follow a table that the actor may see, from the moves `since` a version."""
        table = await self._table(actor, table_id)
        recent = self._recent.get(table_id)
        seen = recent.get(since) if recent and since is not None else None
        subscription = Subscription(self, actor, self._state_of(table), seen)
        self._subscriptions[table_id].add(subscription)
        self._note(table)
        try:
            # It may have changed while their sight of it was being checked.
            self._note(await self._tables.get_or_park(table_id))
        except BaseException:
            subscription.unsubscribe()
            raise
        return subscription

    @property
    def followed(self) -> Collection[int]:
        """The tables that have a subscriber."""
        return self._subscriptions.keys()

    def watch_tables(self, watcher: Callable[[Views], None]) -> None:
        """Tell `watcher` of each state of this process's tables, for it to show to everyone."""

        def tell(table: Table) -> None:
            if self._tables.owns(table.setup.server):
                watcher(self._state_of(table).views)

        self._tables.watch(tell)

    def watch_tournaments(self, watcher: Callable[[TournamentView], None]) -> None:
        """Tell `watcher` of each state of this process's tournaments."""

        def tell(tournament: Tournament) -> None:
            if self._tables.owns(tournament.setup.server):
                watcher(tournament_view(tournament, self._tables.cached))

        self._tournaments.watch(tell)

    def is_in_use(self, table_id: int) -> bool:
        """Whether it is open, and someone or some deadline has needed it lately."""
        return self._tables.cached(table_id) is not None

    async def refresh(self, table_id: int) -> None:
        """Tell the watchers how a table stands, and park it if it cannot be read. Raises Denied."""
        await self._tables.refresh(table_id)

    async def wake(self, table_id: int) -> None:
        """Put an open table in use, which tells the watchers if it was not. Raises Denied."""
        await self._tables.get_or_park(table_id)

    async def reload(self, table_id: int) -> None:
        """Read a table that another process has changed. If that fails, a later check finds it."""
        with suppress(Denied, Unavailable):
            was_cached = self._tables.cached(table_id)
            if (await self._tables.get_or_park(table_id)).ending and not was_cached:
                # Reading took it for an old match, which is no news to the watchers.
                await self._tables.refresh(table_id)

    async def catch_up(self) -> None:
        """Reload each followed table that has changed unannounced, as it can behind a pooler."""
        stored = await self._stored.matches.versions(list(self._subscriptions))
        for table_id, version in stored.items():
            if any(each._table.version < version for each in self._subscriptions.get(table_id, ())):
                await self.reload(table_id)

    def _state_of(self, table: Table) -> _State:
        """Give the same one to all who are told of a change, as they are told in a row."""
        state = self._latest()
        if state is None or state.table is not table:
            state = _State(table)
            # Weakly, so that an idle table can leave memory.
            self._latest = weakref.ref(state)
        return state

    def _note(self, table: Table) -> None:
        if table.id in self._subscriptions or table.id in self._recent:
            self._remember(table)
        for subscription in self._subscriptions.get(table.id, ()):
            subscription._offer(self._state_of(table))
        if table.ending:
            self._subscriptions.pop(table.id, None)

    def _note_parked(self, table_id: int) -> None:
        for subscription in self._subscriptions.pop(table_id, ()):
            subscription._offer(_State(subscription._table.parked()))

    def _remember(self, table: Table) -> None:
        recent = self._recent.get(table.id) or {}
        before = recent.get(table.version - 1)
        if before and table.version - before.start_version < _WHOLE_EVERY:
            recent[table.version] = before._replace(moment=table.moment)
        else:
            recent[table.version] = _Seen.at(table)
        if len(recent) > _VERSIONS_KEPT:
            del recent[min(recent)]
        if table.id in self._subscriptions:
            # Setting it again puts off its expiry.
            self._recent[table.id] = recent

    def _remove(self, subscription: Subscription) -> None:
        table = subscription._table
        if subscription in (others := self._subscriptions.get(table.id, set())):
            self._remember(table)
            others.remove(subscription)
            if not others:
                del self._subscriptions[table.id]


def _match_of(table: Table) -> Match:
    return table.match or Match(table.setup.game, table.setup.rules, table.roster.seats)


def _played(since: Match, match: Match) -> Iterator[Played]:
    """Play on from one state of a match to a later one."""
    for number in range(max(len(since.log), 1), len(match.log) + 1):
        log, begun = match.log[number - 1], number == len(since.log)
        deal = since.deal if begun else match.position(number - 1, 0)
        made = len(since.movers) if begun else 0
        for count, move in enumerate(log.moves[made:], made + 1):
            if deal is not None and (seat := deal.turn) is not None:
                deal = deal.after(move)
                yield Played(Moment(number, count), seat, deal.public())
