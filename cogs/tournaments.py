"""The /tournament commands, and the controls that do the same."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.actor import Actor
from bot.app.finding import WhichTournament
from bot.app.tournaments import CLOCKS, ROUNDS, STARTS_IN, TOURNAMENT_GAMES, NewTournament
from bot.app.wiring import App
from bot.competitions.calendar.reading import WhichTime
from bot.competitions.tournaments.tournament import TournamentView
from bot.games.game import AnyGame
from bot.games.options import Option
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.screens.tournament import answers, nights, standings
from bot.tables.clock import TurnTime
from bot.tables.posts import Post
from bot.tables.refusals import Denied, Why
from cogs.delivery.live.calls import can_call
from cogs.delivery.live.tournament import tournament_screen
from cogs.support.dispatch import Agreed, Question, asking, with_request
from cogs.support.options import FIRST_GAME, Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.suggestions import suggest
from cogs.support.taps import route

_LENGTHS = {rule for game in TOURNAMENT_GAMES.values() for rule in game.round_length}
_USUAL_TIMES = "9pm", "Fri 9pm", "Sat 9pm", "Sun 9pm"


async def new(request: Request, given: Given) -> None:
    game = TOURNAMENT_GAMES[str(given.get("game", FIRST_GAME))]
    length = {rule: given[rule] for rule in given if rule in _LENGTHS}
    terms: dict[str, Any] = {name: given[name] for name in given.keys() - _LENGTHS - {"game"}}
    await _open(request, NewTournament(game, length=length, **terms))


async def _open(request: Request, asked: NewTournament) -> None:
    sync = request.services.sync
    try:
        opened = await request.app.tournaments.open(request.actor, asked)
    except WhichTime as which:
        choices = [(time, _opening(asked, time)) for time in which.times]
        raise Question(nights.which_time(choices)) from None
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


def _opening(asked: NewTournament, time: datetime) -> str:
    """Return the action that opens a night as it was asked for, at that time."""
    length = next(iter(asked.length.values()), 0)
    terms = asked.rounds, asked.seats or 0, length, asked.clock, int(asked.hints), int(asked.weekly)
    name = " ".join(asked.name.split())
    return action(Verb.OPEN_NIGHT, asked.game.name, int(time.timestamp()), *terms, name)


async def open_night(
    request: Request,
    game: AnyGame,
    at: int,
    rounds: int,
    seats: int,
    length: int,
    clock: TurnTime,
    hints: bool,
    weekly: bool,
    *name: str,
) -> None:
    """Open a night at the time that was picked. A name with colons in it arrives in pieces."""
    request.require_may_post()
    rules = dict.fromkeys(game.round_length, length) if length else {}
    asked = NewTournament(game, rounds, seats or None, rules, clock, hints)
    await _open(request, replace(asked, at=at, weekly=weekly, name=":".join(name)))


async def suggest_times(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Show each way in which a time was read. Before anything is typed, some usual ones."""

    async def offers(app: App, actor: Actor) -> dict[str, str]:
        texts = [typed] if typed.strip() else _USUAL_TIMES
        times = [time for text in texts for time in await app.tournaments.times(actor, text)]
        return {f"{time:%Y-%m-%d %I:%M%p}": nights.as_read(time) for time in times}

    return await suggest(interaction, offers)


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
    manager = request.actor.manages(tournament.setup.server)
    await request.tell(
        answers.more(tournament, person, request.app.now(), can_call=calling, manager=manager)
    )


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


