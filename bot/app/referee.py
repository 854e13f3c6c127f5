"""A server's remedies for a cheat or a pest: barring a member, and voiding a result."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.app.access import UseCases, unasked
from bot.app.actor import Actor
from bot.competitions.standings import Bar, Ruling
from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import Removal, Tournament
from bot.storage.records.ladders import LadderKey
from bot.storage.records.voids import Kind, Voidable
from bot.tables import seats
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import TableView, table_view


class Referee(UseCases):
    """What someone who manages a server may rule."""

    async def bar(self, actor: Actor, user: int, *, is_bot: bool = False) -> None:
        """Take a member from the server's tables, tournaments and boards. It is idempotent."""
        _require_referee(actor, actor.server)
        if is_bot or user == actor.id:
            raise Denied(Why.NOT_BARRABLE)
        await self._stored.bars.bar(actor.server, user, self._tables.now())
        for tournament in await self._parts.tournaments_of(user):
            if tournament.setup.server == actor.server:
                step = partial(steps.remove, user=user, why=Removal.BARRED)
                with suppress(Denied):
                    await self._tournaments.change(tournament.id, step)
        for table in await self._parts.tables_of(user):
            if table.setup.server == actor.server:
                with suppress(Denied):
                    await self._tables.change(
                        table.id, partial(seats.remove, user=user, by=actor.id)
                    )

    async def unbar(self, actor: Actor, user: int) -> bool:
        """Let a member play again. Returns whether they were barred."""
        _require_referee(actor, actor.server)
        return await self._stored.bars.unbar(actor.server, user)

    async def rulings(self, actor: Actor, places: range) -> tuple[list[Ruling], bool]:
        """Return a page of the bars and then the voids, and whether there is another."""
        _require_referee(actor, actor.server)
        bars = [Bar(*each) for each in (await self._stored.bars.of(actor.server)).items()]
        every: list[Bar | Voidable] = [*bars, *await self._stored.voiding.of(actor.server)]
        page = [
            await self._voided(actor, each) if isinstance(each, Voidable) else each
            for each in every[places.start : places.stop]
        ]
        return page, len(every) > places.stop

    async def void_match(
        self, actor: Actor, table_id: int, confirm: Callable[[TableView], None] = unasked
    ) -> None:
        table = await self._table(actor, table_id)
        _require_voidable(actor, table)
        confirm(table_view(table))
        await self._set_void(actor, table, void=True)

    async def restore_match(self, actor: Actor, table_id: int) -> None:
        table = await self._table(actor, table_id)
        _require_voidable(actor, table)
        alone = Voidable(Kind.MATCH, table.id) in await self._stored.voiding.of(actor.server)
        if table.aftermath.void and not alone:
            raise Denied(Why.VOID_WITH_ITS_TOURNAMENT)
        await self._set_void(actor, table, void=False)

    async def void_tournament(
        self, actor: Actor, tournament_id: int, confirm: Callable[[Tournament], None] = unasked
    ) -> None:
        tournament = await self._tournament(actor, tournament_id)
        _require_voidable(actor, tournament)
        confirm(tournament)
        await self._set_void(actor, tournament, void=True)

    async def restore_tournament(self, actor: Actor, tournament_id: int) -> None:
        tournament = await self._tournament(actor, tournament_id)
        _require_voidable(actor, tournament)
        await self._set_void(actor, tournament, void=False)

    async def _set_void(self, actor: Actor, what: Table | Tournament, *, void: bool) -> None:
        ladder = LadderKey(actor.server, what.setup.game.name)
        voidable = Voidable(Kind.MATCH if isinstance(what, Table) else Kind.TOURNAMENT, what.id)
        await self._stored.voiding.set_void(ladder, voidable, void, self._tables.now())
        actor.observer.committed()
        if isinstance(what, Table):
            # No step, but its watchers hear what this did to the standings.
            await self._in_its_tournament(what, lambda tournament, _now: tournament)

    async def _voided(self, actor: Actor, voided: Voidable) -> Ruling:
        with suppress(Denied):
            if voided.kind is Kind.TOURNAMENT:
                return await self._tournament(actor, voided.id)
            return table_view(await self._table(actor, voided.id))
        return None


def _require_voidable(actor: Actor, what: Table | Tournament) -> None:
    _require_referee(actor, what.setup.stakes.server or what.setup.server)
    if not what.voidable:
        raise Denied(Why.NOT_VOIDABLE)


def _require_referee(actor: Actor, server: int) -> None:
    if not actor.manages(server):
        raise Denied(Why.REFEREES_ONLY)
