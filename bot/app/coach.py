"""The coach: a hint during a deal, and a review of it afterwards."""

import asyncio
from functools import partial
from random import Random
from typing import Any

from async_lru import alru_cache

from bot.app.access import UseCases
from bot.app.actor import Actor
from bot.app.parts import Parts
from bot.games.game import Advice, Improvement
from bot.games.review import Review, look_back
from bot.tables import play
from bot.tables.past import Reviewed, last_played, past_moves
from bot.tables.refusals import Denied, Why
from bot.tables.views import View, Views, table_view, view_on_turn

_REVIEWS_CACHED = 1000


class Coach(UseCases):
    """Asks the expert about a person's own cards."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        # It also shares a review that is under way, since a slow answer invites a second tap.
        self._cached_study = alru_cache(_REVIEWS_CACHED)(self._study)

    async def hint(self, actor: Actor, table_id: int) -> tuple[View, Advice[Any]]:
        """Advise the player on turn, unless they have moved by the time that the expert knows."""
        table = await self._table(actor, table_id)
        table.require_match()
        if not table.hints:
            raise Denied(Why.NO_HINTS)
        stamp = table.stamp(play.require_turn(table, actor.person))
        advice = await self._parts.computer_pool.advise(table.setup.game, view_on_turn(table))
        table = await self._tables.get_or_park(table_id)
        play.require_turn(table, actor.person, stamp)
        return Views(table).of(actor.id), advice

    async def review(self, actor: Actor, table_id: int, deal: int | None = None) -> Reviewed:
        """Judge their choices in a finished deal: by default, the last in which they made any."""
        table = await self._table(actor, table_id)
        if table.setup.game.judge is None:
            raise Denied(Why.NO_REVIEW)
        # In a thread, as a deal can be over a thousand moves long.
        deal = deal or await asyncio.to_thread(last_played, table, actor.id)
        moves = await asyncio.to_thread(past_moves, table, actor.id, deal)
        own = [each for each in moves if each.own]
        if not own:
            raise Denied(Why.NOT_MY_DEAL)
        found = await self._cached_study(table.id, deal, actor.id)
        return Reviewed(table_view(table), deal, own, len(moves) - len(own), found)

    async def mistake(
        self, actor: Actor, table_id: int, deal: int, choice: int
    ) -> tuple[Reviewed, Improvement[Any]]:
        reviewed = await self.review(actor, table_id, deal)
        mistake = reviewed.mistake_at(choice)
        if mistake is None:
            # A later release's expert may think otherwise.
            raise Denied(Why.REVIEW_CHANGED)
        return reviewed, mistake

    async def _study(self, table_id: int, deal: int, user: int) -> Review[Any]:
        table = await self._tables.get_or_park(table_id)
        own = [each for each in await asyncio.to_thread(past_moves, table, user, deal) if each.own]
        turns = [(each.seen.own, each.move) for each in own]
        # Seeded, so that it comes out the same after a restart, and its buttons still fit.
        rng = Random(str((table_id, deal, own[0].seen.seat)))
        job = partial(look_back, table.setup.game)
        return await self._parts.computer_pool.study(job, turns, rng)