async def start(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    confirm = asking(nights.confirm_start, agreed)
    after, drawn = await request.app.tournaments.start(request.actor, tournament_id, confirm)
    await request.show(answers.started(after, drawn=drawn))


async def pause(request: Request, tournament_id: int) -> None:
    after = await request.app.tournaments.pause(request.actor, tournament_id)
    await request.show(answers.paused(after))


async def end(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    confirm = asking(partial(answers.confirm_end, user=request.actor.id), agreed)
    after = await request.app.tournaments.end(request.actor, tournament_id, confirm)
    await request.show(answers.ended(after))


async def skip(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    confirm = asking(nights.confirm_skip, agreed)
    after = await request.app.tournaments.skip(request.actor, tournament_id, confirm)
    await request.show(answers.ended(after))


async def stop_series(request: Request, tournament_id: int, agreed: Agreed = None) -> None:
    confirm = asking(nights.confirm_stop, agreed)
    await request.app.tournaments.stop_series(request.actor, tournament_id, confirm)
    await request.show(nights.stopped())


async def kick(request: Request, tournament_id: int, user: int) -> None:
    after = await request.app.tournaments.kick(request.actor, tournament_id, user)
    await request.show(answers.left(after, user) if user == request.actor.id else answers.removed())


async def _here(request: Request, verb: Verb, *arguments: object) -> int:
    """Find the tournament that is meant, or ask which, with a button that does `verb` in each."""
    for_results = verb in (Verb.STANDINGS, Verb.STANDINGS_FILE)
    try:
        return await request.app.find.tournament(request.actor, for_results=for_results)
    except WhichTournament as which:
        choices = [(each, action(verb, each.id, *arguments)) for each in which.tournaments]
        raise Question(answers.which(choices)) from None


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
        Option("at", ""): N_("When it starts by itself, such as 21:00 or Sat 9pm"),
        Option("name", ""): N_("A name for it"),
        Option("weekly", False): N_("Hold it at that time every week (Manage Server)"),
    }


@servers_only
class TournamentCommands(app_commands.Group):
    """/tournament."""

    def __init__(self) -> None:
        super().__init__(name="tournament", description=N_("A tournament at many tables"))
        opening = command_with("new", N_("Open a tournament in this channel"), _options(), new)
        self.add_command(app_commands.autocomplete(at=suggest_times)(opening))

    @app_commands.command(description=N_("Enter this channel's tournament"))
    @with_request
    async def join(self, request: Request) -> None:
        await join(request, await _here(request, Verb.ENTER))

    @app_commands.command(description=N_("Leave the tournament, keeping your points"))
    @with_request
    async def leave(self, request: Request) -> None:
        here = await _here(request, Verb.WITHDRAW)
        after = await request.app.tournaments.leave(request.actor, here)
        await request.show(answers.left(after, request.actor.id))

    @app_commands.command(description=N_("See the standings, at your own line"))
    @with_request
    async def standings(self, request: Request) -> None:
        await show_standings(request, await _here(request, Verb.STANDINGS))

    @app_commands.command(description=N_("Download the standings for a spreadsheet"))
    @with_request
    async def export(self, request: Request) -> None:
        await export(request, await _here(request, Verb.STANDINGS_FILE))

    @app_commands.command(description=N_("Start the first or the next round (organiser)"))
    @with_request
    async def start(self, request: Request) -> None:
        await start(request, await _here(request, Verb.START_ROUND))

    @app_commands.command(description=N_("Hold the next round until you start it (organiser)"))
    @with_request
    async def pause(self, request: Request) -> None:
        await pause(request, await _here(request, Verb.PAUSE_ROUNDS))

    @app_commands.command(description=N_("Remove an entrant for good (organiser)"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def kick(self, request: Request, player: discord.User) -> None:
        await kick(request, await _here(request, Verb.REMOVE_ENTRANT, player.id), player.id)

    @app_commands.command(description=N_("End the tournament early (organiser)"))
    @with_request
    async def end(self, request: Request) -> None:
        await end(request, await _here(request, Verb.END_TOURNAMENT))


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(TournamentCommands())
    route(
        bot,
        {
            Verb.OPEN_TOURNAMENT: open_by_a_tap,
            Verb.OPEN_NIGHT: open_night,
            Verb.SKIP_NIGHT: skip,
            Verb.STOP_SERIES: stop_series,
            Verb.REMOVE_ENTRANT: kick,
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
