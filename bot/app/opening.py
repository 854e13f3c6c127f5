"""Opening a shared table: in a channel, in a thread beside it, or as a rematch."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.app.access import Company, UseCases, require_server
from bot.app.actor import Actor, Guest
from bot.app.parts import Parts
from bot.app.seating import Seating
from bot.games.game import AnyGame, Refusal
from bot.games.options import Value
from bot.tables import admission
from bot.tables.clock import TurnTime
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.setup import Channel, Setup
from bot.tables.table import Table
from bot.tables.views import TableView, View, table_view

_TAKEN = Why.CHANNEL_TAKEN, Why.ALREADY_SEATED, Why.SEATED_NEXT_DEAL


@dataclass(frozen=True)
class NewTable:
    """What a host asks for. The server's house rules settle the rest."""

    game: AnyGame
    computers: int = 0
    rules: Mapping[str, Value] = field(default_factory=dict)
    """The one that sets the match's length, if it is given."""
    practice: bool = False
    clock: TurnTime | None = None
    hints: bool = False
    rated: bool = True
    invite: Guest | None = None
    invited_only: bool = False

    @property
    def company(self) -> Company:
        return Company(self.computers, guest=self.invite.person if self.invite else None)


@dataclass
class ChannelTaken(Refusal):
    """The channel has a table already, so the one that was asked for needs a thread."""

    here: TableView
    obstacle: Denied | None
    """What keeps the actor from a seat at the one here."""
    setup: Setup


class RematchOutcome(Enum):
    """What a tap on Rematch did."""

    OPENED = auto()
    OPENED_IN_THREAD = auto()
    JOINED = auto()


class Rematch(NamedTuple):
    """The table of a rematch, and how the actor came to it."""

    view: View
    outcome: RematchOutcome


class Opening(UseCases):
    """Opens shared tables."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._seating = Seating(parts)
        self._runs: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """A lock for each run of rematches, so that two taps at once open one thread."""

    async def here(self, actor: Actor, asked: NewTable) -> View:
        """Open a lobby where the actor is. Raises ChannelTaken."""
        setup = (await self._as_asked(actor, asked)).in_channel(actor.here)
        try:
            return await self._in_channel(actor, setup, asked.company)
        except Denied as refusal:
            here = await self._open_in(actor.here.id) if refusal.why in _TAKEN else None
            if here is None:
                raise
            obstacle = admission.obstacle(here, actor.id)
            raise ChannelTaken(table_view(here), obstacle, setup) from None

    async def in_thread(self, actor: Actor, asked: NewTable) -> View:
        """Open a lobby in a new thread beside the actor."""
        parent = Channel(actor.server, actor.channels.require_threads())
        setup = await self._as_asked(actor, asked)
        return await self._in_thread(actor, parent, setup, asked.company)

    async def rematch(self, actor: Actor, table_id: int) -> Rematch:
        """Open or join the next match of the same people, computers and rules.

        Each person asks for themselves, since joining means a DM. The first is its host.
        """
        finished = await self._table(actor, table_id)
        if drawn := admission.only_by_the_draw(finished):
            raise drawn
        if not (finished.ending and finished.setup.channel):
            raise Denied(Why.STALE)
        if actor.id not in finished.roster.company():
            raise Denied(Why.NOT_MY_MATCH, game=finished.setup.game)
        await self._require_sight(actor, finished.setup)
        async with self._runs.setdefault(finished.first_of_run, asyncio.Lock()):
            if (waiting := await self._waiting_rematch(actor, finished)) is None:
                try:
                    return await self._open_rematch(actor, finished)
                except Denied:
                    # Another process may have got there first.
                    if (waiting := await self._waiting_rematch(actor, finished)) is None:
                        raise
        if waiting.roster.find(actor.id) is None:
            _require_the_same(waiting, finished, actor.id)
        return Rematch(await self._seating.join(actor, waiting.id), RematchOutcome.JOINED)

    async def _as_asked(self, actor: Actor, asked: NewTable) -> Setup:
        require_server(actor)
        if asked.computers not in range(asked.game.seats[-1] - bool(asked.invite)):
            raise Denied(Why.FULL, most=asked.game.seats[-1])
        if asked.invite:
            await self._require_invitable(actor, asked.invite)
        # A game that does not say which rule that is may have any one.
        if len(asked.rules) > 1 or asked.rules.keys() - (asked.game.round_length or asked.rules):
            raise Denied(Why.RULE_GONE)
        setup = await self._setup(actor, asked.game, asked.rules, practice=asked.practice)
        setup = replace(setup, invited_only=asked.invited_only)
        setup = setup.with_clock(asked.clock or setup.timing.turn)
        return setup.with_hints(asked.hints).with_rating(asked.rated)

    async def _in_channel(self, actor: Actor, setup: Setup, company: Company) -> View:
        await actor.channels.require_access(setup.channel)
        await self._tables.require_room(setup.server)
        await self._remember_language(actor)
        return await self._open(actor, setup, company)

    async def _in_thread(
        self, actor: Actor, parent: Channel, setup: Setup, company: Company
    ) -> View:
        if not actor.server:
            await actor.channels.require_access(parent.id)
        # Before the thread, which would otherwise be left empty.
        await self._tables.require_room(parent.server)
        await self._tables.seat_checks.require_welcome(parent.server, actor.id)
        thread = Channel(parent.server, await actor.channels.open_thread(parent, setup), parent.id)
        await self._remember_language(actor)
        return await self._open(actor, setup.in_channel(thread), company)

    async def _waiting_rematch(self, actor: Actor, finished: Table) -> Table | None:
        if table_id := await self._stored.matches.open_rematch(finished.first_of_run):
            return await self._tables.get_or_park(table_id)
        here = await self._open_in(finished.setup.channel)
        guest = here and here.roster.find(actor.id, Status.INVITED)
        return here if guest and not guest.newcomer else None

    async def _open_rematch(self, actor: Actor, finished: Table) -> Rematch:
        setup, others = finished.setup.without_decks(), finished.roster.company()
        host, barred = others.pop(actor.id), await self._stored.bars.of(setup.server)
        invited = [person for person in others.values() if person.id not in barred]
        company = Company(len(finished.roster.computers), host, invited, finished.first_of_run)
        if await self._open_in(setup.channel) is None:
            return Rematch(await self._in_channel(actor, setup, company), RematchOutcome.OPENED)
        parent = actor.channels.thread_parent(setup.channel)
        if parent is None:
            raise Denied(Why.NO_ROOM_FOR_REMATCH, channel=setup.channel, game=setup.game)
        view = await self._in_thread(actor, Channel(setup.server, parent), setup, company)
        return Rematch(view, RematchOutcome.OPENED_IN_THREAD)


def _require_the_same(waiting: Table, finished: Table, user: int) -> None:
    """Refuse to seat someone at a rematch that has begun, or whose host has changed its terms."""
    if waiting.match:
        raise admission.outsider(waiting, Why.REMATCH_BEGUN, user)
    setup = waiting.setup
    moved = replace(finished.setup, channel=setup.channel, seen_from=setup.seen_from)
    same_computers = len(waiting.roster.computers) == len(finished.roster.computers)
    if not (same_computers and setup == moved.without_decks()):
        raise Denied(Why.NOT_THE_SAME, channel=setup.channel)
