"""A person's own data: their name, their preferences, and being forgotten."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from bot.app.access import UseCases, unasked
from bot.app.actor import Actor
from bot.competitions.daily.deals import DAY
from bot.competitions.tournaments import steps
from bot.games.options import Value, options_of
from bot.tables import admission, seats
from bot.tables.options import Preferences, Profile
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.store import Unavailable


class Preferred(NamedTuple):
    """What follows from a choice of preferences."""

    profile: Profile
    changed: Preferences
    """With just those set that were chosen."""
    tables: list[int]
    """The open tables whose screens may now look different to them."""


class Forgotten(NamedTuple):
    """What still holds of a person who has been forgotten, by a code that cannot name them."""

    kicked: bool
    barred: bool
    played_today: bool


class People(UseCases):
    """What is kept about each person."""

    async def profile(self, user: int) -> Profile:
        return await self._stored.people.profile(user)

    async def note_name(self, server: int, person: Person) -> None:
        """Store the name that a person has in a server. If this fails, the next try mends it."""
        with suppress(Unavailable):
            if not (server and await self._stored.names.is_behind(server, person)):
                return
            for table in await self._parts.tables_of(person.id):
                if table.setup.server == server:
                    with suppress(Denied):
                        await self._tables.change(table.id, partial(seats.rename, person=person))
            await self._stored.names.bring_up_to_date(server, person)

    async def note_language(self, actor: Actor) -> None:
        await self._remember_language(actor)

    async def prefer(self, actor: Actor, chosen: Mapping[str, Value]) -> Preferred:
        """Set some preferences and leave the others. With none, nothing is stored."""
        try:
            changed = Preferences.model_validate(chosen)
        except ValidationError:
            raise Denied(Why.STALE) from None
        profile, tables = await self._stored.people.prefer(actor.id, chosen), []
        if chosen:
            actor.observer.committed()
            tables = await self._parts.tables_of(actor.id)
        for table in tables:
            if table.awaited == actor.id:
                self._parts.scheduler.reconsider(table)
        return Preferred(profile, changed, [table.id for table in tables])

    async def mark(self, actor: Actor) -> int:
        """Return a number that changes whenever they come to another table or tournament."""
        return await self._stored.people.mark_of_matches(actor.id)

    async def forget(self, actor: Actor, confirm: Callable[[int], None] = unasked) -> Forgotten:
        """Take them from all play, and erase them. `confirm` sees their mark."""
        confirm(await self.mark(actor))
        await self._stored.sessions.end_all(actor.id)
        person, kicked = actor.person, False
        for tournament_id in await self._stored.tournaments.open_for(person.id):
            with suppress(Denied):
                step = partial(steps.forget, person=person)
                left = await self._tournaments.change(tournament_id, step)
                kicked |= admission.kick_code(left.id, person.id) in left.kick_codes
        for table_id in await self._stored.matches.open_for(person.id):
            with suppress(Denied):
                table = await self._tables.change(table_id, partial(seats.forget, person=person))
                kicked |= admission.kick_code(table.id, person.id) in table.kick_codes
        barred = await self._stored.bars.holds_anywhere(person.id)
        played_today = await self._stored.people.forget(person.id, self._tables.now())
        await self._parts.maintenance.finish_forgetting()
        return Forgotten(kicked, barred, played_today)

    async def tidy(self) -> None:
        """Vacate the seats of those erased from a backup, and drop old codes and sessions."""
        with suppress(Unavailable):
            for table_id in await self._stored.matches.open_with_the_forgotten():
                with suppress(Denied):
                    await self._tables.change(table_id, seats.without_the_forgotten)
            await self._stored.sessions.drop_expired(self._tables.now())
            await self._stored.attempts.drop_marks_before(self._parts.dailies.today)
            # It is still yesterday in some zones.
            await self._stored.seasons.drop_codes_before(self._parts.dailies.today - DAY)


def preference_from(name: str, written: str) -> dict[str, Value]:
    """Read one preference whose value is given as text."""
    with suppress(ValidationError):
        for option in options_of(Preferences):
            if option.name == name:
                return {name: option.read(written)}
    raise Denied(Why.STALE)
