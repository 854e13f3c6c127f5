"""The /tournament commands, and the controls that do the same."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.ext import commands

from bot.competitions.tournaments.tournament import MOST_ROUNDS
from bot.games.game import AnyGame
from bot.games.options import Option
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.screen import Verb
from cogs.support.dispatch import with_request
from cogs.support.options import command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.taps import route
from cogs.support.tournaments import tournament_here
from cogs.tournaments import entering, organising

_A_WEEK = 7 * 24 * 60


def _lengths(games: Iterable[AnyGame]) -> dict[Option, str]:
    """Games may share a rule's name, and a command has one option of each name."""
    by_name: dict[str, tuple[Option, str]] = {}
    for game in games:
        for rule, text in described(game.rules, screens_of(game).option_help).items():
            if rule.name in game.round_length:
                by_name.setdefault(rule.name, (rule, text))
    return dict(by_name.values())


def _options() -> dict[Option, str]:
    games = organising.TOURNAMENT_GAMES
    sizes = [size for game in games.values() for size in game.seats]
    return {
        Option("game", "", tuple(games)): N_("Which game"),
        Option("rounds", 1, span=range(1, MOST_ROUNDS + 1)): N_("How many rounds (3)"),
        Option("seats", min(sizes), span=range(min(sizes), max(sizes) + 1)): N_(
            "About how many at each table (4)"
        ),
        **_lengths(games.values()),
        Option("clock", "", organising.CLOCKS): N_("Time for a turn (2m)"),
        Option("hints", False): N_("Turn hints on, for a friendly that is not rated"),
        Option("starts_in", 1, span=range(_A_WEEK + 1)): N_("Minutes until it is planned to start"),
    }


@servers_only
class TournamentCommands(app_commands.Group):
    def __init__(self) -> None:
        super().__init__(name="tournament", description=N_("A tournament at many tables"))
        self.add_command(
            command_with("new", N_("Open a tournament in this channel"), _options(), organising.new)
        )

    @app_commands.command(description=N_("Enter this channel's tournament"))
    @with_request
    async def join(self, request: Request) -> None:
        await entering.join(request, await tournament_here(request))

    @app_commands.command(description=N_("Leave the tournament, keeping your points"))
    @with_request
    async def leave(self, request: Request) -> None:
        await entering.leave(request, await tournament_here(request))

    @app_commands.command(description=N_("See the standings, at your own line"))
    @with_request
    async def standings(self, request: Request) -> None:
        await entering.show_standings(request, await tournament_here(request))

    @app_commands.command(description=N_("Download the standings for a spreadsheet"))
    @with_request
    async def export(self, request: Request) -> None:
        await entering.export(request, await tournament_here(request))

    @app_commands.command(description=N_("Start the first or the next round (organiser)"))
    @with_request
    async def start(self, request: Request) -> None:
        await organising.start(request, await tournament_here(request))

    @app_commands.command(description=N_("Hold the next round until you start it (organiser)"))
    @with_request
    async def pause(self, request: Request) -> None:
        await organising.pause(request, await tournament_here(request))

    @app_commands.command(description=N_("Remove an entrant for good (organiser)"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def kick(self, request: Request, player: discord.User) -> None:
        await organising.kick(request, await tournament_here(request), player.id)

    @app_commands.command(description=N_("End the tournament early (organiser)"))
    @with_request
    async def end(self, request: Request) -> None:
        await organising.end(request, await tournament_here(request))


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(TournamentCommands())
    route(
        bot,
        {
            Verb.ENTER: entering.join,
            Verb.WITHDRAW: entering.ask_to_leave,
            Verb.CONFIRM_WITHDRAW: entering.ask_to_leave,
            Verb.MY_TABLE: entering.my_table,
            Verb.TOURNAMENT_MORE: entering.more,
            Verb.STANDINGS: entering.show_standings,
            Verb.STANDINGS_FILE: entering.export,
            Verb.START_ROUND: organising.start,
            Verb.PAUSE_ROUNDS: organising.pause,
            Verb.END_TOURNAMENT: organising.end,
            Verb.CONFIRM_END_TOURNAMENT: organising.end,
        },
    )
