"""The coach: a hint during a deal, and a review of it afterwards."""

import asyncio
from typing import Any

from bot.app.access import UseCases
from bot.app.actor import Actor
from bot.app.parts import Parts
from bot.app.studies import Studies
from bot.games.game import Advice, Improvement
from bot.tables import play
from bot.tables.past import Reviewed, last_played, past_moves
from bot.tables.refusals import Denied, Why
from bot.tables.views import View, Views, table_view, view_on_turn


class Coach(UseCases):
    """Asks the expert about a person's own cards."""

    def __init__(self, parts: Parts, studies: Studies) -> None:
        super().__init__(parts)
        self._studies = studies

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
        await self._stored.grades.note_hint(table_id, actor.id)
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
        found = await self._studies.of(table.id, deal, actor.id)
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
