"""How unlikely a rival's play would have been, in every world at once."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from math import exp2, log2
from operator import or_

from bot.games.cards import Card
from bot.games.satti.expert.kinds import Cast, liking
from bot.games.satti.expert.knowledge import Rival, Turn
from bot.games.satti.expert.tally import Tally, count
from bot.games.satti.expert.tastes import Liking
from bot.games.satti.expert.worlds import Holding, Worlds, union, without
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules

_STEPS_PER_HALVING = 4


def surprise_at(chance: float) -> int:
    """A logarithm, so that surprises add up where chances would multiply."""
    return round(-_STEPS_PER_HALVING * log2(chance))


def chance_of(surprise: int) -> float:
    return exp2(-surprise / _STEPS_PER_HALVING)


def surprise(rules: Rules, rival: Rival, held: Holding, cast: Cast) -> Tally:
    """At all of a rival's turns, given the cards that it still holds and its kind in each world."""
    everywhere = union(cast.values())
    hand = held | {turn.move: everywhere for turn in rival.turns if turn.move is not PASS}
    by_lapses: dict[float, Worlds] = defaultdict(int)
    for kind, worlds in cast.items():
        by_lapses[kind.lapses] |= worlds

    @cache
    def liked(card: Card) -> Liking:
        return liking(rules, card, hand, cast)

    def at_turn(turn: Turn) -> Iterator[tuple[int, Worlds]]:
        others = [card for card in turn.allowed if card != turn.move and hand.get(card)]
        if not (others or turn.may_pass):
            return
        if turn.move is PASS:
            outdone, ties = union(hand[card] for card in others), Tally()
        else:
            outdone, ties = _compared(liked(turn.move), [liked(card) for card in others])
        tied = ties.split(without(everywhere, outdone))
        shares = {0: outdone} | {1 / (1 + equals): worlds for equals, worlds in tied.items()}
        could_have_passed = turn.may_pass and turn.move is not PASS
        for spurned, where in count(hand[card] for card in others).split(everywhere).items():
            at_random = 1 / (1 + spurned + could_have_passed)
            for (share, sharing), (lapses, lapsing) in product(shares.items(), by_lapses.items()):
                if worlds := where & sharing & lapsing:
                    yield surprise_at(lapses * at_random + (1 - lapses) * share), worlds

    return sum((Tally.of(at_turn(turn)) for turn in rival.turns), Tally())


def _compared(chosen: Liking, others: list[Liking]) -> tuple[Worlds, Tally]:
    """The worlds in which another card is liked more, and how many are liked just as much."""
    worths = sorted(chosen)
    below = [0, *accumulate((chosen[worth] for worth in worths), or_)]
    outdone = union(
        worlds & below[bisect_left(worths, worth)]
        for other in others
        for worth, worlds in other.items()
        if worth > worths[0]
    )
    equals = (union(chosen[w] & other[w] for w in chosen if w in other) for other in others)
    return outdone, count(equals)
