"""A Satamataks deal in text and in a picture: what everyone sees, and one player's hand."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import groupby

from bot.games.cards import JOKER, Card, Hand
from bot.games.satamataks.rules import held_points
from bot.games.satamataks.views import PublicView, SeatView
from bot.screens.game import Look
from bot.screens.language import _, ngettext
from bot.screens.satamataks.drawing import Labels, draw_table
from bot.screens.screen import Picture
from bot.screens.text import dotted, in_groups, lines, literal, shortened, spaced

_FEW_CARDS = 25
# Every meld, each with a name, must fit a message of plain text and a picture's description.
_LONGEST_NAME = 20
_MOST_NAMED_MELDS = 12


def melds(table: PublicView, names: Sequence[str]) -> str:
    """List the melds, with who laid them if there is room, and what each player has tabled."""
    if not table.melds:
        return _("No melds yet.")
    names = [literal(shortened(name, _LONGEST_NAME)) for name in names]
    listed = (
        dotted(
            _("**Meld {number}**").format(number=number),
            spaced(meld.cards),
            names[meld.owner] if _has_room_for_names(table) else "",
        )
        for number, meld in enumerate(table.melds, 1)
    )
    points = dotted(*(f"{name}: **{table.tabled(seat)}**" for seat, name in enumerate(names)))
    return lines(*listed, dotted(_("Points tabled"), points))


def _has_room_for_names(table: PublicView) -> bool:
    return table.packs == 1 or len(table.melds) <= _MOST_NAMED_MELDS


def layout(table: PublicView) -> str:
    return lines(*_piles(table))


def recap(table: PublicView, name: str) -> str:
    if all(table.counts):
        return _("The stock ran out, which ended the deal.")
    return _("{name} went out, which ended the deal.").format(name=name)


def description(table: PublicView, look: Look) -> str:
    names = [shortened(name, _LONGEST_NAME) for name in look.names]
    sentence = _("Meld {number}: {cards}.")
    if _has_room_for_names(table):
        sentence = _("Meld {number}, laid by {name}: {cards}.")
    listed = [
        sentence.format(number=number, name=names[meld.owner], cards=spaced(meld.cards))
        for number, meld in enumerate(table.melds, 1)
    ]
    piles = (f"{line.replace('**', '')}." for line in _piles(table))
    return " ".join([*(listed or [_("No melds yet.")]), *piles])


def picture(table: PublicView, look: Look) -> Picture:
    return Picture(description(table, look), _drawing(table, look), slow=_is_crowded(table))


def hand_picture(
    view: SeatView, look: Look, picked: Hand = (), dug: Collection[int] = ()
) -> Picture:
    """Draw the table and the hand, with `picked` cards and the discards at `dug` in gold."""
    public, hand = view.public, in_order(view.hand, look)
    sentences = [description(public, look)]
    if hand:
        sentences.append(_("Your hand: {cards}.").format(cards=spaced(hand)))
    if picked:
        sentences.append(_("You picked {cards}.").format(cards=spaced(picked)))
    draw = partial(_drawing(public, look), hand=hand, picked=picked, dug=dug, drawn=view.drawn)
    # Finding a joker's melds has already used the time that the event loop can spare.
    slow = JOKER in hand or len(hand) + len(public.in_reach) > _FEW_CARDS or _is_crowded(public)
    return Picture(" ".join(sentences), draw, slow=slow)


def _is_crowded(table: PublicView) -> bool:
    """Return whether two packs have put more on the table than can be drawn quickly."""
    cards = len(table.in_reach) + sum(len(meld.cards) for meld in table.melds)
    return table.packs > 1 and cards > _FEW_CARDS


def outcome(table: PublicView, hands: Sequence[Hand]) -> list[str]:
    return [_outcome(table.tabled(seat), hand) for seat, hand in enumerate(hands)]


def in_order(cards: Iterable[Card], look: Look) -> Hand:
    return tuple(sorted(cards, key=lambda card: (_group(card, look), card)))


def hand_text(view: SeatView, look: Look) -> str:
    """Write a hand in groups of a suit or a rank, with the card just drawn in bold."""
    groups = groupby(in_order(view.hand, look), key=lambda card: _group(card, look))
    return in_groups((cards for _key, cards in groups), marked=[view.drawn])


def _drawing(table: PublicView, look: Look) -> partial[bytes]:
    scored = [list(zip(meld.cards, meld.scorers, strict=True)) for meld in table.melds]
    # Each is translated into Latin letters, as pictures have no others.
    labels = Labels(_("STOCK"), _("DISCARDS"), _("MELD"), look.names)
    return partial(draw_table, scored, table.in_reach, table.stock, labels, filled=look.four_colour)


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


def _group(card: Card, look: Look) -> int:
    # Jokers make a group of their own, after every suit and rank.
    return card.rank if look.by_rank or card == JOKER else card.suit
