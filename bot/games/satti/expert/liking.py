"""The model of a player: how much steady would like a card, in every world at once."""

from collections import defaultdict
from functools import cache

from bot.games.cards import Card
from bot.games.satti.expert.knowledge import SEVENS, Arm, arms_beyond
from bot.games.satti.expert.worlds import Holding, Worlds
from bot.games.satti.rules import Rules
from bot.games.satti.steady import SEVEN_BONUS, arm_worth

Liking = dict[int, Worlds]
"""For each worth that a card may have, the worlds in which it has it."""

_COMPULSORY = 10_000
_MOST_EXACT_WORTHS = 6
_ROUGH_STEP = 30

_arm_worth = cache(arm_worth)


def liking(rules: Rules, card: Card, hand: Holding) -> Liking:
    """Only the cards beyond `card` count, and they cannot leave first, so this lasts all deal."""
    arms = [_by_worth(arm, hand, hand[card]) for arm in arms_beyond(rules)[card]]
    if card not in SEVENS:
        return arms[0] if arms else {0: hand[card]}

    bonus = _COMPULSORY if rules.sevens_first else SEVEN_BONUS
    down, up = map(_coarsened, arms)
    total: Liking = defaultdict(int)
    for down_worth, down_worlds in down.items():
        for up_worth, up_worlds in up.items():
            if both := down_worlds & up_worlds:
                total[down_worth + up_worth + bonus] |= both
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
    """A seven's two arms could add up in hundreds of ways, so close worths are merged."""
    if len(arm) <= _MOST_EXACT_WORTHS:
        return arm
    rough: Liking = defaultdict(int)
    for worth, worlds in arm.items():
        rough[round(worth / _ROUGH_STEP) * _ROUGH_STEP] |= worlds
    return rough
