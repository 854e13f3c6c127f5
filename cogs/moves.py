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
from bot.screens.language import language_for, speaking
from bot.screens.screen import Verb, action
from bot.tables import play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.store import Unavailable
from bot.tables.table import Table
from bot.tables.views import player_view, table_view, view_after
from cogs.answering import Question
from cogs.ask import Ask
from cogs.finding import my_table, my_tables
from cogs.panels import redrawing_panel, show_panel
from cogs.services import services_of

_MOST_CHOICES = 25


async def tap_move(ask: Ask, table: Table, stamp: str, written: str) -> None:
    move = table.setup.game.read_move(written)
    with redrawing_panel(ask, table):
        try:
            table = await ask.change(
                table, partial(play.person_moves, by=ask.person, move=move, stamp=stamp)
            )
        except Refusal as refusal:
            await _refresh(ask, table, refusal)
        else:
            await show_panel(ask, table)


async def tap_draft(ask: Ask, table: Table, stamp: str, *draft: str) -> None:
    try:
        play.require_turn(table, ask.person, stamp)
    except Denied as refusal:
        await _refresh(ask, table, refusal)
    else:
        ask.app.courier.means.drafts.keep(table.id, ask.person.id, stamp, draft)
        await show_panel(ask, table)


async def _refresh(ask: Ask, table: Table, refusal: Refusal) -> None:
    """A tap that cannot be played came from a panel that is behind, so bring it up to date."""
    table = await ask.change(table, partial(seats.come_back, person=ask.person))
    await show_panel(ask, table, note=f"⚠️ {refusals.worded(refusal, table.setup.game)}")


class TypedMoves(Generic[ViewT, MoveT]):
    """What a game's own commands share. Each says only how to get a move from a seat's view."""

    def __init__(self, game: Game[Any, ViewT, MoveT]) -> None:
        self._game = game

    async def make(self, ask: Ask, meaning: Callable[[ViewT], MoveT]) -> None:
        game = self._game
        table = await my_table(ask, partial(self._carry_on, ask, meaning), self._suits)
        table.require_open()
        if not self._suits(table):
            playing = table.setup.game
            raise Denied(Why.WRONG_GAME, game=playing, commands=screens_of(playing).commands)
        table = await ask.app.hall.change(table.id, partial(seats.come_back, person=ask.person))
        play.require_turn(table, ask.person)
        view = player_view(table, ask.person.id)
        try:
            move = meaning(view.own)
        except WhichMove as which:
            controls = Controls(table.id, view.stamp)
            choices = [(move, controls.move(game.write_move(move))) for move in which.moves]
            raise Question(menus.which_move(table_view(table), choices)) from None
        await ask.change(
            table, partial(play.person_moves, by=ask.person, move=move, stamp=view.stamp)
        )
        await ask.tell(screens_of(game).confirmation(view_after(table, move), move))

    async def suggest(
        self, interaction: discord.Interaction, offer: Callable[[ViewT], Iterable[tuple[str, str]]]
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete from the names and values on `offer`. Nothing is offered out of turn."""
        app, user = services_of(interaction.client), interaction.user.id
        offered: dict[str, str] = {}
        with suppress(Denied, Unavailable):
            if interaction.guild_id:
                tables = [await app.hall.at(interaction.channel_id or 0)]
            else:
                tables = await my_tables(app, user)
            profile = await app.people.profile(user)
            with speaking(
                profile._replace(app_language=language_for(interaction.locale.value)).language
            ):
                for table in filter(self._suits, tables):
                    view = player_view(table, user)
                    if view.own is not None and table.clock.paused_at is None:
                        offered |= {value: name for name, value in offer(view.own)}
        choices = [app_commands.Choice(name=name, value=value) for value, name in offered.items()]
        return choices[:_MOST_CHOICES]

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
