"""What loose cards can become with one more card."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from bot.games.cards import PACK, Card, Hand
from bot.games.satamataks.melds import SHORTEST, Meld, meld_points, melds_in
from bot.games.satamataks.rules import Rules, held_points, points


class Prospect(NamedTuple):
    """Drawing `needs` would put it on the table, and `uses` with it."""

    needs: Card
    uses: Hand
    gain: int
    """The points scored, plus those that are no longer held."""


def prospects_of(hand: Hand, melds: Sequence[Meld], rules: Rules) -> list[Prospect]:
    """For the next turn of a hand that is about to discard."""
    found = _lay_offs(hand, melds)
    # After a discard and a draw the hand is this size again, which may be too small to meld from.
    if len(hand) - rules.cards_to_keep >= SHORTEST:
        found += (prospect for pair in combinations(hand, 2) for prospect in completions(*pair))
    return found


@cache
def completions(first: Card, second: Card) -> tuple[Prospect, ...]:
    """The cards that make a meld of these two."""
    pair = (first, second)
    near = (card for card in PACK if card.rank == first.rank or card.suit == first.suit)
    return tuple(
        Prospect(third, pair, meld_points(meld) + held_points(pair))
        for third in near
        if third not in pair
        for meld in melds_in((*pair, third))
    )


def _lay_offs(hand: Hand, melds: Sequence[Meld]) -> list[Prospect]:
    """Cards of the hand that are one card short of a run on the table."""
    found = []
    for meld in melds:
        for link in meld.takes:
            longer = meld.extended(link, meld.owner)
            for card in longer.takes:
                if card in hand and card not in meld.takes:
                    gain = meld.points_for(link) + longer.points_for(card) + points(card)
                    found.append(Prospect(link, (card,), gain))
    return found


def promise(prospects: Iterable[Prospect], chance: Callable[[Card], float]) -> float:
    """The gain to expect. A card that is needed twice can be used only once."""
    best: dict[Card, int] = {}
    for needs, _, gain in prospects:
        best[needs] = max(gain, best.get(needs, 0))
    return sum(chance(card) * gain for card, gain in best.items())
