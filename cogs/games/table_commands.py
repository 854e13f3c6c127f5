"""The group of commands that each game has under its own name, such as /satti."""

from typing import Any

import discord
from discord import app_commands

from bot.app.opening import NewTable
from bot.games.game import AnyGame
from bot.games.options import Option
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.table.terms import CLOCK_NAMES
from bot.tables.refusals import Denied, Why
from cogs import lobby, opening, records, seats
from cogs.support.dispatch import with_request
from cogs.support.members import named_in
from cogs.support.options import Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.table import end, pause, resume


@servers_only
class TableCommands(app_commands.Group):
    """A game's group of commands, by which a table of it is opened, joined, run and closed."""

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
            Option("invited_only", False): N_("True to let in only those whom you invite"),
        }
        members = {"invite": N_("Keep a seat for someone, and tell them")}
        self.add_command(
            command_with("new", N_("Open a table in this channel"), options, self._new, members)
        )

    async def _new(self, request: Request, given: Given) -> None:
        rules = {name: value for name, value in given.items() if name == self._length}
        terms: dict[str, Any] = {name: given[name] for name in given.keys() - rules.keys()}
        if "invite" in terms:
            terms["invite"] = named_in(request.interaction, terms["invite"])
        await opening.new(request, NewTable(self._game, rules=rules, **terms))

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
        solo = await request.app.find.private(request.actor, self._game)
        own = solo and not await request.app.find.is_taken(request.actor)
        await end(request, solo.id if solo and own else await self._table(request))

    @app_commands.command(description=N_("Download the record of this or the latest match"))
    @with_request
    async def export(self, request: Request) -> None:
        table_id = await request.app.find.match_to_export(request.actor, self._game)
        await records.export(request, table_id)

    async def _table(self, request: Request) -> int:
        table, command = (
            await request.app.find.open_table(request.actor),
            request.interaction.command,
        )
        playing = table.setup.game
        if playing is not self._game and command:
            raise Denied(Why.WRONG_GAME, game=playing, commands=[f"{playing.name} {command.name}"])
        return table.id
