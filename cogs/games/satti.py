"""/satti, /play and /pass."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.reading import read
from bot.games.satti import SATTI
from bot.games.satti.moves import PASS
from bot.games.satti.views import SeatView, card_meant, legal
from bot.screens.language import N_
from bot.screens.satti import drawing
from cogs.games.table_commands import TableCommands
from cogs.moves import TypedMoves, narrowed
from cogs.support.dispatch import with_request
from cogs.support.request import Request

_MOVES = TypedMoves(SATTI)


class Satti(commands.Cog):
    """Satti's moves, as commands."""

    @app_commands.command(description=N_("Satti: play a card"))
    @app_commands.describe(card=N_("Such as 6H, 10♠ or queen of clubs"))
    @with_request
    async def play(self, request: Request, card: str) -> None:
        typed = read(card, "play")
        await _MOVES.make(request, lambda view: card_meant(view, typed))

    @play.autocomplete("card")
    async def legal_cards(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        def offer(view: SeatView) -> list[tuple[str, str]]:
            return narrowed(
                ((str(move), move.code) for move in legal(view) if move is not PASS), typed
            )

        return await _MOVES.suggest(interaction, offer)

    @app_commands.command(name="pass", description=N_("Satti: pass your turn"))
    @with_request
    async def pass_turn(self, request: Request) -> None:
        await _MOVES.make(request, lambda _view: PASS)


async def setup(bot: commands.Bot) -> None:
    drawing.prepare()
    bot.tree.add_command(TableCommands(SATTI, N_("Play Satti (Sevens)"), length="deals"))
    await bot.add_cog(Satti())
