"""The table in a browser: signing in by a link, what a session reaches, and where it leads next."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from bot.app.access import UseCases
from bot.app.actor import Actor, Channels
from bot.app.daily import Daily
from bot.app.parts import Parts
from bot.app.tournaments import Tournaments, Whereabouts
from bot.competitions.daily.attempts import Outcome
from bot.storage.people.sessions import Credential
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.setup import Channel
from bot.tables.store import Conflict
from bot.tables.views import TableView, table_view

LINK_LASTS = 5 * 60
SESSION_LASTS = 7 * 24 * 60 * 60

Session = Credential
"""Front ends take it from here, as they may not import storage."""


class Afterwards(NamedTuple):
    """What has followed a match for one of its players, beyond the table itself."""

    daily: Outcome | None = None
    tournament: Whereabouts | None = None
    next_table: int | None = None
    """Their table in the tournament's next round."""
    rematch: TableView | None = None
    """One that keeps a seat for them."""


class Browser(UseCases):
    """Links and sessions. A secret is good only while its digest is stored."""

    def __init__(self, parts: Parts, daily: Daily, tournaments: Tournaments) -> None:
        super().__init__(parts)
        self._daily = daily
        self._entering = tournaments
        self._sessions = parts.stored.sessions
        self.address: str | None = None
        """Where the page is served, once it is."""

    async def link(self, actor: Actor, table_id: int) -> tuple[TableView, str]:
        """Make a link for the actor. One for a watcher must be asked for in the table's channel."""
        table = await self._table(actor, table_id)
        if self.address is None:
            raise Denied(Why.NO_BROWSER)
        watching = not table.is_one_of(actor.id)
        if watching and actor.here.id != table.setup.channel:
            raise Denied(Why.WATCH_FROM_ITS_CHANNEL, channel=table.setup.channel)
        secret, expires_at = secrets.token_urlsafe(), self._tables.now() + LINK_LASTS
        link = Credential(_digest(secret), actor.person, actor.language, actor.server, expires_at)
        await self._sessions.add_link(link, table.id if watching else None)
        return table_view(table), f"{self.address}/table/{table.id}#{secret}"

    async def sign_in(self, link_secret: str, held: str | None) -> str:
        """Spend a link, and return the secret of the browser's session.

        The one that it has `held` is renewed if it is the same person's, and otherwise ended.
        """
        now = self._tables.now()
        link = await self._sessions.link(_digest(link_secret), now)
        if link is None:
            raise Denied(Why.LINK_SPENT)
        earlier = await self._sessions.session(_digest(held), now) if held else None
        same = earlier and earlier.person.id == link.person.id
        secret = held if held and same else secrets.token_urlsafe()
        session = link._replace(digest=_digest(secret), expires_at=now + SESSION_LASTS)
        try:
            await self._sessions.trade(link.digest, session)
        except Conflict:
            raise Denied(Why.LINK_SPENT) from None
        if earlier and not same:
            await self._sessions.end(earlier.digest)
        return secret

    async def session(self, secret: str) -> Session:
        session = await self._sessions.session(_digest(secret), self._tables.now())
        if session is None:
            raise Denied(Why.SIGNED_OUT)
        return session

    async def sign_out(self, secret: str) -> None:
        with suppress(Denied):
            await self._sessions.end((await self.session(secret)).digest)

    async def sign_out_everywhere(self, actor: Actor) -> None:
        await self._sessions.end_all(actor.id)

    def watch_sessions(self, watcher: Callable[[], None]) -> None:
        """Call `watcher` whenever a session may have been ended, by any process."""
        self._sessions.watch(watcher)

    async def lasting(self, digests: Sequence[str]) -> set[str]:
        return await self._sessions.lasting(digests, self._tables.now())

    async def actor_at(self, session: Session, table_id: int, channels: Channels) -> Actor:
        """Return who a session acts as at a table: from no server or, for a watcher, its own.

        It is in no channel, so a watcher's sight of the table's is always checked.
        """
        server = 0
        if await self._sessions.may_watch(session.digest, table_id):
            server = (await self._tables.get_or_park(table_id)).setup.server
        here = Channel(server, 0)
        return Actor(session.person, here, channels, language=session.language, in_chat=False)

    async def afterwards(self, actor: Actor, table: TableView) -> Afterwards:
        setup = table.setup
        if not table.roster.has_played(actor.id):
            return Afterwards()
        if setup.daily:
            return Afterwards(daily=await self._daily.outcome(actor, table.id))
        if setup.fixture:
            found = await self._entering.whereabouts(actor, setup.fixture.tournament)
            sitting = None if found.kicked else found.tournament.sitting_of(actor.id)
            at = sitting.venue.table if sitting and sitting.venue else None
            # Until the tournament has heard of this result, it still seats them here.
            return Afterwards() if at == table.id else Afterwards(None, found, at)
        if setup.shared and (
            waiting := await self._stored.matches.open_rematch(table.first_of_run)
        ):
            rematch = await self._tables.get_or_park(waiting)
            if rematch.roster.find(actor.id, Status.INVITED):
                return Afterwards(rematch=table_view(rematch))
        return Afterwards()


def _digest(secret: str) -> str:
    # A secret is 256 random bits, so it needs neither a salt nor a slow hash.
    return sha256(secret.encode(errors="replace")).hexdigest()
