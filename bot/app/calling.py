"""Finding someone to play: a server's open seats, Notify me, and Call players."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from bot.app.access import UseCases, require_server
from bot.app.actor import Actor
from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import Tournament
from bot.tables import admission
from bot.tables.refusals import Denied, Why
from bot.tables.roster import JOINED
from bot.tables.setup import Setup
from bot.tables.views import TableView, table_view

MOST_CALLED = 75
"""As many mentions as fit in one message."""
MOST_OPEN = 10


class OpenSeats(NamedTuple):
    """Where a person could join in, the newest table first."""

    tables: Sequence[TableView] = ()
    tournaments: Sequence[Tournament] = ()


class Audience(NamedTuple):
    """Whom a call would mention."""

    role: int | None
    """It may have been deleted, which only the front end knows."""
    people: Sequence[int]


class Call(NamedTuple):
    """The right to call players now."""

    setup: Setup
    people: Sequence[int]
    left_out: int
    """How many more asked to be called than one message can mention."""
    give_back: Callable[[], Awaitable[None]]
    """Allows another call at once, after this one has certainly not gone out."""


class Calling(UseCases):
    """Brings people and tables together. The front end makes each call that is granted."""

    async def open_seats(self, actor: Actor) -> OpenSeats:
        """List what the actor can see and could join in their server, and is not at already."""
        server, user = actor.server, actor.id
        if not server or await self._stored.matches.is_barred(server, user):
            return OpenSeats()
        vacancies = await self._stored.matches.with_vacancies(server)
        entering = [
            each
            async for each in self._parts.read_tournaments(
                await self._stored.tournaments.open_in(server)
            )
            if not (each.is_playing(user) or steps.obstacle(each, user))
        ]
        channels = {*vacancies.values(), *(each.setup.seen_from for each in entering)}
        seen, tables = await actor.channels.visible(server, channels), []
        async for table in self._parts.read_tables(t for t in vacancies if vacancies[t] in seen):
            at_it = table.roster.find(user, *JOINED)
            if not (at_it or admission.obstacle(table, user)):
                tables.append(table_view(table))
            if len(tables) == MOST_OPEN:
                break
        return OpenSeats(tables, [each for each in entering if each.setup.seen_from in seen])

    async def notify(self, actor: Actor, on: bool | None = None) -> bool:
        """Set whether calls in their server mention the actor, or with None switch that over."""
        require_server(actor)
        calls = self._stored.calls
        if on is not False and (await calls.notify(actor.server, actor.id) or on):
            return True
        await calls.stop_notifying(actor.server, actor.id)
        return False

    async def role(self, server: int) -> int | None:
        """Return the role that a server calls, which it may have deleted since."""
        return await self._stored.calls.role(server)

    async def audience(self, server: int, but: Collection[int] = ()) -> Audience:
        """Return whom a call in a server would mention, `but` for those who are there already."""
        people = [user for user in await self._stored.calls.notified(server) if user not in but]
        return Audience(await self.role(server), people)

    async def gathering_in(self, server: int) -> list[int]:
        """Return the channels whose messages may offer a call."""
        return await self._stored.matches.gathering_in(server)

    async def to_table(self, actor: Actor, table_id: int, *, has_role: bool) -> Call:
        table, person = await self._table_and_person(actor, table_id)
        table.require_open()
        if table.match:
            raise Denied(Why.ALREADY_STARTED)
        if not (person.moderator or table.roster.find(actor.id)):
            raise Denied(Why.NOT_YOUR_CALL)
        if closed := admission.only_the_invited(table) or admission.no_room(table):
            raise closed
        return await self._claim(actor, table.setup, table.roster.users, has_role)

    async def to_tournament(self, actor: Actor, tournament_id: int, *, has_role: bool) -> Call:
        tournament = await self._tournament(actor, tournament_id)
        person = actor.person_in(tournament.setup.channel)
        if not (tournament.is_run_by(person) or tournament.is_playing(actor.id)):
            raise Denied(Why.NOT_YOUR_CALL)
        if closed := steps.no_room(tournament):
            raise closed
        return await self._claim(actor, tournament.setup, tournament.users, has_role)

    async def _claim(
        self, actor: Actor, setup: Setup, there: Collection[int], has_role: bool
    ) -> Call:
        """Take the server's one call for a while."""
        role, people = await self.audience(actor.server, {*there, actor.id})
        if actor.here.private:
            # A mention would let them into the thread.
            people = ()
        if not (people or (has_role and role)):
            raise Denied(Why.NOBODY_TO_CALL)
        await actor.channels.require_access(setup.channel)
        await self._stored.calls.claim(actor.server, self._tables.now())
        # By lot, so that the same people are not left out each time.
        called = self._parts.rng.sample(people, MOST_CALLED) if people[MOST_CALLED:] else people
        give_back = partial(self._stored.calls.give_back, actor.server)
        return Call(setup.without_decks(), called, len(people) - len(called), give_back)
