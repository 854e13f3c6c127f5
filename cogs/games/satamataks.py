"""/satamataks, /draw, /meld, /layoff and /discard."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.cards import JOKER, Hand
from bot.games.game import Refusal, WhichMove
from bot.games.reading import read
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.lay_offs import ways_to_lay_off
from bot.games.satamataks.legality import diggable
from bot.games.satamataks.moves import Dig, Discard, Draw, End, LayDown, LayOff, Melded, write_move
from bot.games.satamataks.offers import offers
from bot.games.satamataks.refusals import Illegal, TooManyWays
from bot.games.satamataks.typed import (
    discard_meant,
    draw_meant,
    meld_meant,
)
from bot.games.satamataks.typed_digs import read_dig
from bot.games.satamataks.typed_lay_offs import lay_off_meant, read_lay_off
from bot.games.satamataks.views import SeatView
from bot.screens.language import N_
from bot.screens.satamataks import drawing
from bot.screens.satamataks.moves import with_those_above
from bot.screens.screen import LONGEST_CHOICE
from bot.screens.text import spaced
from cogs.games.table_commands import TableCommands
from cogs.moves import TypedMoves, narrowed
from cogs.support.dispatch import with_request
from cogs.support.request import Request

_MOVES = TypedMoves(SATAMATAKS)

Choices = list[app_commands.Choice[str]]


def suggestions(
    kind: type[Dig | LayDown | LayOff | Discard], typed: str, view: SeatView
) -> list[tuple[str, str]]:
    """Name the cards of each legal move of one kind, and give the text that stands for them."""
    if not view.on_turn or view.public.has_drawn == (kind is Dig):
        return []
    if kind is Dig:
        return _digs(view, typed)
    if kind is Discard:
        cards = () if view.public.owed else view.discardable
        return narrowed((_offer((card,)) for card in cards), typed)
    return _melds(view, typed) if kind is LayDown else _lay_offs(view, typed)


def _melds(view: SeatView, typed: str) -> list[tuple[str, str]]:
    if as_typed := _with_jokers_as_typed(view, typed):
        return list(map(_offer, as_typed))
    return narrowed((_offer(lay.cards) for lay in offers(view) if isinstance(lay, LayDown)), typed)


def _lay_offs(view: SeatView, typed: str) -> list[tuple[str, str]]:
    singles = [lay.used for lay in offers(view) if isinstance(lay, LayOff)]
    if not singles:
        return []
    return _placed_as_typed(view, typed) or narrowed(
        map(_offer, (*singles, *_laid_off_together(view, typed))), typed
    )


def _digs(view: SeatView, typed: str) -> list[tuple[str, str]]:
    """Offer the digs. Enter takes the first, so that is the very card that was typed."""
    digs = diggable(view)
    found = narrowed((_dig_offer(view, dig) for dig in digs), typed)
    with suppress(Refusal):
        meant = draw_meant(view, Draw.DISCARD, *read_dig(typed))
        dig = meant if isinstance(meant, Dig) else Dig(view.public.discards[-1])
        if dig in digs or (digs and view.public.is_top(dig)):
            return list(dict.fromkeys((_dig_offer(view, dig), *found)))
    return found


def _dig_offer(view: SeatView, dig: Dig) -> tuple[str, str]:
    return with_those_above(view.public, dig), write_move(dig).removeprefix("draw discard ")


def _offer(cards: Melded) -> tuple[str, str]:
    return spaced(cards), spaced(card.code for card in cards)


def _with_jokers_as_typed(view: SeatView, typed: str) -> list[Melded]:
    """List what the text could mean if it has a joker, as few such melds are offered ready-made."""
    moves: tuple[LayDown, ...] = ()
    if JOKER in view.hand:
        try:
            moves = (meld_meant(view, read(typed)),)
        except WhichMove as which:
            moves = which.moves
        except Refusal:
            return []
    return [move.cards for move in moves if JOKER in move.used]


def _placed_as_typed(view: SeatView, typed: str) -> list[tuple[str, str]]:
    """Offer only the text itself if it names a place, which Enter on a bare card would drop."""
    with suppress(Refusal):
        if readings := [each for each in read_lay_off(typed) if each.says_where]:
            with suppress(WhichMove):
                lay_off_meant(view, readings)
            return [(typed, typed)] if len(typed) <= LONGEST_CHOICE else []
    return []


def _laid_off_together(view: SeatView, typed: str) -> list[Hand]:
    """Offer the cards as typed if they can all go, or Enter would pick just one of them."""
    with suppress(Refusal):
        for cards in read(typed).whole:
            with suppress(Illegal):
                with suppress(TooManyWays):
                    ways_to_lay_off(view, cards)
                return [cards]
    return []


class Satamataks(commands.Cog):
    """The rummy's moves, as commands."""

    @app_commands.command(description=N_("Satamataks: begin your turn by drawing a card"))
    @app_commands.describe(
        source=N_("The stock, or the discard pile"),
        card=N_("A buried discard to dig for, if the table's rules allow that"),
    )
    @with_request
    async def draw(
        self, request: Request, source: Literal["stock", "discard"], card: str | None = None
    ) -> None:
        typed, nth = (None, 1) if card is None else read_dig(card)
        await _MOVES.make(request, lambda view: draw_meant(view, Draw[source.upper()], typed, nth))

    @app_commands.command(description=N_("Satamataks: lay down a set or a run"))
    @app_commands.describe(cards=N_("Such as 4S 5S 6S, 4-6S, QH QS QD or 5H joker 7H"))
    @with_request
    async def meld(self, request: Request, cards: str) -> None:
        typed = read(cards, "meld")
        await _MOVES.make(request, lambda view: meld_meant(view, typed))

    @app_commands.command(description=N_("Satamataks: add a card to a meld on the table"))
    @app_commands.describe(
        card=N_("One card or several, such as 6H, 7S 8S or 8H on meld 2"),
        meld=N_("The meld's number, if the card fits more than one"),
        end=N_("Which end of a run, for an ace or a joker that fits both"),
    )
    @with_request
    async def layoff(
        self,
        request: Request,
        card: str,
        meld: int | None = None,
        end: Literal["low", "high"] | None = None,
    ) -> None:
        readings = read_lay_off(card, meld, End(end) if end else None)
        await _MOVES.make(request, lambda view: lay_off_meant(view, readings))

    @app_commands.command(description=N_("Satamataks: end your turn by discarding a card"))
    @app_commands.describe(card=N_("Such as 6H, 10♠ or queen of clubs"))
    @with_request
    async def discard(self, request: Request, card: str) -> None:
        typed, ask = read(card, "discard"), request.look.confirm_discard
        await _MOVES.make(request, lambda view: discard_meant(view, typed), ask_first=ask)

    @draw.autocomplete("card")
    async def possible_digs(self, interaction: discord.Interaction, typed: str) -> Choices:
        if interaction.namespace.source == "stock":
            return []
        return await _MOVES.suggest(interaction, partial(suggestions, Dig, typed))

    @meld.autocomplete("cards")
    async def possible_melds(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await _MOVES.suggest(interaction, partial(suggestions, LayDown, typed))

    @layoff.autocomplete("card")
    async def possible_lay_offs(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await _MOVES.suggest(interaction, partial(suggestions, LayOff, typed))

    @discard.autocomplete("card")
    async def possible_discards(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await _MOVES.suggest(interaction, partial(suggestions, Discard, typed))


async def setup(bot: commands.Bot) -> None:
    drawing.prepare()
    bot.tree.add_command(
        TableCommands(SATAMATAKS, N_("Play Satamataks (500 rummy)"), length="target")
    )
    await bot.add_cog(Satamataks())
