"""The expert's play-outs, against the engine playing one world at a time."""

from collections import defaultdict
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings

from bot.games.satti.expert import kinds, search
from bot.games.satti.expert.inference import Belief, shared_out
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.search import margins, wishes
from bot.games.satti.expert.worlds import Sample
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_steady
from bot.games.satti.views import legal
from tests.games.satti.sampling import (
    choices,
    favourites,
    fitting,
    known_on_turn,
    members,
    positions,
    world_of,
)


def any_belief(known, size):
    rng, worlds = Random(0), (1 << size) - 1
    dealt = Sample.dealt(known, size, rng).hands
    hands = {seat: {c: held & worlds for c, held in hand.items()} for seat, hand in dealt.items()}
    return Belief(worlds, hands, {seat: shared_out(kinds.PRIOR, worlds, rng) for seat in hands})


def wished(deal, plans, number):
    fits = fitting(deal)
    return next((c for c, where in plans[deal.turn] if where >> number & 1 and c in fits), PASS)


def margin_at_the_end(deal, me, plans, number):
    while deal.turn is not None:
        deal = deal.after(wished(deal, plans, number))
    scores = list(deal.scores())
    own = scores.pop(me)
    return fmean(scores) - own


@settings(max_examples=50)
@given(choices())
def test_playouts_end_as_the_engine_says(deal):
    known = known_on_turn(deal)
    belief, move = any_belief(known, 3), Random(0).choice(legal(known.view))
    plans = wishes(known, belief, Random(1))
    expected = fmean(
        margin_at_the_end(world_of(deal, belief, number).after(move), deal.turn, plans, number)
        for number in members(belief.worlds)
    )
    assert margins(known, belief, [move], Random(1), 0)[move] == pytest.approx(expected)


@pytest.mark.parametrize("rules", [Rules(), Rules(scoring="pips"), Rules(finish="places")])
def test_looking_ahead_makes_one_choice_for_worlds_that_look_alike(monkeypatch, rules):
    monkeypatch.setattr(search, "_SMALLEST_BRANCH", 1)
    deals = (deal for deal in positions(rules, 3, 1, play_steady) if deal.turn == 0)
    deal = next(deal for deal in deals if len(deal.hands[0]) == 5)
    known = known_on_turn(deal)
    belief, move = any_belief(known, 24), legal(known.view)[0]
    plans = wishes(known, belief, Random(1))

    def best_total(worlds, turns):
        """`worlds` have one history, and are numbered."""
        first = next(iter(worlds.values()))
        if first.turn is None or (first.turn == 0 and not turns):
            return sum(margin_at_the_end(world, 0, plans, n) for n, world in worlds.items())
        if first.turn == 0:
            return max(
                best_total({n: world.after(card) for n, world in worlds.items()}, turns - 1)
                for card in legal(first.view(0))
            )
        branches = defaultdict(dict)
        for number, world in worlds.items():
            seen = wished(world, plans, number)
            branches[seen][number] = world.after(seen)
        return sum(best_total(branch, turns) for branch in branches.values())

    worlds = {n: world_of(deal, belief, n).after(move) for n in members(belief.worlds)}
    found = [margins(known, belief, [move], Random(1), turns)[move] for turns in range(3)]
    assert found == pytest.approx([best_total(worlds, turns) / len(worlds) for turns in range(3)])
    assert found[0] < found[2]


@settings(max_examples=30)
@given(choices())
def test_this_seat_plays_on_like_steady(deal):
    known = known_on_turn(deal)
    plans = wishes(known, any_belief(known, 1), Random(0))
    assert wished(deal, plans, 0) in favourites(play_steady, known.view)


def test_a_rivals_tie_falls_each_way_in_half_the_worlds():
    deal = next(
        deal
        for deal in positions(Rules(), 2, 0, play_steady)
        if len(favourites(play_steady, deal.view(deal.turn))) == 2
    )
    known, worlds = Knowledge.of(deal.view(1 - deal.turn)), (1 << 200) - 1
    hand = dict.fromkeys(deal.hands[deal.turn], worlds)
    belief = Belief(worlds, {deal.turn: hand}, {deal.turn: {kinds.STEADY: worlds}})
    plans = wishes(known, belief, Random(0))
    played = [wished(deal, plans, number) for number in members(worlds)]
    for card in favourites(play_steady, deal.view(deal.turn)):
        assert played.count(card) == pytest.approx(100, abs=20)
