"""Looking back: score sheets, replays, records, a server's history, and its leaderboards."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.app.access import UseCases, require_server
from bot.app.actor import Actor
from bot.competitions.daily.attempts import Attempt
from bot.competitions.daily.deals import SEAT
from bot.competitions.ratings import Rating
from bot.competitions.standings import HeadToHead, Ranking, Standing, Stats
from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import AnyGame
from bot.games.record import Record, record_of
from bot.storage.audience import Audience
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Moment, Roster
from bot.tables.views import PastPosition, TableView, past_position, table_view

_TONIGHT = timedelta(hours=12)
_TOURNAMENTS_ABOVE = 3
_LAST_PLACE = 10**9


class ScoreSheet(NamedTuple):
    """A match, with its place in the actor's history of the server if it is listed there."""

    table: TableView
    listed_at: int | None


class History(NamedTuple):
    """A page of what a server has played, the latest first."""

    matches: Sequence[tuple[TableView, float]]
    """Each with when it ended."""
    tournaments: Sequence[Tournament]
    more: bool


class Records(UseCases):
    """Past play, as far as the actor can see the channels that it was played in."""

    async def score_sheet(self, actor: Actor, table_id: int) -> ScoreSheet:
        table, listed_at = await self._table(actor, table_id), None
        table.require_match()
        if table.ending and table.setup.server == actor.server != 0:
            audience = await self._audience(actor)
            listed_at = await self._stored.matches.place_in_history(audience, table.id)
        return ScoreSheet(table_view(table), listed_at)

    async def deal_result(
        self, actor: Actor, table_id: int, deal: int
    ) -> tuple[PastPosition, int | None]:
        """Return how a deal ended. While it is sealed, also the one seat whose hand is in that."""
        table = await self._table(actor, table_id)
        ended = await asyncio.to_thread(past_position, table, deal)
        if not table.is_sealed(self._tables.now()):
            return ended, None
        hands = tuple(hand if seat == SEAT else () for seat, hand in enumerate(ended.hands))
        return replace(ended, hands=hands), SEAT

    async def replay(self, actor: Actor, table_id: int, deal: int, step: int) -> PastPosition:
        """Return a finished deal after so many moves, with every hand open."""
        table = await self._table(actor, table_id)
        table.require_finished(deal)
        table.require_unsealed(self._tables.now())
        # In a thread, as a deal can be over a thousand moves long.
        return await asyncio.to_thread(past_position, table, deal, step)

    async def export(
        self, actor: Actor, table_id: int, name_at: Callable[[Roster, int], str]
    ) -> tuple[TableView, Record]:
        """Return the record of a match's finished deals. `name_at` names a seat's player."""
        table = await self._table(actor, table_id)
        match, roster = table.require_finished(), table.roster.as_of(Moment(1, 0))
        table.require_unsealed(self._tables.now())
        names = [name_at(roster, seat) for seat in range(match.seats)]
        return table_view(table), record_of(match, names)

    async def history(self, actor: Actor, places: range) -> History:
        """List the server's matches. The first page has its latest tournaments too.

        In a server that has only tournaments to show, it is their first page.
        """
        audience, matches = await self._audience(actor), self._stored.matches
        ended = await matches.history(audience, *_limits(places))
        tables = await matches.load_many(list(ended)[: len(places)])
        found = [(table_view(table), ended[table_id]) for table_id, table in tables.items()]
        if places.start:
            return History(found, (), more=len(ended) > len(places))
        above = await self._past_tournaments(
            audience, range(_TOURNAMENTS_ABOVE) if found else places
        )
        return above._replace(matches=found, more=len(ended) > len(places)) if found else above

    async def tournaments(self, actor: Actor, places: range) -> History:
        return await self._past_tournaments(await self._audience(actor), places)

    async def leaderboard(
        self, actor: Actor, game: AnyGame, by: Ranking
    ) -> Sequence[Standing[Rating | int]]:
        require_server(actor)
        if by is Ranking.RATING:
            return await self._stored.standings.by_rating(actor.server, game.name)
        now = datetime.fromtimestamp(self._tables.now(), UTC)
        month = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        since = now - _TONIGHT if by is Ranking.TONIGHT else month
        return await self._stored.standings.by_wins(actor.server, game.name, since.timestamp())

    async def stats(self, actor: Actor, user: int) -> tuple[list[Stats], list[Attempt]]:
        """Return a person's record here, and their dailies if they have played one from here."""
        attempts = self._stored.attempts
        known = user == actor.id or await attempts.is_on_board(actor.server, user)
        records = await self._stored.standings.stats(actor.server, user)
        return records, await attempts.of(user) if known else []

    async def head_to_head(self, actor: Actor, other: int) -> dict[str, HeadToHead]:
        """Return how the actor has fared against another person here, by game."""
        if other == actor.id:
            return {}
        return await self._stored.standings.head_to_head(actor.server, actor.id, other)

    async def _past_tournaments(self, audience: Audience, places: range) -> History:
        ids = await self._stored.tournaments.history(audience, *_limits(places))
        found = [each async for each in self._parts.read_tournaments(ids[: len(places)])]
        return History((), found, more=len(ids) > len(places))

    async def _audience(self, actor: Actor) -> Audience:
        require_server(actor)
        past = await self._stored.matches.past_channels(actor.server)
        return Audience(actor.server, actor.id, await actor.channels.visible(actor.server, past))


def _limits(places: range) -> tuple[int, int]:
    """Return the limit and offset of a page, with one row more to tell whether there is another."""
    if not 0 <= places.start < _LAST_PLACE:
        raise Denied(Why.STALE)
    return len(places) + 1, places.start
