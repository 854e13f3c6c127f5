"""The parts of the expert's search, each against the engine or a sum done the slow way."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings

from bot.games.cards import BY_CODE, Suit
from bot.games.satti.expert.inference import infer, slips
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.playout import Playout, preferences
from bot.games.satti.expert.worlds import Sample, union
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_random, play_steady
from bot.games.satti.views import legal
from tests.games.satti.sampling import choices, members, positions, replayed, staged, world_of


def known_on_turn(deal):
    return Knowledge.of(deal.view(deal.turn))


def fitting(deal):
    return {card for suit in Suit for card in deal.table.open_ends(suit)}


def the_truth(deal):
    """A sample of one world, the real one."""
    known = known_on_turn(deal)
    return Sample(1, {r.seat: dict.fromkeys(deal.hands[r.seat], 1) for r in known.rivals})


def chance(sample, seat, card):
    return (sample.hands[seat][card] & sample.worlds).bit_count() / sample.worlds.bit_count()


@settings(max_examples=40)
@given(choices())
def test_every_world_could_have_led_to_this_table(deal):
    known = known_on_turn(deal)
    assert known.fitting == fitting(deal)
    sample = infer(known, Random(0)).sample
    for number in Random(0).sample(members(sample.worlds), 4):
        world = world_of(deal, sample, number)
        assert sorted(sum(world.hands, ())) == sorted(sum(deal.hands, ()))
        assert replayed(world).table == deal.table


def test_worlds_are_dealt_evenly_among_those_that_fit_the_passes():
    *_, deal = (d for d in positions(Rules(), 3, seed=3) if len(known_on_turn(d).unseen) >= 8)
    known = known_on_turn(deal)
    one, other = known.rivals
    possible = [
        hand
        for hand in map(frozenset, combinations(known.unseen, one.count))
        if not hand & one.lacks and not (set(known.unseen) - hand) & other.lacks
    ]
    assert set(known.unseen) & (one.lacks | other.lacks)

    sample = Sample.dealt(known, 1 << 16, Random(0)).packed(1 << 12)
    drawn = Counter(
        frozenset(world_of(deal, sample, n).hands[one.seat]) for n in members(sample.worlds)
    )
    assert set(drawn) == set(possible)
    for card in known.unseen:
        exact = fmean(card in hand for hand in possible)
        assert chance(sample, one.seat, card) == pytest.approx(exact, abs=0.05)


@settings(max_examples=60)
@given(choices())
def test_playouts_end_as_the_engine_says(deal):
    known, rng = known_on_turn(deal), Random(0)
    dealt = Sample.dealt(known, 1, rng)
    sample = replace(dealt, worlds=0b10110)
    holdings = {deal.turn: dict.fromkeys(known.view.hand, sample.worlds), **sample.hands}
    wishes = [preferences(known.rules, holdings.get(s, {}), rng) for s in range(len(deal.hands))]
    move = rng.choice(legal(known.view))

    scores = []
    for number in members(sample.worlds):
        world = world_of(deal, sample, number).after(move)
        while world.turn is not None:
            fits = fitting(world)
            wished = (c for c, where in wishes[world.turn] if where >> number & 1 and c in fits)
            world = world.after(next(wished, PASS))
        scores.append(world.scores())

    means = [fmean(column) for column in zip(*scores, strict=True)]
    assert Playout(known, sample).finish(move, wishes) == pytest.approx(means)


@settings(max_examples=60)
@given(choices())
def test_the_model_prefers_what_steady_plays(deal):
    view = deal.view(deal.turn)
    wishes = preferences(view.public.rules, dict.fromkeys(view.hand, 1), Random(0))
    first = next(card for card, _ in wishes if card in fitting(deal))
    assert any(play_steady(view, Random(seed)) == first for seed in range(50))


@pytest.mark.parametrize(("play", "slipping"), [(play_steady, False), (play_random, True)])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(ace="high", passing="three", sevens_first=True),
        Rules(gate="six_and_eight", end_bonus=True),
    ],
)
def test_in_the_real_world_only_other_players_than_steady_slip(play, slipping, rules):
    for seed in range(5):
        *_, deal = positions(rules, 4, seed, play)
        rivals, truth = known_on_turn(deal).rivals, the_truth(deal)
        assert any(union(slips(rules, rival, truth)) for rival in rivals) == slipping


def test_misfit_tells_random_rivals_from_steady_ones():
    def misfit(play):
        last_turns = (list(positions(Rules(), 4, seed, play))[-1] for seed in range(4))
        return fmean(infer(known_on_turn(deal), Random(0)).misfit for deal in last_turns)

    assert misfit(play_steady) < 0.1
    assert misfit(play_random) > 0.6


def test_a_pass_proves_something_only_where_it_is_forced():
    def chance_of_the_six(passing):
        deal = staged(["7H 7S 7C 7D", "", "6H 8H"], "7H pass 8H", passing=passing)
        return chance(Sample.dealt(known_on_turn(deal), 4096, Random(0)), 1, BY_CODE["6H"])

    assert chance_of_the_six("forced") == 0
    assert chance_of_the_six("three") == pytest.approx(0.5, abs=0.05)


def test_passing_an_extra_turn_proves_nothing():
    hands = ["7H 5H 3H 7S 7C 7D", "6H 4H 2H 8H", ""]
    deal = staged(hands, "7H 6H pass 5H 4H pass 3H 2H pass", ace="high", end_bonus=True)
    by_choice, by_force = Knowledge.of(deal.view(0)).rivals
    assert by_choice.turns[-1].move is by_force.turns[-1].move is PASS
    assert BY_CODE["8H"] in by_force.lacks - by_choice.lacks


def test_a_rival_who_opens_an_arm_by_choice_probably_holds_more_of_it():
    hands = ["7H 7S 7C 7D AH 2H 3H 4H 9H 10H JH QH", "6H 8H", "6S 8S"]
    known = known_on_turn(staged(hands, "7H 8H pass 7S 6H 6S"))
    sample = infer(known, Random(0)).sample
    # 8♥ went before 6♥, which is steady's way only with the king to free.
    assert chance(sample, 1, BY_CODE["KH"]) > 0.6
