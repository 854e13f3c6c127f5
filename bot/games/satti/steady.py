"""The two simple computer players. Steady is the yardstick for all others, so it never changes."""

from collections.abc import Callable, Sequence
from random import Random

from bot.games.cards import Card
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import SEVEN
from bot.games.satti.views import SeatView, legal

SEVEN_BONUS = 7


def play_random(view: SeatView, rng: Random) -> Move:
    return rng.choice(legal(view))


def play_steady(view: SeatView, rng: Random) -> Move:
    """Play the card that opens the most for this hand and the least for the others."""
    return play_best(_worth, view, rng)


def play_best(worth: Callable[[SeatView, Card], int], view: SeatView, rng: Random) -> Move:
    """Play any of the playable cards that are worth most."""
    worths = {card: worth(view, card) for card in view.playable}
    if not worths:
        return PASS
    best = max(worths.values())
    return rng.choice([card for card in worths if worths[card] == best])


def _worth(view: SeatView, card: Card) -> int:
    rules = view.public.rules
    held = {rules.height(other) for other in view.hand if other.suit == card.suit}
    height = rules.height(card)
    arms = []
    if height <= SEVEN:
        arms.append(range(height - 1, rules.heights.start - 1, -1))
    if height >= SEVEN:
        arms.append(range(height + 1, rules.heights.stop))
    worth = sum(arm_worth([place in held for place in arm]) for arm in arms if arm)
    return worth + (SEVEN_BONUS if height == SEVEN else 0)


def arm_worth(mine: Sequence[bool]) -> int:
    """Rate an arm, given which of the cards beyond the one played are held, nearest first."""
    own = sum(mine)
    if not own:
        return -43 * len(mine) - 5
    tail = mine[::-1].index(True)
    gaps = len(mine) - tail - own
    return 100 * own + 29 * gaps - 13 * tail - (15 if gaps else 0) - (67 if mine[0] else 0)
