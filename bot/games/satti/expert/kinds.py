"""The kinds of player that the expert takes a rival for, and how much each would like a card.

A taste looks only at the card and at those beyond it. They cannot leave a hand before it does, so
a liking lasts for the whole deal.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bot.games.cards import Card
from bot.games.satti.expert.knowledge import SEVENS, Arm, arms_beyond
from bot.games.satti.expert.worlds import Holding, Worlds, count
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.steady import SEVEN_BONUS, arm_worth

Liking = dict[int, Worlds]
"""For each worth that a card may have, the worlds in which it has it."""
Taste = Callable[[Rules, Card, Holding, Worlds], Liking]
"""It is asked about some of the worlds in which the card is held."""

_MOST_EXACT_WORTHS = 6
_ROUGH_STEP = 30

_arm_worth = cache(arm_worth)


def indifferent(rules: Rules, card: Card, hand: Holding, worlds: Worlds) -> Liking:
    return {0: worlds}


def high_cards(rules: Rules, card: Card, hand: Holding, worlds: Worlds) -> Liking:
    return {rules.height(card): worlds}


def far_from_seven(rules: Rules, card: Card, hand: Holding, worlds: Worlds) -> Liking:
    return {abs(rules.height(card) - SEVEN): worlds}


def blocking(rules: Rules, card: Card, hand: Holding, worlds: Worlds) -> Liking:
    beyond = [hand.get(other, 0) for arm in arms_beyond(rules)[card] for other in arm]
    return {own - len(beyond): where for own, where in count(beyond).split(worlds).items()}


def steady(rules: Rules, card: Card, hand: Holding, worlds: Worlds) -> Liking:
    arms = [_by_worth(arm, hand, worlds) for arm in arms_beyond(rules)[card]]
    if card not in SEVENS:
        return arms[0] if arms else {0: worlds}

    down, up = map(_coarsened, arms)
    total: Liking = defaultdict(int)
    for down_worth, down_worlds in down.items():
        for up_worth, up_worlds in up.items():
            if both := down_worlds & up_worlds:
                total[down_worth + up_worth + SEVEN_BONUS] |= both
    return total


def _by_worth(arm: Arm, hand: Holding, worlds: Worlds) -> Liking:
    shapes: list[tuple[tuple[bool, ...], Worlds]] = [((), worlds)]
    for card in arm:
        held, longer = hand.get(card, 0), []
        for shape, where in shapes:
            if holding := where & held:
                longer.append(((*shape, True), holding))
                where ^= holding
            if where:
                longer.append(((*shape, False), where))
        shapes = longer
    worths: Liking = defaultdict(int)
    for shape, where in shapes:
        worths[_arm_worth(shape)] |= where
    return worths


def _coarsened(arm: Liking) -> Liking:
    """Merge close worths, as a seven's two arms could add up in hundreds of ways."""
    if len(arm) <= _MOST_EXACT_WORTHS:
        return arm
    rough: Liking = defaultdict(int)
    for worth, worlds in arm.items():
        rough[round(worth / _ROUGH_STEP) * _ROUGH_STEP] |= worlds
    return rough


class Kind(NamedTuple):
    """A way of playing: a taste in cards, and how often it is ignored."""

    taste: Taste
    lapses: float
    """The chance that a move is made at random. It is never 0, so no play is impossible."""


STEADY = Kind(steady, lapses=0.005)
CARELESS = Kind(steady, lapses=0.5)
RANDOM = Kind(indifferent, lapses=1)
SHEDDER = Kind(high_cards, lapses=0.25)
HOARDER = Kind(far_from_seven, lapses=0.25)
BLOCKER = Kind(blocking, lapses=0.25)

PRIOR = {STEADY: 0.5, CARELESS: 0.2, RANDOM: 0.06, SHEDDER: 0.08, HOARDER: 0.08, BLOCKER: 0.08}
"""How likely each kind is, before a rival has played a card."""

Cast = dict[Kind, Worlds]
"""For each kind, the worlds in which a player is of it."""


def liking(rules: Rules, card: Card, hand: Holding, cast: Cast) -> Liking:
    """Return how much a player likes a card, by its taste in each world in which it holds it."""
    by_taste: dict[Taste, Worlds] = defaultdict(int)
    for kind, worlds in cast.items():
        by_taste[kind.taste] |= worlds
    merged: Liking = defaultdict(int)
    for taste, worlds in by_taste.items():
        if holding := worlds & hand[card]:
            for worth, where in taste(rules, card, hand, holding).items():
                merged[worth] |= where
    return merged
