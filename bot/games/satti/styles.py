"""Ways in which people play, for the expert to spar with in the arena.

The expert is tuned against the familiar styles. The strangers are there to show how it fares
against play that it does not expect, so it must never model them or be tuned on them.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from bot.games.cards import Card
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import SEVEN
from bot.games.satti.steady import play_best, play_random, play_steady
from bot.games.satti.views import SeatView

Player = Callable[[SeatView, Random], Move]

_LAPSES = 0.25


def _careless(view: SeatView, rng: Random) -> Move:
    return (play_random if rng.random() < _LAPSES else play_steady)(view, rng)


def _shedder(view: SeatView, card: Card) -> int:
    """Prefer the highest card."""
    return view.public.rules.height(card)


def _hoarder(view: SeatView, card: Card) -> int:
    """Prefer the card farthest from seven, so the sevens go last."""
    return abs(view.public.rules.height(card) - SEVEN)


def _blocker(view: SeatView, card: Card) -> int:
    """Prefer the card that holds up the fewest of the others' cards."""
    rules = view.public.rules
    own = _own_heights(view, card)
    return -sum(_beyond(rules.height(card), h) for h in rules.heights if h not in own)


def _long_suit(view: SeatView, card: Card) -> int:
    """Prefer a card of the suit of which it has most left."""
    return len(_own_heights(view, card))


def _pathfinder(view: SeatView, card: Card) -> int:
    """Prefer a step towards whichever of its cards has the longest wait."""
    height = view.public.rules.height(card)
    return max((abs(h - height) for h in _own_heights(view, card) if _beyond(height, h)), default=0)


def _runner(view: SeatView, card: Card) -> int:
    """Prefer the card that lets it play the most others without anyone's help."""
    height, own = view.public.rules.height(card), _own_heights(view, card)
    return sum(
        own.issuperset(range(min(height, h), max(height, h))) for h in own if _beyond(height, h)
    )


def _follower(view: SeatView, card: Card) -> int:
    """Prefer a card in the lane that was played on most recently."""
    plays = enumerate(move for _, move in view.public.history)
    return max(
        (at for at, move in plays if move is not PASS and move.suit == card.suit), default=-1
    )


def _own_heights(view: SeatView, card: Card) -> set[int]:
    return {view.public.rules.height(own) for own in view.hand if own.suit == card.suit}


def _beyond(height: int, other: int) -> bool:
    return other < height <= SEVEN or SEVEN <= height < other


FAMILIAR: dict[str, Player] = {
    "careless": _careless,
    "shedder": partial(play_best, _shedder),
    "hoarder": partial(play_best, _hoarder),
    "blocker": partial(play_best, _blocker),
}
STRANGERS: dict[str, Player] = {
    "long-suit": partial(play_best, _long_suit),
    "pathfinder": partial(play_best, _pathfinder),
    "runner": partial(play_best, _runner),
    "follower": partial(play_best, _follower),
}
