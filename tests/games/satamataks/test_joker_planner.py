"""Planning a turn with jokers or twins: the best plan, the offers, and the computers' choices."""

from itertools import pairwise
from random import Random

import pytest

from bot.games.cards import JOKER, PACK, naturals
from bot.games.game import Level
from bot.games.satamataks.legality import diggable, lays
from bot.games.satamataks.memory import Memory
from bot.games.satamataks.moves import Discard, Lay, write_move
from bot.games.satamataks.offers import offers
from bot.games.satamataks.planning import best_plan
from bot.games.satamataks.steady import play_steady
from tests.games.satamataks.positions import (
    WITH_JOKERS_OR_TWINS,
    before_a_dig,
    card,
    codes,
    played_out,
    position,
    scattered,
)
from tests.games.satamataks.test_computers import FULL_HAND, THINKERS, choice
from tests.games.satamataks.test_plain_planner import best_by_search, followed

MELDS = ["AS 2S 3S", "QS KS AS", "2H 3H 4H", "JH QH KH", "3C 3D 3H", "AC AD JK=A", "QD KD JK=AD"]


def crowded(rng, held):
    """From two short packs around the ace, where cards compete for melds."""
    pool = [each for each in PACK if each.rank in (1, 2, 3, 4, 5, 11, 12, 13) and each.suit < 2] * 2
    theirs = rng.sample(MELDS, rng.randint(0, 2))
    for code in " ".join(theirs).split():
        if code in codes(pool).split():
            pool.remove(card(code))
    hand = rng.sample(pool, held) + [JOKER] * rng.randint(0, 2)
    layoff, go_out = rng.choice(["after_meld", "anytime"]), rng.choice(["discard", "any"])
    return position(codes(hand), theirs=theirs, seats=5, layoff=layoff, go_out=go_out)


def test_the_best_plan_is_legal_and_as_good_as_a_full_search():
    rng = Random(0)
    for _ in range(150):
        start = crowded(rng, rng.randint(1, 5))
        plan = best_plan(start.view(0), start.hands[0])
        found = followed(start, plan).scores()[0]
        assert found == plan.score == best_by_search(start), codes(start.hands[0])


def test_after_any_dig_there_is_a_legal_plan_and_a_legal_offer():
    rng, dug = Random(0), 0
    for _ in range(200):
        start = before_a_dig(rng, crowded(rng, rng.randint(3, 6)), kept=1)
        for dig in diggable(start.view(0)):
            deal, dug = start.after(dig), dug + 1
            assert not followed(deal, best_plan(deal.view(0), deal.hands[0])).table.owed
            assert {deal.after(lay).table.owed for lay in offers(deal.view(0))} == {None}
    assert dug > 200


@pytest.mark.parametrize("size", [16, 30, 60, 100])
def test_a_large_hands_plan_is_legal_and_tables_most_of_it(size):
    for seed in range(3):
        start = scattered(Random(seed), 2, size, seats=5, jokers=True)
        plan = best_plan(start.view(0), start.hands[0])
        assert followed(start, plan).table.tabled(0) - start.table.tabled(0) == plan.points
        assert len(plan.kept) < size / 2


def test_of_the_hundreds_of_melds_with_jokers_only_a_few_are_offered():
    view = position("JK JK JK 4S 5S 6S 9S QS 7H 9H KH 2C 9C KD", seats=5).view(0)
    assert len(lays(view)) > 100
    assert len(offers(view)) <= 7


@pytest.mark.parametrize(
    ("hand", "offered"),
    [
        ("5H 7H JK KC 2S", ["meld 5H JK=6H 7H"]),
        ("5H 6H 7H JK KC 2S", ["meld 5H 6H 7H"]),
        ("KS KH 2C 3C JK 7D", ["meld KS KH JK=K", "meld 2C 3C JK=4C"]),
        ("KS 2C 7D JK JK", []),
        ("KS 2C JK JK", ["meld JK=JS JK=QS KS"]),
    ],
)
def test_a_joker_is_offered_where_it_brings_cards_down_or_goes_out(hand, offered):
    assert list(map(write_move, offers(position(hand, rival="3H 4D 6C 8D 10C").view(0)))) == offered


def test_the_hinted_place_for_a_joker_is_the_one_offered():
    deal = position("4S 6S JK", mine=["QH KH AH", "KS KC KD"], seats=5)
    assert list(map(write_move, offers(deal.view(0)))) == [choice(Level.EXPERT, deal)]


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("deal", "move"),
    [
        (position("2S 9H KD", pile="JK", drawn=False, rival=FULL_HAND), "draw discard"),
        (position("5H 6H 7H JK KS KD 2C"), "meld KS KD JK=K"),
        (position("JK 2C", mine=["8S 8D 8H"]), "layoff JK 1"),
        (position("9H 9H 9S KD KS", seats=5), "discard 9H"),
    ],
)
def test_plain_choices(level, deal, move):
    assert choice(level, deal) == move


def test_steady_keeps_a_joker_that_tables_nothing_else_until_a_rival_is_close():
    hand, table = "JK 2S 9H KD", ["8S 8H 8C"]
    assert choice(Level.STEADY, position(hand, mine=table, rival=FULL_HAND)).startswith("discard")
    assert choice(Level.STEADY, position(hand, mine=table, rival="2C 4D")) == "layoff JK 1"


@pytest.mark.parametrize(("rules", "seats"), WITH_JOKERS_OR_TWINS)
def test_steady_discards_a_joker_only_if_it_may_discard_nothing_else(rules, seats):
    for seed in range(4):
        *deals, _end = played_out(play_steady, rules, seats, seed)
        for before, later in pairwise(deals):
            view, move = before.view(before.turn), later.table.history[-1].move
            assert move != Discard(JOKER) or not naturals(view.discardable)
            assert not isinstance(move, Lay) or all(map(before.after, offers(view)))


def test_the_expert_counts_both_packs():
    memory = Memory.of(position("KS 2H", pile="KC KC KD", seats=5).view(0))
    assert card("KC") not in memory.unseen
    assert memory.to_come[card("KH")] == pytest.approx(2 * memory.to_come[card("KD")])
    one_gone, both_gone = (
        position("KS KH 10D QD", pile=pile, seats=5, rival="2C 4C 6C 8D 3H 5S")
        for pile in ("KC JD KD JD 9H", "KC KD KC KD 9H")
    )
    assert choice(Level.EXPERT, one_gone) in ("discard 10D", "discard QD")
    assert choice(Level.EXPERT, both_gone) in ("discard KS", "discard KH")
