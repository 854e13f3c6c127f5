"""Learning to play: /help, /learn, /hint and /review."""

from discord import app_commands
from discord.ext import commands

from bot.games.registry import GAMES
from bot.screens import coach, help
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.screen import Private, Verb, action
from bot.tables import play
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import past_choices, view_on_turn
from cogs.ask import Ask
from cogs.delivery.private import look_of
from cogs.finding import my_match, my_table
from cogs.handling import handled
from cogs.options import FIRST_GAME, GAME_CHOICES
from cogs.panels import show_panel


async def hint(ask: Ask, table: Table) -> None:
    table.require_match()
    if not table.hints:
        raise Denied(Why.NO_HINTS)
    game, stamp = table.setup.game, table.stamp(play.require_turn(table, ask.person))
    advice = await ask.app.thinker.think(game.advise, view_on_turn(table))
    table = await ask.app.hall.get(table.id)
    play.require_turn(table, ask.person, stamp)
    if ask.tapped:
        await show_panel(ask, table, note=coach.hint(game, advice))
    else:
        await ask.tell(Private(coach.hint(game, advice)))


async def review(ask: Ask, table: Table, deal: str | int) -> None:
    game = table.setup.game
    if game.review is None:
        raise Denied(Why.NO_REVIEW)
    choices = past_choices(table, ask.person.id, int(deal))
    improvements = await ask.app.thinker.think(game.review, choices)
    await ask.tell(coach.review(game, int(deal), choices, improvements))


async def lesson(ask: Ask, game: str, step: str) -> None:
    await ask.show(screens_of(GAMES[game]).lesson(step, look_of(ask.profile.preferences)))


class Coaching(commands.Cog):
    @app_commands.command(name="help", description=N_("How to play"))
    @handled
    async def show_help(self, ask: Ask) -> None:
        await ask.tell(help.how_to_play(GAMES.values()))

    @app_commands.command(description=N_("Take a private two-minute lesson"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.choices(game=GAME_CHOICES)
    @handled
    async def learn(self, ask: Ask, game: str = FIRST_GAME) -> None:
        await lesson(ask, game, "")

    @app_commands.command(name="hint", description=N_("Ask the expert what to play, and why"))
    @handled
    async def give_hint(self, ask: Ask) -> None:
        await hint(ask, await my_table(ask, lambda table: action(Verb.HINT, table.id)))

    @app_commands.command(
        name="review", description=N_("See where you could have done better in the last deal")
    )
    @handled
    async def give_review(self, ask: Ask) -> None:
        table = await my_match(ask, lambda each: action(Verb.REVIEW, each.id, each.deals_finished))
        await review(ask, table, table.deals_finished)
