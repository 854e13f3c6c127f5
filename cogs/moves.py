"""Making a move, in any game: by a tap, or by one of the game's own commands."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Generic

import discord
from discord import app_commands

from bot.games.game import Game, MoveT, Refusal, ViewT, WhichMove
from bot.screens import menus, refusals
from bot.screens.game import Controls, screens_of
from bot.screens.screen import Private, Verb, action
from bot.tables import play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.views import player_view, table_view, view_after
from cogs.ask import Ask
from cogs.finding import my_table, my_tables, table_here
from cogs.handling import Question
from cogs.panels import change_and_show, show_panel
from cogs.services import services_of

_MOST_CHOICES = 25


async def tap_move(ask: Ask, table: Table, stamp: str, written: str) -> None:
    move = table.setup.game.read_move(written)
    try:
        await change_and_show(
            ask, table, partial(play.person_moves, by=ask.person, move=move, stamp=stamp)
        )
    except Refusal as refusal:
        await _refresh(ask, table, refusal)


async def tap_draft(ask: Ask, table: Table, stamp: str, *draft: str) -> None:
    try:
        play.require_turn(table, ask.person, stamp)
    except Denied as refusal:
        await _refresh(ask, table, refusal)
    else:
        ask.app.drafts.keep(table.id, ask.person.id, stamp, draft)
        await show_panel(ask, table)


async def _refresh(ask: Ask, table: Table, refusal: Refusal) -> None:
    """A tap that cannot be played came from a panel that is behind, so bring it up to date."""
    table = await ask.app.hall.change(table.id, partial(seats.come_back, person=ask.person))
    await show_panel(ask, table, note=f"⚠️ {refusals.worded(refusal, table.setup.game)}")


class TypedMoves(Generic[ViewT, MoveT]):
    """What a game's own commands share. Each says only how to get a move from a seat's view."""

    def __init__(self, game: Game[Any, ViewT, MoveT]) -> None:
        self._game = game

    async def make(self, ask: Ask, meaning: Callable[[ViewT], MoveT]) -> None:
        confirmation = None

        def step(table: Table, now: float) -> Table:
            nonlocal confirmation
            move = self._meant(table, ask.person, meaning)
            after = play.person_moves(table, now, ask.person, move)
            confirmation = screens_of(self._game).confirmation(view_after(table, move), move)
            return after

        if ask.guild:
            table = await table_here(ask, for_move=True)
        else:
            table = await my_table(ask, partial(self._carry_on, ask, meaning), self._suits)
        table = await ask.app.hall.change(table.id, partial(seats.come_back, person=ask.person))
        table = await ask.change(table, step)
        # There is no confirmation if another process has already made this very move.
        await (ask.tell(Private(confirmation)) if confirmation else show_panel(ask, table))

    async def suggest(
        self, interaction: discord.Interaction, offer: Callable[[ViewT], Iterable[tuple[str, str]]]
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete from the names and values on `offer`. Nothing is offered out of turn."""
        app, user = services_of(interaction.client), interaction.user.id
        offered: dict[str, str] = {}
        with suppress(Denied, Unavailable):
            if interaction.guild_id:
                here = app.hall.open_in(interaction.channel_id or 0)
                tables = [await app.hall.get(here.id)] if here else []
            else:
                tables = await my_tables(app, user)
            for table in filter(self._suits, tables):
                view = player_view(table, user)
                if view.own is not None and not table.clock.is_paused:
                    offered |= {value: name for name, value in offer(view.own)}
        choices = [app_commands.Choice(name=name, value=value) for value, name in offered.items()]
        return choices[:_MOST_CHOICES]

    def _meant(self, table: Table, person: Person, meaning: Callable[[ViewT], MoveT]) -> MoveT:
        table.require_open()
        if not self._suits(table):
            playing = table.setup.game
            raise Denied(Why.WRONG_GAME, game=playing, commands=screens_of(playing).commands)
        play.require_turn(table, person)
        view = player_view(table, person.id)
        try:
            return meaning(view.own)
        except WhichMove as which:
            controls = Controls(table.id, view.stamp)
            choices = [(move, controls.move(self._game.write_move(move))) for move in which.moves]
            raise Question(menus.which_move(table_view(table), choices)) from None

    def _suits(self, table: Table) -> bool:
        return table.setup.game is self._game

    def _carry_on(self, ask: Ask, meaning: Callable[[ViewT], MoveT], table: Table) -> str:
        view = player_view(table, ask.person.id)
        if view.own is not None:
            with suppress(Refusal):
                return Controls(table.id, view.stamp).move(self._game.write_move(meaning(view.own)))
        return action(Verb.HAND, table.id)


def narrowed(offers: Iterable[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    """The offers that fit what has been typed so far or, if none does, all of them."""
    offers, wanted = list(offers), typed.upper().split()
    fitting = [offer for offer in offers if all(part in " ".join(offer).upper() for part in wanted)]
    return fitting or offers
