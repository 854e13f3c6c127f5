"""Making a move, in any game: by a tap, or by one of the game's own commands."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.actor import Actor
from bot.app.wiring import App
from bot.games.cards import BY_CODE
from bot.games.game import Game, MoveT, Refusal, Several, ViewT, WhichMove, moves_in
from bot.games.reading import Typed, read
from bot.screens import refusals
from bot.screens.game import Controls
from bot.screens.records.puzzle import (
    IN_A_REVIEW,
    IN_PRACTISE,
    no_move_of_the_puzzle,
    typed_under_a_puzzle,
)
from bot.screens.refusals import reading
from bot.screens.screen import LONGEST_ACTION, Verb, action
from bot.tables.refusals import Denied
from bot.tables.views import PlayerView, View
from cogs import puzzles
from cogs.support.dispatch import Question, one_table
from cogs.support.panels import change_and_show, show_panel
from cogs.support.request import Request
from cogs.support.services import OpenPuzzle
from cogs.support.suggestions import suggest
from cogs.support.taps import route


async def tap_move(request: Request, table_id: int, stamp: str, first: str, *more: str) -> None:
    def meaning(seat: PlayerView) -> Several[Any]:
        return Several(tuple(map(seat.table.setup.game.read_move, (first, *more))))

    move = request.app.play.move(request.actor, table_id, meaning, stamp=stamp)
    try:
        await change_and_show(request, move)
    except Refusal as refusal:
        await _refresh(request, table_id, refusal)


async def tap_draft(request: Request, table_id: int, stamp: str, *draft: str) -> None:
    try:
        view = await request.app.play.on_turn(request.actor, table_id, stamp)
    except Denied as refusal:
        await _refresh(request, table_id, refusal)
    else:
        request.services.drafts.keep(table_id, view.user, stamp, draft)
        await show_panel(request, view)


async def _refresh(request: Request, table_id: int, refusal: Refusal) -> None:
    """Bring a panel up to date, as a tap that cannot be played came from one that is behind."""
    view = await request.app.play.come_back(request.actor, table_id)
    await show_panel(request, view, refusals.in_a_panel(refusal, view.table.setup.game))


class TypedMoves(Generic[ViewT, MoveT]):
    """What a game's own commands share. Each says only how to get a move from a seat's view."""

    def __init__(self, game: Game[Any, ViewT, MoveT]) -> None:
        self._game = game

    async def make(
        self,
        request: Request,
        meaning: Callable[[ViewT], MoveT | Several[MoveT]],
        *,
        ask_first: bool = False,
    ) -> None:
        """Make the move at the table that is meant, and answer with the panel.

        With `ask_first`, a legal move is only offered on a button.
        """

        def carry_on(view: View) -> str:
            if view.seat and view.seat.own is not None:
                with suppress(Refusal):
                    if make := _action_for(view.seat, moves_in(meaning(view.seat.own))):
                        return make
            return action(Verb.HAND, view.table.id)

        app, actor = request.app, request.actor
        puzzle = request.services.puzzles.get(actor.id)
        if puzzle and puzzle.channel == actor.here.id:
            reviewed, _mistake = await app.coach.mistake(actor, *puzzle.mistake)
            if reviewed.game is self._game:
                seen = reviewed.own[puzzle.mistake.choice].seen.own
                await self._under_a_puzzle(request, puzzle, self._legal(meaning, seen), carry_on)
                return
        table_id = await one_table(app.find.mine(actor, self._game), carry_on)
        meant = partial(meant_by, meaning, ask_first=ask_first)
        await change_and_show(request, app.play.move(actor, table_id, meant, game=self._game))

    async def _under_a_puzzle(
        self,
        request: Request,
        puzzle: OpenPuzzle,
        tried: str | None,
        carry_on: Callable[[View], str],
    ) -> None:
        """Answer a puzzle by a typed move or, if a match could be meant too, ask which."""
        app, actor, where = request.app, request.actor, puzzle.mistake
        verbs = IN_PRACTISE if puzzle.practising else IN_A_REVIEW
        seats = []
        with suppress(Denied):
            seats = await app.find.seats_in(actor, self._game)
        if seats:
            trying = action(verbs.move, *where, tried) if tried else action(verbs.draft, *where)
            view = await app.find.view(actor, seats[0].table.id)
            playing = carry_on(view) if len(seats) == 1 else action(Verb.MY_TABLES)
            raise Question(typed_under_a_puzzle(trying, playing))
        if tried is None:
            raise Question(no_move_of_the_puzzle(action(verbs.draft, *where)))
        await (puzzles.practise_move if puzzle.practising else puzzles.retry)(
            request, *where, tried
        )

    def _legal(self, meaning: Callable[[ViewT], MoveT | Several[MoveT]], view: ViewT) -> str | None:
        """Write the one legal move that is meant, if there is one."""
        game = self._game
        with suppress(Refusal):
            move, *others = moves_in(meaning(view))
            move = game.as_listed(view, move)
            legal = move in game.legal(view) or (game.also_legal and game.also_legal(view, move))
            if legal and not others:
                return game.write_move(move)
        return None

    async def suggest(
        self, interaction: discord.Interaction, offer: Callable[[ViewT], Iterable[tuple[str, str]]]
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete from the names and values on `offer`. Nothing is offered out of turn."""

        async def offers(app: App, actor: Actor) -> dict[str, str]:
            seats = await app.find.seats_in(actor, self._game)

            def listed() -> dict[str, str]:
                return {value: name for seat in seats for name, value in offer(seat.own)}

            # A long text in a large hand can take tens of milliseconds.
            return await asyncio.to_thread(listed)

        return await suggest(interaction, offers)


def meant_by(meaning: Callable[[Any], Any], seat: PlayerView, *, ask_first: bool = False) -> Any:
    """Return the move that was typed, or ask which of several is meant."""
    try:
        move = meaning(seat.own)
    except WhichMove as which:
        choices = [(moves, _action_for(seat, moves)) for moves in map(moves_in, which.moves)]
        raise Question(reading.which_move(seat.table, choices)) from None
    legal = ask_first and move in seat.table.setup.game.legal(seat.own)
    if legal and (make := _action_for(seat, [move])):
        raise Question(reading.confirm_move(seat.table, move, make))
    return move


def _action_for(seat: PlayerView, moves: Sequence[Any]) -> str | None:
    """Return the action of a button that makes these moves, if they fit in a custom id."""
    make = Controls(seat.table.id, seat.stamp).move(*map(seat.table.setup.game.write_move, moves))
    return make if len(make) <= LONGEST_ACTION else None


def narrowed(offers: Iterable[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    """Keep the offers with the cards that have been typed so far or, if none has, all of them."""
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
    codes = (word.partition("=")[0] for word in value.split())
    return wanted.fits_in([BY_CODE[code] for code in codes if code in BY_CODE])


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.MOVE: tap_move, Verb.DRAFT: tap_draft})
