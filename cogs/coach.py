"""The coach: /hint and /review."""

from discord import app_commands
from discord.ext import commands

from bot.screens import coach
from bot.screens.language import N_
from bot.screens.screen import Private, Verb, action
from bot.tables import play
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import past_choices, view_on_turn
from cogs.support.dispatch import with_request
from cogs.support.lookup import my_match, my_table
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route


async def hint(request: Request, table: Table) -> None:
    table.require_match()
    if not table.hints:
        raise Denied(Why.NO_HINTS)
    game, stamp = table.setup.game, table.stamp(play.require_turn(table, request.person))
    advice = await request.services.thinker.think(game.advise, view_on_turn(table))
    table = await request.services.hall.get(table.id)
    play.require_turn(table, request.person, stamp)
    if request.tapped:
        await show_panel(request, table, note=coach.hint(game, advice))
    else:
        await request.tell(Private(coach.hint(game, advice)))


async def review(request: Request, table: Table, deal: int) -> None:
    game = table.setup.game
    if game.review is None:
        raise Denied(Why.NO_REVIEW)
    choices = past_choices(table, request.person.id, deal)
    own = [(choice.view, choice.move) for choice in choices if choice.own]
    improvements = await request.services.thinker.think(game.review, own)
    await request.tell(coach.review(game, deal, choices, improvements))


class Coach(commands.Cog):
    @app_commands.command(name="hint", description=N_("Ask the expert what to play, and why"))
    @with_request
    async def give_hint(self, request: Request) -> None:
        await hint(request, await my_table(request, lambda table: action(Verb.HINT, table.id)))

    @app_commands.command(
        name="review", description=N_("See where you could have done better in the last deal")
    )
    @with_request
    async def give_review(self, request: Request) -> None:
        table = await my_match(
            request, lambda each: action(Verb.REVIEW, each.id, each.deals_finished), mine=True
        )
        await review(request, table, table.deals_finished)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Coach())
    route(bot, {Verb.HINT: hint, Verb.REVIEW: review})
