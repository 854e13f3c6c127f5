"""What everyone sees of a Satti deal."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.games.cards import Hand, Suit, card_at
from bot.games.satti.moves import PASS
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.views import PublicView
from bot.screens.game import Look
from bot.screens.language import _, all_of, any_of, ngettext
from bot.screens.satti.drawing import draw_lanes
from bot.screens.satti.rules import lane_rules
from bot.screens.screen import Picture
from bot.screens.text import aside, spaced


def lanes(table: PublicView) -> list[str]:
    """Word each lane that has begun, and then the sevens that are yet to come."""
    begun = [_lane(table, suit, lane) for suit in Suit if (lane := table.lanes[suit])]
    sevens = spaced(card_at(suit, SEVEN) for suit in Suit if table.lanes[suit] is None)
    return [*begun, _("Sevens to come: {cards}").format(cards=sevens)] if sevens else begun


def layout(table: PublicView) -> str:
    return "\n".join([*lanes(table), aside(lane_rules(table.rules))])


def description(table: PublicView) -> str:
    return _("The four lanes. {lanes}.").format(lanes="; ".join(lanes(table)).replace("**", ""))


def picture(table: PublicView, look: Look) -> Picture:
    return Picture(description(table), partial(draw_lanes, table, filled=look.four_colour))


def moves(table: PublicView) -> Iterator[tuple[int, str]]:
    next_up = table.turn
    for seat, move in reversed(table.history):
        if move is PASS:
            yield seat, _("passed")
        else:
            did = _("played {card} for an extra turn") if seat == next_up else _("played {card}")
            yield seat, did.format(card=move)
        next_up = seat


def in_brief(table: PublicView, seat: int, latest: int) -> str:
    cards = [move for by, move in table.history[-latest:] if by == seat and move is not PASS]
    return _("played {card}").format(card=spaced(cards)) if cards else _("passed")


def outcome(table: PublicView, hands: Sequence[Hand]) -> list[str]:
    return [_outcome(table, seat, hand) for seat, hand in enumerate(hands)]


def in_lane_order(hand: Hand, rules: Rules) -> Hand:
    return tuple(sorted(hand, key=lambda card: (card.suit, rules.height(card))))


def _lane(table: PublicView, suit: Suit, lane: tuple[int, int]) -> str:
    ends = table.open_ends(suit)
    low, high = (card_at(suit, height) for height in lane)
    # A card that is bold by itself would look like one that fits.
    cards = str(low) if low == high else _("**{low} to {high}**").format(low=low, high=high)
    if not ends:
        return _("{cards} · complete").format(cards=cards)
    if table.shut_by(suit):
        return _("{cards} · next {ends}, before the 5 or 9").format(cards=cards, ends=all_of(ends))
    return _("{cards} · next {ends}").format(cards=cards, ends=any_of(ends))


def _outcome(table: PublicView, seat: int, hand: Hand) -> str:
    if hand:
        left = ngettext("{count} card left: {cards}", "{count} cards left: {cards}", len(hand))
        return left.format(count=len(hand), cards=spaced(in_lane_order(hand, table.rules)))
    if table.rules.finish == "places":
        return _("out in place {place}").format(place=table.out.index(seat) + 1)
    return _("went out")
