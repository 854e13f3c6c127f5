"""Playing Satamataks sensibly, from a text-only panel."""

import re

from bot.games.cards import BY_CODE, PACK
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.rules import points
from tests.standin.player import Party, moves_on, text_of

NAMED = {str(card): card for card in PACK}


class RummyPlayer(Party):
    """Takes the discard if it makes a meld or fits one on the table, and else draws from the stock.

    Then tables all that is offered, the highest score first, and discards the card with the fewest
    partners in the hand, the dearest first. It never discards a card that it could table, so it
    is never asked to confirm.
    """

    def choose(self, screen):
        moves = moves_on(screen)
        above, _, below = text_of(screen).partition("\n\n**Your hand**\n")
        hand = _cards_in(below.partition("\n\n")[0])
        if moves[0].startswith("discard"):
            cards = (BY_CODE[move.split()[1]] for move in moves)
            worst = min(cards, key=lambda card: (_partners(card, hand), -points(card)))
            return f"discard {worst.code}"
        if "draw discard" in moves:
            layout = above.rpartition("\n\n")[2]
            (top,) = _cards_in(screen.controls[moves.index("draw discard")]["label"])
            if any(_completes(top, cards) for cards in (hand, *map(_cards_in, layout.split("\n")))):
                return "draw discard"
        return moves[0]


def _cards_in(text):
    return [NAMED[name] for name in re.findall(r"(?:10|[2-9AJQK])[♠♥♣♦]", text)]


def _completes(card, cards):
    return any(card in meld for meld in melds_in({card, *cards}))


def _partners(card, hand):
    return sum(
        other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) <= 2)
        for other in hand
        if other != card
    )
