"""Several lay-offs at once: the same ways as trying every order finds, without trying them."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.games.cards import ACE
from bot.games.game import WhichMove
from bot.games.satamataks import refusals
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.lay_offs import MOST_WAYS, ways_to_lay_off
from bot.games.satamataks.legality import diggable, resolve_lay_off
from bot.games.satamataks.moves import End, LayOff
from cogs.games.satamataks import suggestions
from tests.games.satamataks.positions import (
    before_a_dig,
    cards,
    codes,
    lay_off_chain,
    position,
    scattered,
)


def by_trying_every_order(view, named, meld, end):
    """Of the ways that differ only in order, the first that is found."""
    has_ace, found = any(card.rank == ACE for card in named), {}

    def go_on(view, made):
        if found.setdefault(frozenset(made), made) is not made:
            return
        for card in sorted(named, key=lambda card: card.rank == ACE):
            its_end = None if has_ace and card.rank != ACE else end
            with suppress(refusals.Illegal):
                try:
                    moves = [resolve_lay_off(view, card, meld, its_end)]
                except WhichMove as which:
                    moves = which.moves
                for move in moves:
                    go_on(foreseen(view, move), (*made, move))

    go_on(view, ())
    return [way for way in found.values() if len(way) == len(named)]


def test_the_ways_and_their_order_are_those_of_a_full_search():
    rng, seen = Random(0), Counter()
    for _ in range(500):
        deal = scattered(rng, rng.randint(1, 12), 30)
        if rng.random() < 0.3:
            deal = before_a_dig(rng, deal, kept=len(deal.hands[0]) // 2)
            if not (buried := diggable(deal.view(0))):
                continue
            deal = deal.after(rng.choice(buried))
        view = deal.view(0)
        chain = lay_off_chain(view)[rng.randint(0, 3) :][:6]
        if len(chain) < 2:
            continue
        named = tuple(rng.sample(chain, len(chain)))
        meld, end = rng.choice([None] * 8 + [1, 2]), rng.choice([None] * 6 + [*End])
        expected = by_trying_every_order(view, named, meld, end)
        seen[min(len(expected), 2)] += 1
        if 0 < len(expected) <= MOST_WAYS:
            assert [way.moves for way in ways_to_lay_off(view, named, meld, end)] == expected
        else:
            with pytest.raises(refusals.TooManyWays if expected else refusals.Illegal):
                ways_to_lay_off(view, named, meld, end)
    assert min(seen[0], seen[1], seen[2]) > 30


def in_each_suit(ranks):
    return [" ".join(rank + suit for rank in ranks.split()) for suit in "SHCD"]


def test_a_list_with_millions_of_orders_and_one_way_is_laid_off():
    named = cards(" ".join(in_each_suit("Q J 10 9 2 3 4 5")))
    deal = position(f"{codes(named)} KS", mine=in_each_suit("6 7 8"))
    [way] = ways_to_lay_off(deal.view(0), named)
    for move in way.moves:
        deal = deal.after(move)
    assert deal.hands[0] == cards("KS")


def test_a_list_with_too_many_ways_is_refused_but_still_suggested_whole():
    text = " ".join(in_each_suit("5 6 7 8 9 10"))
    view = position(f"{text} AS", mine=in_each_suit("2 3 4") + in_each_suit("J Q K")).view(0)
    with pytest.raises(refusals.TooManyWays):
        ways_to_lay_off(view, cards(text))
    assert [value for _name, value in suggestions(LayOff, text, view)] == [text]
