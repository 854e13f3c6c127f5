"""Filling in typed cards from a hand gives what trying every assignment would."""

from itertools import product
from random import Random

from bot.games.cards import PACK, rank_name
from bot.games.reading import read


def test_the_meanings_are_those_of_a_full_search():
    rng, several = Random(0), 0
    pool = [card for card in PACK if card.rank in (2, 3, 4)]
    for _ in range(400):
        hand = sorted(rng.sample(pool, rng.randint(3, len(pool))))
        whole = [card.code for card in rng.choices(pool, k=rng.randint(0, 2))]
        bare = [rank_name(card.rank) for card in rng.choices(pool, k=rng.randint(1, 4))]
        typed, expected = read(" ".join(whole + bare)), {}
        [reading] = typed.readings
        for cards in product(*([*filter(named.matches, hand)] for named in reading)):
            if len(set(cards)) == len(cards):
                expected.setdefault(frozenset(cards), cards)
        assert typed.held_in(hand) == sorted(expected.values())
        assert typed.fits_in(hand) == bool(expected)
        several += len(expected) > 1
    assert several > 100
