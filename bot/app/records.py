"""Looking back: score sheets, replays, records, a server's history, and a person's part in it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.app.access import UseCases, require_server
from bot.app.actor import Actor
from bot.app.boards import Boards
from bot.app.parts import Parts
from bot.competitions.daily.deals import SEAT
from bot.competitions.progress import PersonalRecord, Progress
from bot.competitions.tournaments.tournament import Tournament
from bot.games.record import Record, record_of
from bot.games.registry import GAMES
from bot.storage.sight import Sight
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Moment, Person, Roster
from bot.tables.views import PastPosition, TableView, past_position, table_view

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

    def __init__(self, parts: Parts, boards: Boards) -> None:
        super().__init__(parts)
        self._boards = boards

    async def score_sheet(self, actor: Actor, table_id: int) -> ScoreSheet:
        table, listed_at = await self._table(actor, table_id), None
        table.require_match()
        if table.ending and table.setup.server == actor.server != 0:
            sight = await self._sight_of(actor)
            listed_at = await self._stored.matches.place_in_history(sight, table.id)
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
        sight, matches = await self._sight_of(actor), self._stored.matches
        ended = await matches.history(sight, *_limits(places))
        tables = await matches.load_many(list(ended)[: len(places)])
        found = [(table_view(table), ended[table_id]) for table_id, table in tables.items()]
        if places.start:
            return History(found, (), more=len(ended) > len(places))
        above = await self._past_tournaments(sight, range(_TOURNAMENTS_ABOVE) if found else places)
        return above._replace(matches=found, more=len(ended) > len(places)) if found else above

    async def tournaments(self, actor: Actor, places: range) -> History:
        return await self._past_tournaments(await self._sight_of(actor), places)

    async def record_of(self, actor: Actor, whose: Person) -> PersonalRecord:
        """Return a person's record in the actor's server and, if it is their own, everywhere."""
        stored, server, user, own = self._stored, actor.server, whose.id, whose.id == actor.id
        if not own:
            require_server(actor)
        known = own or await stored.attempts.is_on_board(server, user)
        titles = await self._boards.roll_of_honour(actor) if server else []
        return PersonalRecord(
            whose,
            here=await stored.standings.stats(server, user) if server else None,
            titles=[t for t in titles if any(each.user == user for each in t.champions)],
            against={} if own else await stored.standings.head_to_head(server, actor.id, user),
            attempts=await stored.attempts.of(user) if known else [],
            today=self._parts.dailies.today,
            progress=await self._progress(actor) if own else None,
        )

    async def _progress(self, actor: Actor) -> Progress:
        grades = self._stored.grades
        trends = {game: trend for game in GAMES if (trend := await grades.trend(actor.id, game))}
        to_practise = await self._stored.mistakes.count(actor.id, actor.server)
        return Progress(await grades.solo_record(actor.id), trends, to_practise)

    async def _past_tournaments(self, sight: Sight, places: range) -> History:
        ids = await self._stored.tournaments.history(sight, *_limits(places))
        found = [each async for each in self._parts.read_tournaments(ids[: len(places)])]
        return History((), found, more=len(ids) > len(places))

    async def _sight_of(self, actor: Actor) -> Sight:
        require_server(actor)
        past = await self._stored.matches.past_channels(actor.server)
        return Sight(actor.server, actor.id, await actor.channels.visible(actor.server, past))


def _limits(places: range) -> tuple[int, int]:
    """Return the limit and offset of a page, with one row more to tell whether there is another."""
    if not 0 <= places.start < _LAST_PLACE:
        raise Denied(Why.STALE)
    return len(places) + 1, places.start
