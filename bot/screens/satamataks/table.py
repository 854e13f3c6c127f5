"""A Satamataks deal in text and in a picture: what everyone sees, and one player's hand."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from bot.games.cards import Card, Hand
from bot.games.satamataks.melds import Meld
from bot.games.satamataks.rules import held_points
from bot.games.satamataks.views import PublicView, SeatView
from bot.screens.game import Look
from bot.screens.language import _, ngettext
from bot.screens.satamataks import table
from bot.screens.satamataks.drawing import draw_table
from bot.screens.screen import Picture
from bot.screens.text import aside, in_groups, lines, paragraphs, spaced

# Circled, so that a seat's number is not taken for a meld's or a card's.
_SEAT_MARKS = "①②③④"

_FEW_CARDS = 25


def layout(table: PublicView) -> str:
    melds = _melds(table)
    if melds:
        seats = range(len(table.counts))
        points = " · ".join(f"{_SEAT_MARKS[seat]} {table.tabled(seat)}" for seat in seats)
        melds.append(aside(_("Tabled by each seat: {points}").format(points=points)))
    return lines(*(melds or [_("No melds yet.")]), *_piles(table))


def recap(table: PublicView, name: str) -> str:
    if all(table.counts):
        why = _("The stock ran out, which ended the deal.")
    else:
        why = _("{name} went out, which ended the deal.").format(name=name)
    return paragraphs(why, lines(*_melds(table)))


def description(table: PublicView) -> str:
    melds = [
        _("Meld {number}: {cards}.").format(number=number, cards=spaced(meld.cards))
        for number, meld in enumerate(table.melds, 1)
    ]
    piles = (f"{line.replace('**', '')}." for line in _piles(table))
    return " ".join([*(melds or [_("No melds yet.")]), *piles])


def picture(table: PublicView, look: Look, picked: Hand = ()) -> Picture:
    draw = partial(
        draw_table,
        scored_melds(table),
        table.in_reach,
        table.stock,
        picked=picked,
        four_colour=look.four_colour,
    )
    return Picture(description(table), draw)


def scored_melds(table: PublicView) -> list[list[tuple[Card, int]]]:
    return [list(zip(meld.cards, meld.scorers, strict=True)) for meld in table.melds]


def outcome(table: PublicView, hands: Sequence[Hand]) -> list[str]:
    return [_outcome(table.tabled(seat), hand) for seat, hand in enumerate(hands)]


def _melds(table: PublicView) -> list[str]:
    return [
        _("**Meld {number}** · {cards}").format(number=number, cards=_marked(meld))
        for number, meld in enumerate(table.melds, 1)
    ]


def _marked(meld: Meld) -> str:
    """Write each stretch of cards, then the seat that scored it: 4♠ 5♠ 6♠ ① 7♠ ②"""
    stretches = groupby(zip(meld.cards, meld.scorers, strict=True), key=lambda scored: scored[1])
    return spaced(
        f"{spaced(card for card, _seat in stretch)} {_SEAT_MARKS[seat]}"
        for seat, stretch in stretches
    )


def _piles(table: PublicView) -> tuple[str, str]:
    top = table.top_discard
    discard = _("Top discard: {card}").format(card=top) if top else _("Top discard: none")
    if len(table.in_reach) > 1:
        discard = _("Discards, top last: {cards}").format(cards=spaced(table.in_reach))
    if not table.stock:
        return discard, _("Stock: **empty**, so drawing from it ends the deal")
    stock = ngettext("Stock: **{count}** card", "Stock: **{count}** cards", table.stock)
    return discard, stock.format(count=table.stock)


def _outcome(tabled: int, hand: Hand) -> str:
    if not hand:
        return _("tabled {tabled}, nothing held").format(tabled=tabled)
    return _("tabled {tabled}, less {held} held: {cards}").format(
        tabled=tabled, held=held_points(hand), cards=spaced(hand)
    )


def in_order(cards: Iterable[Card], look: Look) -> Hand:
    return tuple(sorted(cards, key=lambda card: (_group(card, look), card)))


def hand_text(view: SeatView, look: Look) -> str:
    """Write a hand in groups of a suit or a rank, with the card just drawn in bold."""
    groups = groupby(in_order(view.hand, look), key=lambda card: _group(card, look))
    return in_groups((cards for _key, cards in groups), marked=[view.drawn])


def hand_picture(view: SeatView, look: Look, picked: Hand = ()) -> Picture:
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
