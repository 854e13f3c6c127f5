"""One player's cards, in text and in the picture."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from bot.games.cards import Card, Hand
from bot.games.satamataks.views import SeatView
from bot.screens.game import Look
from bot.screens.kit.cards import in_groups, spaced
from bot.screens.language import _
from bot.screens.satamataks import table
from bot.screens.satamataks.drawing import draw_table
from bot.screens.screen import Picture

_FEW_CARDS = 25


def in_order(cards: Iterable[Card], look: Look) -> Hand:
    return tuple(sorted(cards, key=lambda card: (_group(card, look), card)))


def hand_text(view: SeatView, look: Look) -> str:
    """In groups of a suit or a rank, with the card just drawn in bold."""
    groups = groupby(in_order(view.hand, look), key=lambda card: _group(card, look))
    return in_groups((cards for _key, cards in groups), marked=[view.drawn])


def picture(view: SeatView, look: Look, picked: Hand = ()) -> Picture:
    public, hand = view.public, in_order(view.hand, look)
    sentences = [table.description(public)]
    if hand:
        sentences.append(_("Your hand: {cards}.").format(cards=spaced(hand)))
    if set(picked) & set(hand):
        sentences.append(_("You picked {cards}.").format(cards=spaced(picked)))
    draw = partial(
        draw_table,
        table.scored_melds(public),
        public.in_reach,
        public.stock,
        hand=hand,
        picked=picked,
        drawn=view.drawn,
        four_colour=look.four_colour,
    )
    return Picture(" ".join(sentences), draw, slow=len(hand) + len(public.in_reach) > _FEW_CARDS)


def _group(card: Card, look: Look) -> int:
    return card.rank if look.by_rank else card.suit
