"""What every use case shares: who may reach a table or a tournament, and with what powers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from bot.app.actor import Actor, Guest
from bot.app.parts import Parts, Stored
from bot.competitions.tournaments import service as tournaments
from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import AnyGame
from bot.games.options import Value
from bot.tables import seats
from bot.tables.options import TABLE, TableRules
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.service import Step, Watcher
from bot.tables.setup import Setup, Stakes
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.views import View, Views, table_view

_IDS = range(2**63)


def unasked(*_about: object) -> None:
    """Go on without asking. It is the default for each `confirm`.

    A `confirm` is told what would follow, inside the step, so that nothing can change before the
    commit. It raises unless the person has agreed to just that.
    """


class Company(NamedTuple):
    """Who a new table is for, besides the actor."""

    computers: int
    host: Person | None = None
    """The actor under their name in the server, which a request from a DM does not bear."""
    invited: Sequence[Person] | None = None
    rematch_of: int | None = None
    guest: Person | None = None
    """Someone for whom the host keeps a seat."""


class UseCases:
    """The base of each group of use cases."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._stored = parts.stored
        self._tables = parts.tables
        self._tournaments = parts.tournaments

    async def _table(self, actor: Actor, table_id: int, *, cached: bool = False) -> Table:
        """Return a table that the actor may see. A `cached` one will do for a checked change."""
        if table_id not in _IDS:
            raise Denied(Why.NO_TABLE)
        known = self._tables.cached(table_id) if cached else None
        table = known or await self._tables.get_or_park(table_id)
        await self._require_visible(actor, table)
        table = await self._note_where(actor, table)
        await actor.observer.found(table_view(table))
        return table

    async def _table_and_person(self, actor: Actor, table_id: int) -> tuple[Table, Person]:
        """Return the table, and the actor with their powers at it.

        A tournament's organiser moderates its tables, and nobody who takes part in it does.
        """
        table = await self._table(actor, table_id)
        person, fixture = actor.person_in(table.setup.channel), table.setup.fixture
        if fixture and not table.ending:
            may = person.moderator
            with suppress(Denied):
                may = (await self._tournaments.get(fixture.tournament)).may_intervene(person)
            person = replace(person, moderator=may and not table.roster.has_played(actor.id))
        return table, person

    async def _tournament(self, actor: Actor, tournament_id: int) -> Tournament:
        """Return a tournament that the actor may see."""
        if tournament_id not in _IDS:
            raise Denied(Why.NO_TOURNAMENT)
        tournament = await self._tournaments.get(tournament_id)
        entered = tournament.number_of(actor.id) is not None
        if not (tournament.setup.server == actor.server or (entered and not actor.server)):
            raise Denied(Why.NO_TOURNAMENT)
        if not entered:
            await self._require_sight(actor, tournament.setup)
        return tournament

    async def _require_visible(self, actor: Actor, table: Table) -> None:
        # Ids start again in a new database, so an old button could name a stranger's table.
        if not table.is_visible(actor.id, actor.server):
            raise Denied(Why.NO_TABLE)
        if not table.is_one_of(actor.id):
            await self._require_sight(actor, table.setup)

    async def _require_sight(self, actor: Actor, setup: Setup) -> None:
        elsewhere = setup.shared and actor.here.id != setup.channel
        if elsewhere and not await actor.channels.visible(setup.server, [setup.seen_from]):
            raise Denied(Why.OUT_OF_SIGHT)

    async def _change(self, actor: Actor, table: Table, step: Step) -> View:
        """Commit the step that the actor asked for, once, and return their view of the result."""
        change = partial(self._tables.change, table.id, step, actor.request)
        return (await _committed(actor, change))[1]

    async def _open(self, actor: Actor, setup: Setup, company: Company) -> View:
        """Open a table, once, with the actor as its host."""
        computers, host, invited, run, guest = company
        people, request = [host or actor.person], actor.request
        opening = partial(
            self._tables.open, setup, people, computers, request, invited, run, guest=guest
        )
        table, view = await _committed(actor, opening)
        after = await self._note_where(actor, table)
        return view if after is table else Views(after).of(actor.id)

    async def _open_in(self, channel: int) -> Table | None:
        """Return the table that is open in a channel."""
        if table_id := await self._stored.matches.latest_in(channel):
            with suppress(Denied):
                table = await self._tables.get_or_park(table_id)
                return None if table.ending else table
        return None

    async def _in_its_tournament(self, table: Table, step: tournaments.Step) -> None:
        """Take a step in the tournament that a table belongs to, if it has one that allows it."""
        if fixture := table.setup.fixture:
            with suppress(Denied):
                await self._tournaments.change(fixture.tournament, step)

    async def _setup(
        self, actor: Actor, game: AnyGame, asked: Mapping[str, Value], *, practice: bool = False
    ) -> Setup:
        try:
            return await under_house_rules(self._stored, actor.server, game, asked, practice)
        except ValidationError:
            raise Denied(Why.RULE_GONE) from None

    async def _require_invitable(self, actor: Actor, guest: Guest) -> None:
        if guest.person.id == actor.id or not guest.is_member:
            raise Denied(Why.NOT_INVITABLE)
        if not guest.sees_channel:
            raise Denied(Why.GUEST_CANNOT_SEE)
        if await self._stored.matches.is_barred(actor.server, guest.person.id):
            raise Denied(Why.GUEST_UNWELCOME)

    async def _remember_language(self, actor: Actor) -> None:
        """Store the language of their app, for the DMs that answer no request."""
        if actor.language != (await self._stored.people.profile(actor.id)).app_language:
            await self._stored.people.note_app_language(actor.id, actor.language)

    async def _note_where(self, actor: Actor, table: Table) -> Table:
        """Store whether they play from their DM. It only steers reminders, so it may fail."""
        moved = actor.in_chat and actor.in_dm != (actor.id in table.in_dm)
        if not moved or table.ending or not table.setup.channel:
            return table
        people = self._stored.people
        with suppress(Unavailable):
            if actor.in_dm and (await people.profile(actor.id)).dm_channel != actor.here.id:
                await people.note_dm_channel(actor.id, actor.here.id)
            step = partial(seats.plays_from, user=actor.id, dm=actor.in_dm)
            table = await self._tables.change(table.id, step)
        return table


async def under_house_rules(
    stored: Stored, server: int, game: AnyGame, asked: Mapping[str, Value], practice: bool = False
) -> Setup:
    """Lay what was `asked` over a server's house rules. A DM has the standard ones."""
    house_rules = partial(stored.servers.house_rules, server)
    rules = (await house_rules(game.name, game.rules)).but(asked)
    setup = Setup(game, rules, stakes=Stakes(practice=practice), asked=asked)
    return setup.with_table_rules(await house_rules(TABLE, TableRules))


def require_manager(actor: Actor, otherwise: Why = Why.MANAGERS_ONLY) -> None:
    if not actor.manages(actor.server):
        raise Denied(otherwise)


def require_server(actor: Actor) -> None:
    if not actor.server:
        raise Denied(Why.NEEDS_A_SERVER)


async def _committed(
    actor: Actor, commit: Callable[[Watcher], Awaitable[Table]]
) -> tuple[Table, View]:
    """Tell the observer of a commit. The view is the very one that it was told of, if that held."""
    told: list[tuple[Table, View]] = []

    def meanwhile(after: Table) -> None:
        told.append((after, Views(after).of(actor.id)))
        actor.observer.committing(told[-1][1])

    table = await commit(meanwhile)
    actor.observer.committed()
    return told[-1] if told and told[-1][0] is table else (table, Views(table).of(actor.id))
