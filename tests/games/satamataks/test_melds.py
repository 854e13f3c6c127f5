from itertools import combinations
from random import Random

import pytest

from bot.games.cards import PACK, rank_name
from bot.games.satamataks import refusals
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.melds import Meld, arranged, meld_points
from tests.games.satamataks.positions import card, cards


def is_meld(group):
    """The rule, stated without the engine: one rank, or a stretch of the ace-to-ace ladder."""
    ladder = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    ranks = {rank_name(c.rank) for c in group}
    stretches = [set(ladder[start : start + len(group)]) for start in range(len(ladder))]
    one_suit = len({c.suit for c in group}) == 1
    return len(group) >= 3 and (len(ranks) == 1 or (one_suit and ranks in stretches))


def crowded_hands():
    """Drawn from few suits or few ranks, so that melds overlap."""
    rng = Random(1)
    corner = [c for c in PACK if c.rank in (1, 2, 3, 12, 13)]
    return [rng.sample(pool, 10) for pool in (PACK[:13], PACK[:26], corner) for _ in range(8)]


@pytest.mark.parametrize("hand", crowded_hands())
def test_the_finder_and_the_referee_agree_with_brute_force(hand):
    groups = [group for size in range(1, 11) for group in combinations(sorted(hand), size)]
    found = {tuple(sorted(meld)): meld for meld in melds_in(hand)}
    assert sorted(found) == sorted(filter(is_meld, groups))
    assert len(found) == len(list(melds_in(hand)))
    for group in groups:
        if group in found:
            assert arranged(group) == found[group]
        else:
            with pytest.raises(refusals.Illegal):
                arranged(group)


@pytest.mark.parametrize(
    ("meld", "score"), [("AS 2S 3S", 6), ("AS KS QS", 35), ("AS AH AD", 45), ("9H 10H JH", 29)]
)
def test_what_a_meld_counts(meld, score):
    assert meld_points(arranged(cards(meld))) == score


@pytest.mark.parametrize(
    ("meld", "takes"),
    [
        ("7D 8D 9D", "6D 10D"),
        ("QS QH QD", "QC"),
        ("QS QH QD QC", ""),
        ("QS KS AS", "JS"),
        ("AS 2S 3S", "4S"),
        ("JS QS KS", "10S AS"),
        ("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS", ""),
    ],
)
def test_what_a_meld_takes(meld, takes):
    assert Meld.laid(cards(meld), 0).takes == cards(takes)


def test_a_run_then_takes_the_next_card():
    run = Meld.laid(cards("7D 8D 9D"), 0).extended(card("10D"), 1).extended(card("6D"), 2)
    assert run.takes == cards("5D JD")
    assert [run.scored_by(seat) for seat in range(3)] == [24, 10, 6]
