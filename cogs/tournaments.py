"""The /tournament commands, and the controls that do the same."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.tournaments import CLOCKS, ROUNDS, STARTS_IN, TOURNAMENT_GAMES, NewTournament
from bot.competitions.tournaments.tournament import TournamentView
from bot.games.game import AnyGame
from bot.games.options import Option
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.screen import Verb
from bot.screens.tournament import answers, standings
from bot.tables.posts import Post
from bot.tables.refusals import Denied, Why
from cogs.delivery.live.calls import can_call
from cogs.delivery.live.tournament import tournament_screen
from cogs.support.dispatch import Agreed, asking, with_request
from cogs.support.options import FIRST_GAME, Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.taps import route

_LENGTHS = {rule for game in TOURNAMENT_GAMES.values() for rule in game.round_length}


async def new(request: Request, given: Given) -> None:
    sync, game = request.services.sync, TOURNAMENT_GAMES[str(given.get("game", FIRST_GAME))]
    length = {rule: given[rule] for rule in given if rule in _LENGTHS}
    terms: dict[str, Any] = {name: given[name] for name in given.keys() - _LENGTHS - {"game"}}
    opened = await request.app.tournaments.open(
        request.actor, NewTournament(game, length=length, **terms)
    )
    # Nothing is awaited in between, so no redraw can have begun.
    with sync.hold("tournament", opened.id):
        await sync.note_opening("tournament", opened.id, request.interaction.token)
        view = TournamentView(opened, {})
        screen = await tournament_screen(view, request.app, request.services.channels)
        posted = await request.announce(screen, embeds=True, otherwise=answers.opened())
        await sync.adopt("tournament", opened.id, view, Post(opened.setup.channel, posted))


async def open_by_a_tap(request: Request, game: AnyGame) -> None:
    request.require_may_post()
    if game.name not in TOURNAMENT_GAMES:
        raise Denied(Why.STALE)
    await new(request, {"game": game.name})


async def join(request: Request, tournament_id: int) -> None:
    request.keep_dm()
    tournament, kicked = await request.app.tournaments.join(request.actor, tournament_id)
    await request.show(answers.whereabouts(tournament, request.actor.id, kicked=kicked))


async def my_table(request: Request, tournament_id: int) -> None:
    tournament, kicked = await request.app.tournaments.whereabouts(request.actor, tournament_id)
    await request.tell(answers.whereabouts(tournament, request.actor.id, kicked=kicked))


async def ask_to_leave(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    """Leave by a control. That can be touched by accident, so it asks first if there is a cost."""
    confirm = asking(lambda left, seated: answers.confirm_leave(left, at_a_table=seated), agreed)
    after = await request.app.tournaments.leave(request.actor, tournament_id, confirm)
    await request.show(answers.left(after, request.actor.id))


async def more(request: Request, tournament_id: int) -> None:
    tournament, person = await request.app.tournaments.get(request.actor, tournament_id)
    tournament.require_open()
    calling = bool(request.actor.server) and await can_call(
        request.app, request.services.channels, tournament.setup, tournament.users
    )
    await request.tell(answers.more(tournament, person, can_call=calling))


async def show_standings(request: Request, tournament_id: int, page: int | None = None) -> None:
    """Show a page. The first comes beneath what was tapped, which may be a hand."""
    request.keep_dm()
    tournament, person = await request.app.tournaments.get(request.actor, tournament_id)
    referee = request.actor.manages(tournament.setup.server)
    screen = standings.page(tournament, person.id, page, referee=referee)
    await (request.tell if page is None else request.show)(screen)


async def export(request: Request, tournament_id: int) -> None:
    tournament = await request.app.tournaments.with_results(request.actor, tournament_id)
    await request.tell(standings.download(tournament))


async def start(request: Request, tournament_id: int) -> None:
    after, drawn = await request.app.tournaments.start(request.actor, tournament_id)
    await request.show(answers.started(after, drawn=drawn))


async def pause(request: Request, tournament_id: int) -> None:
    after = await request.app.tournaments.pause(request.actor, tournament_id)
    await request.show(answers.paused(after))


async def end(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    confirm = asking(partial(answers.confirm_end, user=request.actor.id), agreed)
    await request.app.tournaments.end(request.actor, tournament_id, confirm)
    await request.show(answers.ended())


async def _here(request: Request) -> int:
    return await request.app.find.tournament(request.actor)


def _lengths(games: Iterable[AnyGame]) -> dict[Option, str]:
    """Describe the rules that set a match's length. Games that share a name share its option."""
    by_name: dict[str, tuple[Option, str]] = {}
    for game in games:
        for rule, text in described(game.rules, screens_of(game).option_help).items():
            if rule.name in game.round_length:
                by_name.setdefault(rule.name, (rule, text))
    return dict(by_name.values())


