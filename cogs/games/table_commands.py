"""The group of commands that each game has under its own name, such as /satti."""

import discord
from discord import app_commands

from bot.games.game import AnyGame
from bot.games.options import Option
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.table.terms import CLOCK_NAMES
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from cogs import lobby, scores, seats, second_table
from cogs.support.attaching import attach
from cogs.support.dispatch import with_request
from cogs.support.lookup import match_here, table_by_id, table_here
from cogs.support.options import Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.setups import setup_asked
from cogs.table import end, pause, resume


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
            Option("clock", "", tuple(CLOCK_NAMES)): N_("Time for a turn at this table"),
            Option("hints", False): N_("Turn hints on, for a friendly that is not rated"),
            Option("rated", True): N_("False for a match that leaves everyone's rating alone"),
        }
        self.add_command(
            command_with("new", N_("Open a table in this channel"), options, self._new)
        )

    async def _new(self, request: Request, given: Given) -> None:
        asked = {name: value for name, value in given.items() if name == self._length}
        setup = await setup_asked(request, self._game, asked, given)
        computers = int(given.get("computers", 0))
        try:
            await lobby.new(request, setup, computers)
        except Denied as refusal:
            if refusal.why not in (Why.CHANNEL_TAKEN, Why.ALREADY_SEATED, Why.SEATED_NEXT_DEAL):
                raise
            await second_table.offer(request, setup, computers)

    @app_commands.command(description=N_("Take a seat at this table"))
    @with_request
    async def join(self, request: Request) -> None:
        await seats.join(request, await self._table(request))

    @app_commands.command(description=N_("Give up your seat"))
    @with_request
    async def leave(self, request: Request) -> None:
        await seats.leave(request, await self._table(request))

    @app_commands.command(description=N_("Deal the cards (host)"))
    @with_request
    async def start(self, request: Request) -> None:
        await lobby.start(request, await self._table(request))

    @app_commands.command(description=N_("Stop the clock and the play (host or moderator)"))
    @with_request
    async def pause(self, request: Request) -> None:
        await pause(request, await self._table(request))

    @app_commands.command(description=N_("Carry on after a pause"))
    @with_request
    async def resume(self, request: Request) -> None:
        await resume(request, await self._table(request))

    @app_commands.command(description=N_("Give a player's seat to a computer (host or moderator)"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def kick(self, request: Request, player: discord.User) -> None:
        await seats.kick(request, await self._table(request), player.id)

    @app_commands.command(description=N_("Make another player the host (host or moderator)"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def host(self, request: Request, player: discord.User) -> None:
        await seats.hand_over(request, await self._table(request), player.id)

    @app_commands.command(description=N_("Close this table (host or moderator)"))
    @with_request
    async def end(self, request: Request) -> None:
        tables = request.services.tables
        solo = await tables.private_of(request.person.id, self._game)
        if solo and not await tables.open_in(request.channel):
            await end(request, await attach(request, solo))
        else:
            await end(request, await self._table(request))

    @app_commands.command(description=N_("Download the record of this or the latest match"))
    @with_request
    async def export(self, request: Request) -> None:
        table = await match_here(request, self._game)
        if table.is_sealed(request.services.tables.now()):
            here = await request.services.matches.latest_dealt_in(request.channel)
            table = await table_by_id(request, here) if here else table
        await scores.export(request, table)

    async def _table(self, request: Request) -> Table:
        table = await table_here(request)
        table.require_open()
        playing = table.setup.game
        if playing is not self._game and request.interaction.command:
            right = f"{playing.name} {request.interaction.command.name}"
            raise Denied(Why.WRONG_GAME, game=playing, commands=[right])
        return table
