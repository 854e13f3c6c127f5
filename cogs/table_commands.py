"""The group of commands that each game has under its own name, such as /satti."""

import discord
from discord import app_commands

from bot.games.game import AnyGame
from bot.games.options import Option
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from cogs import records, seating
from cogs.ask import Ask
from cogs.finding import match_here, table_here
from cogs.handling import handled
from cogs.options import Given, command_with, described, servers_only


@servers_only
class TableCommands(app_commands.Group):
    def __init__(self, game: AnyGame, description: str, length: str) -> None:
        """`length` names the house rule that /new offers, the one that sets a match's length."""
        super().__init__(name=game.name, description=description)
        self._game = game
        self._length = length
        rules = described(game.rules, screens_of(game).option_help)
        options = {
            Option("computers", 0, span=range(game.seats[-1])): N_("How many computers to seat"),
            **{rule: text for rule, text in rules.items() if rule.name == length},
            Option("practice", False): N_("Play with open hands and hints; it counts for nothing"),
        }
        self.add_command(
            command_with("new", N_("Open a table in this channel"), options, self._new)
        )

    async def _new(self, ask: Ask, given: Given) -> None:
        await seating.new(
            ask,
            self._game,
            computers=int(given.get("computers", 0)),
            practice=bool(given.get("practice")),
            asked={name: value for name, value in given.items() if name == self._length},
        )

    @app_commands.command(description=N_("Take a seat at this table"))
    @handled
    async def join(self, ask: Ask) -> None:
        await seating.join(ask, await self._table(ask))

    @app_commands.command(description=N_("Give up your seat"))
    @handled
    async def leave(self, ask: Ask) -> None:
        await seating.leave(ask, await self._table(ask))

    @app_commands.command(description=N_("Deal the cards (host)"))
    @handled
    async def start(self, ask: Ask) -> None:
        await seating.start(ask, await self._table(ask))

    @app_commands.command(description=N_("Stop the clock and the play (host or moderator)"))
    @handled
    async def pause(self, ask: Ask) -> None:
        await seating.pause(ask, await self._table(ask))

    @app_commands.command(description=N_("Carry on after a pause"))
    @handled
    async def resume(self, ask: Ask) -> None:
        await seating.resume(ask, await self._table(ask))

    @app_commands.command(description=N_("Give a player's seat to a computer (host or moderator)"))
    @app_commands.describe(player=N_("Who"))
    @handled
    async def kick(self, ask: Ask, player: discord.User) -> None:
        await seating.kick(ask, await self._table(ask), player.id)

    @app_commands.command(description=N_("Close this table (host or moderator)"))
    @handled
    async def end(self, ask: Ask) -> None:
        await seating.end(ask, await self._table(ask))

    @app_commands.command(description=N_("Download the record of this or the latest match"))
    @handled
    async def export(self, ask: Ask) -> None:
        await records.export(ask, await match_here(ask))

    async def _table(self, ask: Ask) -> Table:
        table = await table_here(ask)
        table.require_open()
        playing = table.setup.game
        if playing is not self._game and ask.interaction.command:
            right = f"{playing.name} {ask.interaction.command.name}"
            raise Denied(Why.WRONG_GAME, game=playing, commands=[right])
        return table