def _options() -> dict[Option, str]:
    sizes = [size for game in TOURNAMENT_GAMES.values() for size in game.seats]
    return {
        Option("game", "", tuple(TOURNAMENT_GAMES)): N_("Which game"),
        Option("rounds", 1, span=ROUNDS): N_("How many rounds (3)"),
        Option("seats", min(sizes), span=range(min(sizes), max(sizes) + 1)): N_(
            "About how many at each table (4)"
        ),
        **_lengths(TOURNAMENT_GAMES.values()),
        Option("clock", "", CLOCKS): N_("Time for a turn (2m)"),
        Option("hints", False): N_("Turn hints on, for a friendly that is not rated"),
        Option("starts_in", 1, span=STARTS_IN): N_("Minutes until it is planned to start"),
    }


@servers_only
class TournamentCommands(app_commands.Group):
    """/tournament."""

    def __init__(self) -> None:
        super().__init__(name="tournament", description=N_("A tournament at many tables"))
        self.add_command(
            command_with("new", N_("Open a tournament in this channel"), _options(), new)
        )

    @app_commands.command(description=N_("Enter this channel's tournament"))
    @with_request
    async def join(self, request: Request) -> None:
        await join(request, await _here(request))

    @app_commands.command(description=N_("Leave the tournament, keeping your points"))
    @with_request
    async def leave(self, request: Request) -> None:
        after = await request.app.tournaments.leave(request.actor, await _here(request))
        await request.show(answers.left(after, request.actor.id))

    @app_commands.command(description=N_("See the standings, at your own line"))
    @with_request
    async def standings(self, request: Request) -> None:
        await show_standings(request, await _here(request))

    @app_commands.command(description=N_("Download the standings for a spreadsheet"))
    @with_request
    async def export(self, request: Request) -> None:
        await export(request, await _here(request))

    @app_commands.command(description=N_("Start the first or the next round (organiser)"))
    @with_request
    async def start(self, request: Request) -> None:
        await start(request, await _here(request))

    @app_commands.command(description=N_("Hold the next round until you start it (organiser)"))
    @with_request
    async def pause(self, request: Request) -> None:
        await pause(request, await _here(request))

    @app_commands.command(description=N_("Remove an entrant for good (organiser)"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def kick(self, request: Request, player: discord.User) -> None:
        after = await request.app.tournaments.kick(request.actor, await _here(request), player.id)
        oneself = player.id == request.actor.id
        await request.show(answers.left(after, player.id) if oneself else answers.removed())

    @app_commands.command(description=N_("End the tournament early (organiser)"))
    @with_request
    async def end(self, request: Request) -> None:
        await end(request, await _here(request))


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(TournamentCommands())
    route(
        bot,
        {
            Verb.OPEN_TOURNAMENT: open_by_a_tap,
            Verb.ENTER: join,
            Verb.WITHDRAW: ask_to_leave,
            Verb.CONFIRM_WITHDRAW: ask_to_leave,
            Verb.MY_TABLE: my_table,
            Verb.TOURNAMENT_MORE: more,
            Verb.STANDINGS: show_standings,
            Verb.STANDINGS_FILE: export,
            Verb.START_ROUND: start,
            Verb.PAUSE_ROUNDS: pause,
            Verb.END_TOURNAMENT: end,
            Verb.CONFIRM_END_TOURNAMENT: end,
        },
    )
