"""/hint and /review."""

from discord import app_commands
from discord.ext import commands

from bot.screens.language import N_
from bot.screens.records import review
from bot.screens.screen import Private, Verb, action
from bot.screens.table import hints
from cogs.puzzles import in_place_of_a_puzzle
from cogs.support.dispatch import one_table, with_request
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def hint(request: Request, table_id: int) -> None:
    view, advice = await request.app.coach.hint(request.actor, table_id)
    words = hints.hint(view.table.setup.game, advice)
    await (show_panel(request, view, words) if request.tapped else request.tell(Private(words)))


async def open_review(request: Request, table_id: int, deal: int | None = None) -> None:
    request.keep_tapped()
    reviewed = await request.app.coach.review(request.actor, table_id, deal)
    await request.tell(review.summary(reviewed, request.actor.id))


async def turn_to(request: Request, table_id: int, _control: str, deal: int) -> None:
    reviewed = await request.app.coach.review(request.actor, table_id, deal)
    await in_place_of_a_puzzle(request, review.summary(reviewed, request.actor.id))


class Coach(commands.Cog):
    """/hint and /review."""

    @app_commands.command(name="hint", description=N_("Ask the expert what to play, and why"))
    @with_request
    async def give_hint(self, request: Request) -> None:
        mine = request.app.find.mine(request.actor, dealt=True)
        await hint(request, await one_table(mine, lambda view: action(Verb.HINT, view.table.id)))

    @app_commands.command(
        name="review", description=N_("See how well you played a deal, and retry your mistakes")
    )
    @app_commands.describe(deal=N_("Which deal of your latest match; the last, if left out"))
    @with_request
    async def give_review(
        self, request: Request, deal: app_commands.Range[int, 1] | None = None
    ) -> None:
        latest, named = request.app.find.match_to_review(request.actor), [deal] if deal else []
        table_id = await one_table(latest, lambda view: action(Verb.REVIEW, view.table.id, *named))
        await open_review(request, table_id, deal)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Coach())
    route(bot, {Verb.HINT: hint, Verb.REVIEW: open_review, Verb.REVIEW_DEAL: turn_to})
