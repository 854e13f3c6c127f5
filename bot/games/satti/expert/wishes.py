"""The order in which each seat would play its cards, in every world at once."""

from collections import defaultdict
from random import Random

from bot.games.cards import Card
from bot.games.satti.expert.inference import Belief
from bot.games.satti.expert.kinds import STEADY, Cast, liking
from bot.games.satti.expert.knowledge import SEVENS, Knowledge
from bot.games.satti.expert.worlds import Holding, Worlds
from bot.games.satti.rules import Rules

Plays = list[tuple[Card, Worlds]]
"""As wishes they come best first: in each world a seat plays the first card listed that fits."""

_RARE_TIE = 0.03
"""A tie in a smaller share of the worlds is not worth a longer list."""


def wishes(known: Knowledge, belief: Belief, rng: Random) -> list[Plays]:
    """By seat. Each rival plays to the taste of its kind, and this seat like steady."""
    view, worlds = known.view, belief.worlds
    found: list[Plays] = [[] for _ in view.public.counts]
    for tied in _ranked(known.rules, dict.fromkeys(view.hand, worlds), {STEADY: worlds}, rng):
        found[view.seat] += tied
    for seat, hand in belief.hands.items():
        tails = worlds & rng.getrandbits(worlds.bit_length())
        for tied in _ranked(known.rules, hand, belief.casts[seat], rng):
            found[seat] += _reversed_in(tails, tied) + tied
    return found


def _ranked(rules: Rules, hand: Holding, cast: Cast, rng: Random) -> list[Plays]:
    """Groups of equal worth, best first and each shuffled."""
    by_worth: dict[tuple[bool, int], Plays] = defaultdict(list)
    for card in rng.sample(list(hand), len(hand)):
        for worth, worlds in liking(rules, card, hand, cast).items():
            by_worth[rules.sevens_first and card in SEVENS, worth].append((card, worlds))
    return [by_worth[worth] for worth in sorted(by_worth, reverse=True)]


def _reversed_in(some: Worlds, tied: Plays) -> Plays:
    """If a tie fell the same way in every world, the search would count on it."""
    rare, earlier, overtaking = _RARE_TIE * some.bit_count(), 0, []
    for card, worlds in tied:
        if (contested := worlds & earlier & some).bit_count() > rare:
            overtaking.append((card, contested))
        earlier |= worlds
    return overtaking[::-1]
