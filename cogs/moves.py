"""Making a move, in any game: by a tap, or by one of the game's own commands."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.cards import BY_CODE
from bot.games.game import AnyGame, Game, MoveT, Refusal, Several, ViewT, WhichMove, moves_in
from bot.games.reading import read
from bot.games.typed import Typed
from bot.screens import refusals
from bot.screens.game import Controls, screens_of
from bot.screens.refusals import reading
from bot.screens.screen import LONGEST_ACTION, Verb, action
from bot.tables import play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.views import PlayerView, player_view
from cogs.support.dispatch import Question
from cogs.support.lookup import meant_by, my_table, table_by_id
from cogs.support.panels import change_and_show, show_panel
from cogs.support.request import Request
from cogs.support.services import services_of
from cogs.support.taps import route

_MOST_CHOICES = 25


async def _make_move(
    request: Request, table: Table, meaning: Callable[[Any], Any], stamp: str | None = None
) -> None:
    """Every person's move, from the seat's view to the answer. A tap brings its panel's stamp."""
    person = request.person

    def step(table: Table, now: float) -> Table:
        play.require_turn(table, person, stamp)
        for move in moves_in(_meant(table, person, meaning)):
            table = play.person_moves(table, now, person, move)
        return table

    table = await _come_back(request, table)
    await change_and_show(request, table, step)


def _meant(table: Table, person: Person, meaning: Callable[[Any], Any]) -> Any:
    view = player_view(table, person.id)
    try:
        return meaning(view.own)
    except WhichMove as which:
        game = table.setup.game
        choices = [(moves, _action_for(game, view, moves)) for moves in map(moves_in, which.moves)]
        raise Question(reading.which_move(view.table, choices)) from None


def _action_for(game: AnyGame, view: PlayerView, moves: Sequence[Any]) -> str | None:
    """For a button that makes these moves. None if they are too many for a custom id."""
    make = Controls(view.table.id, view.stamp).move(*map(game.write_move, moves))
    return make if len(make) <= LONGEST_ACTION else None


async def _come_back(request: Request, table: Table) -> Table:
    """Trying to move takes back a seat that a computer is holding, even if the move is refused."""
    step = partial(seats.come_back, person=request.person)
    return await request.services.tables.change(table.id, step)


async def tap_move(request: Request, table_id: int, stamp: str, first: str, *more: str) -> None:
    table = await table_by_id(request, table_id, cached=True)
    moves = Several(tuple(map(table.setup.game.read_move, (first, *more))))
    try:
        await _make_move(request, table, lambda _view: moves, stamp)
    except Refusal as refusal:
        await _refresh(request, table, refusal)


async def tap_draft(request: Request, table: Table, stamp: str, *draft: str) -> None:
    try:
        play.require_turn(table, request.person, stamp)
    except Denied as refusal:
        await _refresh(request, table, refusal)
    else:
        request.services.drafts.keep(table.id, request.person.id, stamp, draft)
        await show_panel(request, table)


async def _refresh(request: Request, table: Table, refusal: Refusal) -> None:
    """A tap that cannot be played came from a panel that is behind, so bring it up to date."""
    note = refusals.in_a_panel(refusal, table.setup.game)
    await show_panel(request, await _come_back(request, table), note)


class TypedMoves(Generic[ViewT, MoveT]):
    """What a game's own commands share. Each says only how to get a move from a seat's view."""

    def __init__(self, game: Game[Any, ViewT, MoveT]) -> None:
        self._game = game

    async def make(self, ask: Request, meaning: Callable[[ViewT], MoveT | Several[MoveT]]) -> None:
        """The request has its released name here."""
        table = await my_table(ask, partial(self._carry_on, ask, meaning), self._game)
        if not self._suits(table):
            table, playing = await _come_back(ask, table), table.setup.game
            table.require_open()
            raise Denied(Why.WRONG_GAME, game=playing, commands=screens_of(playing).commands)
        await _make_move(ask, table, meaning)

    async def suggest(
        self, interaction: discord.Interaction, offer: Callable[[ViewT], Iterable[tuple[str, str]]]
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete from the names and values on `offer`. Nothing is offered out of turn."""
        services, user = services_of(interaction.client), interaction.user.id
        offered: dict[str, str] = {}
        with suppress(Denied, Unavailable):
            services.rate_limit.admit_autocomplete(user)
            channel = interaction.channel_id if interaction.guild_id else None
            for table in filter(self._suits, await meant_by(services, user, channel, self._game)):
                table = await services.tables.get(table.id)
                view = player_view(table, user)
                if view.own is not None and not table.clock.is_paused:
                    offered |= {value: name for name, value in offer(view.own)}
        choices = [app_commands.Choice(name=name, value=value) for value, name in offered.items()]
        return choices[:_MOST_CHOICES]

    def _suits(self, table: Table) -> bool:
        return table.setup.game is self._game

    def _carry_on(self, request: Request, meaning: Callable[[ViewT], Any], table: Table) -> str:
        view = player_view(table, request.person.id)
        if view.own is not None:
            with suppress(Refusal):
                if make := _action_for(self._game, view, moves_in(meaning(view.own))):
                    return make
        return action(Verb.HAND, table.id)


def narrowed(offers: Iterable[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    """The offers with the cards that have been typed so far or, if none has, all of them."""
    offers = list(offers)
    # The last word may not be finished.
    for text in (typed, " ".join(typed.split()[:-1])):
        with suppress(Refusal):
            wanted = read(text)
            fitting = (offer for offer in offers if _has(offer[1], wanted))
            # Enter takes the first, which should hold no card that was not typed.
            return sorted(fitting, key=lambda offer: len(offer[1].split())) or offers
    return offers


def _has(value: str, wanted: Typed) -> bool:
    return wanted.fits_in([BY_CODE[code] for code in value.split() if code in BY_CODE])


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.MOVE: tap_move, Verb.DRAFT: tap_draft})
