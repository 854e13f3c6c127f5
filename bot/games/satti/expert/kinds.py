"""The kinds of player that the expert takes a rival for."""

from collections import defaultdict
from typing import NamedTuple

from bot.games.cards import Card
from bot.games.satti.expert import tastes
from bot.games.satti.expert.tastes import Liking, Taste
from bot.games.satti.expert.worlds import Holding, Worlds
from bot.games.satti.rules import Rules


class Kind(NamedTuple):
    taste: Taste
    lapses: float
    """The chance that a move is made at random. It is never 0, so no play is impossible."""


STEADY = Kind(tastes.steady, lapses=0.005)
CARELESS = Kind(tastes.steady, lapses=0.5)
RANDOM = Kind(tastes.indifferent, lapses=1)
SHEDDER = Kind(tastes.high_cards, lapses=0.25)
HOARDER = Kind(tastes.far_from_seven, lapses=0.25)
BLOCKER = Kind(tastes.blocking, lapses=0.25)

PRIOR = {STEADY: 0.5, CARELESS: 0.2, RANDOM: 0.06, SHEDDER: 0.08, HOARDER: 0.08, BLOCKER: 0.08}
"""How likely each kind is, before a rival has played a card."""

Cast = dict[Kind, Worlds]
"""For each kind, the worlds in which a player is of it."""


def liking(rules: Rules, card: Card, hand: Holding, cast: Cast) -> Liking:
    """How much a player likes a card, by its taste in each world in which it holds it."""
    by_taste: dict[Taste, Worlds] = defaultdict(int)
    for kind, worlds in cast.items():
        by_taste[kind.taste] |= worlds
    merged: Liking = defaultdict(int)
    for taste, worlds in by_taste.items():
        if holding := worlds & hand[card]:
            for worth, where in taste(rules, card, hand, holding).items():
                merged[worth] |= where
    return merged
