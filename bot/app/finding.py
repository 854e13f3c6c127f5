"""Which table or tournament someone means, when their command names none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache

from bot.app.access import UseCases
from bot.app.actor import Actor
from bot.app.parts import Parts
from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import AnyGame, Refusal
from bot.tables.refusals import Denied, Why
from bot.tables.roster import EXPECTED, Moment, Status
from bot.tables.table import Table
from bot.tables.views import PlayerView, TableView, View, Views, player_view, table_view

_CHANNELS_CACHED = 20_000


@dataclass
class WhichTable(Refusal):
    """The actor could mean any of these, and has to say which."""

    views: Sequence[View]


@dataclass
class WhichTournament(Refusal):
    """A channel has several that are under way."""

    tournaments: Sequence[Tournament]


class Finding(UseCases):
    """Finds tables. Most return an id, for the use case that follows."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._latest = LRUCache[int, int](_CHANNELS_CACHED)
        """The table last found in each channel, so that typing a move needs no query."""

    async def view(self, actor: Actor, table_id: int) -> View:
        return Views(await self._table(actor, table_id)).of(actor.id)

    async def open_table(self, actor: Actor, table_id: int | None = None) -> TableView:
        """Return that table or the one here, and refuse if it is over."""
        table = await self._table(actor, table_id or await self._here(actor))
        table.require_open()
        return table_view(table)

    async def is_taken(self, actor: Actor) -> bool:
        """Whether a table is open here."""
        return await self._open_in(actor.here.id) is not None

    async def private(self, actor: Actor, game: AnyGame | None = None) -> TableView | None:
        """Return the open solo match or daily that they touched last, of that game if any."""
        table = await self._private(actor, game)
        return table_view(table) if table else None

    async def every(self, actor: Actor) -> list[tuple[TableView, bool]]:
        """List their open tables, each with whether it can be reached from here."""
        user = actor.id
        tables = [t for t in await self._parts.tables_of(user) if t.roster.find(user, *EXPECTED)]
        # Where people are kept waiting comes before where computers are.
        tables.sort(key=lambda table: (table.awaited != user, not table.setup.shared))
        return [(table_view(table), table.is_visible(user, actor.server)) for table in tables]

    async def elsewhere(self, actor: Actor) -> TableView | None:
        """Find a seat of theirs in another channel of this server: in a thread of this, if any."""
        here = actor.here
        tables = [
            table
            for table in await self._parts.tables_of(actor.id)
            if table.setup.server == here.server != 0
            and table.setup.channel != here.id
            and table.roster.find(actor.id)
        ]
        tables.sort(key=lambda table: (table.setup.seen_from != here.id, table.awaited != actor.id))
        return table_view(tables[0]) if tables else None

    async def mine(
        self, actor: Actor, moving_in: AnyGame | None = None, *, dealt: bool = False
    ) -> int:
        """Find the table that they must mean or, failing that, the one here. Raises WhichTable.

        For a move, or if it has to be `dealt`, a private match comes before a seat with no cards.
        """
        tables = await self._meant(actor, moving_in, dealt=dealt)
        return _only_one(actor, tables) if tables else await self._here(actor)

    async def seats_in(self, actor: Actor, game: AnyGame) -> list[PlayerView]:
        """List the seats from which a move of that game could be meant, for autocomplete."""
        meant = (table.id for table in await self._meant(actor, game) if table.setup.game is game)
        tables = [table async for table in self._parts.read_tables(meant)]
        seats = [player_view(table, actor.id) for table in tables if not table.clock.is_paused]
        return [seat for seat in seats if seat.own is not None]

    async def match(self, actor: Actor, game: AnyGame | None = None, *, mine: bool = False) -> int:
        """Find the current or latest match, passing over lobbies. Raises WhichTable.

        In a server, their own private match (of that `game`) is meant if it has been played since
        the one here ended, or if only theirs will do (`mine`) and they had no part in the one here.
        """
        if not actor.server:
            return await self._match_anywhere(actor)
        matches = self._stored.matches
        here = await matches.latest_dealt_in(actor.here.id)
        own = await matches.latest_played_by(
            actor.id, private=True, game=game.name if game else None
        )
        if here and own:
            shared = await self._tables.get_or_park(here)
            private = await self._tables.get_or_park(own)
            stale = shared.ending and private.clock.active_at > shared.clock.active_at
            here = None if stale or (mine and not shared.roster.has_played(actor.id)) else here
        return here or own or await self._here(actor)

    async def match_to_export(self, actor: Actor, game: AnyGame) -> int:
        """Find the match as `match` does, but prefer the one here to a daily that is sealed."""
        table = await self._tables.get_or_park(await self.match(actor, game))
        if table.is_sealed(self._tables.now()):
            return await self._stored.matches.latest_dealt_in(actor.here.id) or table.id
        return table.id

    async def match_to_review(self, actor: Actor) -> int:
        """Find the latest in which they finished a deal, unless they are at such a table here."""
        latest = await self._stored.matches.latest_scored_by(actor.id, actor.server)
        try:
            table = await self._table(actor, await self.match(actor, mine=True))
        except Denied:
            if latest is None:
                raise
            return latest
        dealt_in = table.roster.as_of(Moment(table.deals_finished, 0)).has_played(actor.id)
        playing = dealt_in and table.setup.shared and not table.ending
        return table.id if latest is None or playing else latest

    async def tournament(self, actor: Actor, *, for_results: bool = False) -> int:
        """Find a thread's own tournament, or the channel's open one, or its latest.

        A night that is far off comes last: `for_results`, even after one that is over. Raises
        WhichTournament.
        """
        stored, channel = self._stored.tournaments, actor.here.parent or actor.here.id
        own = await stored.played_in(actor.here.id) if actor.here.parent else None
        every = await self._tournaments.open_in(channel)
        if own and (for_results or any(each.id == own for each in every)):
            return own
        near = [each for each in every if not each.is_far_off(self._tables.now())]
        if near[1:]:
            await self._require_sight(actor, near[0].setup)
            raise WhichTournament(near)
        played = await stored.latest_in(channel, begun=True) if for_results and not near else None
        open_one = next((each.id for each in (*near, *every)), None)
        if found := played or open_one or await stored.latest_in(channel):
            return found
        raise Denied(Why.NO_TOURNAMENT)

    async def open_tournament(self, actor: Actor) -> Tournament | None:
        """Return the first of the tournaments that are open here, if there is any."""
        with suppress(Denied):
            for tournament in await self._tournaments.open_in(actor.here.parent or actor.here.id):
                return await self._tournament(actor, tournament.id)
        return None

    async def _here(self, actor: Actor) -> int:
        """Find the channel's open table, or its latest."""
        table_id = await self._stored.matches.latest_in(actor.here.id)
        if table_id is None:
            raise Denied(Why.NO_TABLE)
        self._latest[actor.here.id] = table_id
        return table_id

    async def _private(self, actor: Actor, game: AnyGame | None) -> Table | None:
        table_id = await self._stored.matches.private_of(actor.id, game.name if game else None)
        return await self._tables.get_or_park(table_id) if table_id else None

    async def _meant(
        self, actor: Actor, moving_in: AnyGame | None, *, dealt: bool = False
    ) -> list[Table]:
        if not actor.server:
            tables = await self._seated_at(actor.id)
            fit = [t for t in tables if not moving_in or (t.setup.game is moving_in and t.match)]
            return _likeliest(fit or tables[:1], actor.id)
        here = self._tables.cached(self._latest.get(actor.here.id, 0))
        if not (here and moving_in and here.roster.find(actor.id)):
            here = None
            with suppress(Denied):
                here = await self._tables.get_or_park(await self._here(actor))
        if here is None or here.ending or not here.roster.find(actor.id, *EXPECTED):
            here = None
        elif (here.match and here.roster.find(actor.id)) or not (moving_in or dealt):
            return [here]
        meant = await self._private(actor, moving_in) or here
        return [meant] if meant else []

    async def _match_anywhere(self, actor: Actor) -> int:
        shared = []
        with suppress(Denied):
            shared = [t for t in await self._seated_at(actor.id) if t.match and t.setup.shared]
        latest = await self._stored.matches.latest_played_by(actor.id)
        if latest is None:
            raise Denied(Why.NO_MATCH_ANYWHERE)
        if shared and (await self._tables.get_or_park(latest)).setup.shared:
            return _only_one(actor, _likeliest(shared, actor.id))
        return latest

    async def _seated_at(self, user: int) -> list[Table]:
        """List the open tables at which a person has a seat. Raises Denied if there is none."""
        tables, otherwise = [], Denied(Why.NO_SEAT_ANYWHERE)
        for table_id in await self._stored.matches.open_for(user):
            try:
                tables.append(await self._tables.get_or_park(table_id))
            except Denied as refusal:
                otherwise = refusal
        if seated := [table for table in tables if table.roster.find(user)]:
            return seated
        if any(table.roster.find(user, Status.WAITING) for table in tables):
            raise Denied(Why.SEATED_NEXT_DEAL)
        raise otherwise


def _likeliest(tables: list[Table], user: int) -> list[Table]:
    """Keep the shared tables that wait for the person, or else the private one touched last."""
    waiting = [table for table in tables if table.setup.shared and table.awaited == user]
    private = [table for table in tables if not table.setup.shared]
    return waiting or sorted(private, key=lambda table: table.clock.active_at)[-1:] or tables


def _only_one(actor: Actor, tables: list[Table]) -> int:
    if len(tables) > 1:
        raise WhichTable([Views(table).of(actor.id) for table in tables])
    return tables[0].id
