"""The daily: the same cards for everyone, and one attempt a day."""

import asyncio
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.app.access import Company, UseCases
from bot.app.actor import Actor
from bot.competitions.daily.attempts import Attempt, Outcome
from bot.competitions.daily.deals import DAY, start_of
from bot.games.game import AnyGame, Refusal
from bot.tables import seats
from bot.tables.past import Way, past_moves
from bot.tables.refusals import Denied, Why
from bot.tables.views import TableView, View, Views, table_view


class DailyMatch(NamedTuple):
    """The actor's attempt at a daily, in play or over."""

    view: View
    new: bool = False
    yesterday: TableView | None = None
    """If it is new, their attempt of the day before."""


@dataclass
class WhichDay(Refusal):
    """They were playing at midnight, and may mean yesterday's."""

    unfinished: Attempt


class Daily(UseCases):
    """Attempts at the daily. Playing one from a server puts a person on that server's board."""

    async def play(self, actor: Actor, game: AnyGame) -> DailyMatch:
        """Begin today's, unless yesterday's is unfinished. Raises WhichDay."""
        latest = next((each for each in await self.attempts(actor) if each.game is game), None)
        if latest and latest.in_play and latest.day == self._parts.dailies.today - DAY:
            await self._join_board(actor)
            raise WhichDay(latest)
        return await self.begin(actor, game)

    async def begin(self, actor: Actor, game: AnyGame) -> DailyMatch:
        """Begin today's, or go back to it."""
        today, held_by = self._parts.dailies.today, self._stored.matches.held_by
        daily = await self._parts.dailies.daily(today, game)
        if table_id := await held_by(actor.id, game.name, today):
            await self._join_board(actor)
            return await self.carry_on(actor, table_id)
        if await self._stored.attempts.is_used(actor.id, today, game):
            raise Denied(Why.DAILY_USED, on=start_of(today + DAY))
        view = await self._open(actor, daily.setup, Company(daily.rivals))
        await self._join_board(actor)
        before = await held_by(actor.id, game.name, today - DAY)
        return DailyMatch(
            view, True, table_view(await self._tables.get_or_park(before)) if before else None
        )

    async def carry_on(self, actor: Actor, table_id: int) -> DailyMatch:
        table = await self._table(actor, table_id)
        if table.setup.daily is None:
            raise Denied(Why.STALE)
        if table.ending:
            return DailyMatch(Views(table).of(actor.id))
        return DailyMatch(await self._change(actor, table, seats.touch))

    async def attempts(self, actor: Actor) -> list[Attempt]:
        """List theirs, the latest first."""
        return await self._stored.attempts.of(actor.id)

    async def outcome(self, actor: Actor, table_id: int) -> Outcome:
        """Tell how an attempt that is over went."""
        table, server = await self._table(actor, table_id), actor.server
        game, day = table.setup.game, table.setup.daily
        if day is None or not table.ending:
            raise Denied(Why.STALE)
        expert = (await self._parts.dailies.daily(day, game)).expert
        return Outcome(
            table=table_view(table),
            user=actor.id,
            day=day,
            now=self._tables.now(),
            expert=expert.scores if expert else (),
            attempts=await self.attempts(actor),
            board=await self._stored.attempts.board(server, day, game) if server else None,
            barred=await self._stored.matches.is_barred(server, actor.id),
            has_company=not actor.in_dm,
            grade=table.aftermath.grades.get(actor.id),
        )

    async def to_share(self, actor: Actor, table_id: int) -> Outcome:
        outcome = await self.outcome(actor, table_id)
        if not outcome.finished:
            raise Denied(Why.STALE)
        return outcome

    async def beside_the_expert(
        self, actor: Actor, table_id: int, deal: int
    ) -> tuple[TableView, tuple[Way, Way]]:
        """Return a deal as they played it and as the expert did, once its seal is off."""
        table = await self._table(actor, table_id)
        if table.setup.daily is None:
            raise Denied(Why.STALE)
        own = table.require_finished(deal)
        table.require_unsealed(self._tables.now())
        expert = (await self._parts.dailies.daily(table.setup.daily, table.setup.game)).expert
        if expert is None:
            raise Denied(Why.NO_PAR_YET)
        mine, experts = [
            Way(
                await asyncio.to_thread(past_moves, replace(table, match=match), actor.id, deal),
                match.scores[deal - 1],
            )
            for match in (own, expert)
        ]
        return table_view(table), (mine, experts)

    async def _join_board(self, actor: Actor) -> None:
        if actor.server:
            await self._stored.attempts.join_board(actor.server, actor.person)
