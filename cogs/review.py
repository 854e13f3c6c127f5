"""/review: how accurate my choices in a deal were, and another go at each mistake."""

import asyncio
from functools import partial
from random import Random
from typing import Any

from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.games.game import Improvement
from bot.games.review import Review, look_back
from bot.screens.game import Look
from bot.screens.language import N_
from bot.screens.records import review
from bot.screens.records.review import Reviewed
from bot.screens.screen import Verb, action
from bot.tables.past import last_played, past_moves
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.support.dispatch import with_request
from cogs.support.lookup import match_to_review
from cogs.support.request import Request
from cogs.support.taps import route

_REMEMBERED = 1000


class Reviews(commands.Cog):
    def __init__(self) -> None:
        self._reviews = LRUCache[tuple[int, int, int], asyncio.Task[Review[Any]]](_REMEMBERED)
        """Those under way too, since a slow answer invites a second tap."""

    @app_commands.command(
        name="review", description=N_("See how well you played a deal, and retry your mistakes")
    )
    @app_commands.describe(deal=N_("Which deal of your latest match; the last, if left out"))
    @with_request
    async def give_review(
        self, request: Request, deal: app_commands.Range[int, 1] | None = None
    ) -> None:
        def wanted(table: Table) -> int:
            return deal or last_played(table, request.person.id)

        table = await match_to_review(request, lambda t: action(Verb.REVIEW, t.id, wanted(t)))
        await self.open(request, table, await asyncio.to_thread(wanted, table))

    async def open(self, request: Request, table: Table, deal: int) -> None:
        reviewed = await self._reviewed(request, table, deal)
        await request.tell(review.summary(reviewed, request.person.id))

    async def turn_to(self, request: Request, table: Table, _control: str, deal: int) -> None:
        reviewed = await self._reviewed(request, table, deal)
        await request.show(review.summary(reviewed, request.person.id))

    async def pose(
        self, request: Request, table: Table, deal: int, choice: int, *draft: str
    ) -> None:
        found = await self._mistake(request, table, deal, choice)
        await request.show(review.puzzle(*found, draft))

    async def retry(
        self, request: Request, table: Table, deal: int, choice: int, written: str, *_rest: str
    ) -> None:
        reviewed, mistake, look = await self._mistake(request, table, deal, choice)
        move = table.setup.game.read_move(written)
        if move in (mistake.better.move, *mistake.as_good):
            await request.show(review.answer(reviewed, mistake, look, move))
        else:
            await request.show(review.puzzle(reviewed, mistake, look, tried=move))

    async def reveal(self, request: Request, table: Table, deal: int, choice: int) -> None:
        await request.show(review.answer(*await self._mistake(request, table, deal, choice)))

    async def _mistake(
        self, request: Request, table: Table, deal: int, choice: int
    ) -> tuple[Reviewed, Improvement[Any], Look]:
        reviewed = await self._reviewed(request, table, deal)
        mistake = reviewed.mistake_at(choice)
        if mistake is None:
            # A later release's expert may think otherwise.
            raise Denied(Why.REVIEW_CHANGED)
        return reviewed, mistake, Look.of(request.profile.preferences)

    async def _reviewed(self, request: Request, table: Table, deal: int) -> Reviewed:
        game = table.setup.game
        if game.judge is None:
            raise Denied(Why.NO_REVIEW)
        # A deal can be over a thousand moves long.
        moves = await asyncio.to_thread(past_moves, table, request.person.id, deal)
        own = [each for each in moves if each.own]
        if not own:
            raise Denied(Why.NOT_MY_DEAL)
        key = table.id, deal, own[0].seen.seat
        if key not in self._reviews:
            turns = [(each.seen.own, each.move) for each in own]
            # Seeded, so that it comes out the same after a restart, and its buttons still fit.
            study = request.services.computer_pool.study(
                partial(look_back, game), turns, Random(str(key))
            )
            self._reviews[key] = asyncio.create_task(study)
        try:
            found = await self._reviews[key]
        except Denied:
            self._reviews.pop(key, None)
            raise
        return Reviewed(table_view(table), deal, own, len(moves) - len(own), found)


async def setup(bot: commands.Bot) -> None:
    cog = Reviews()
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.REVIEW: cog.open,
            Verb.REVIEW_DEAL: cog.turn_to,
            Verb.MISTAKE: cog.pose,
            Verb.RETRY: cog.retry,
            Verb.REVEAL: cog.reveal,
        },
    )
