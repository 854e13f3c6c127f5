"""What a review charges for, and what it lets pass."""

from itertools import pairwise, permutations
from random import Random

import pytest

from bot.games.satamataks.advice import advise, judge
from bot.games.satamataks.legality import legal
from bot.games.satamataks.moves import read_move
from bot.games.satamataks.steady import play_random
from tests.games.satamataks.positions import TABLES, after, digging, played_out, position

FULL_HAND = "2C 4D 6C 8D 10C JH"
THREE_MELDS = "9S 10S JS 5H 6H 7H QH QC QD 2D 4C"
THREE_LAYS = ("meld 9S 10S JS", "meld 5H 6H 7H", "meld QH QC QD")


def mistakes(deal, *moves):
    """The cost of each move in turn, where 1 is a mistake."""
    found = []
    for move in map(read_move, moves):
        verdict = judge(deal.view(0), move, Random(0))
        found.append(verdict.costs[move] / verdict.mistake)
        deal = deal.after(move)
    return found


def early(hand, pile="3H", **rest):
    return position(hand, pile=pile, rival=FULL_HAND, **rest)


@pytest.mark.parametrize(
    ("deal", "move"),
    [
        pytest.param(early("4S 5S 6S 9C"), "discard 9C", id="not going out"),
        pytest.param(early("4S 5S 6S 6H 6D 3S 2S"), "meld 4S 5S 6S", id="spoiling a way out"),
        pytest.param(early("AS 2S 3S AH AD 9C KD"), "meld AS 2S 3S", id="the poorer meld"),
        pytest.param(early("KS KH KC 2H 9S"), "discard KS", id="breaking a meld"),
        pytest.param(
            early("QD 2H 5S 9C", mine=["QS QH QC"]), "discard QD", id="a card that could be tabled"
        ),
        pytest.param(
            early("KD 2H 5S 9C", theirs=["KS KH KC"]), "discard KD", id="feeding a lay-off"
        ),
        pytest.param(
            early("8H", mine=["5H 6H 7H"], go_out="any"), "discard 8H", id="out without its points"
        ),
        pytest.param(early("KS KH 2H 5D 9C"), "discard KS", id="breaking a good pair"),
        pytest.param(
            position("KS KH KC 2H 9S", rival="5D"), "discard 9S", id="holding when a rival is close"
        ),
        pytest.param(
            early("KS KH KC 2H 9S", stock=""), "discard 9S", id="holding at the end of the stock"
        ),
        pytest.param(early("2H 5S 7D 9C", "KD", drawn=False), "draw discard", id="a useless take"),
        pytest.param(early("KS KH 2H 5S", "KD", drawn=False), "draw stock", id="a missed take"),
        pytest.param(
            early("KS KH KC 2H", "9S", drawn=False, stock=""), "draw stock", id="ending too soon"
        ),
        pytest.param(digging("KS KH 2H 5S", "KD 9C"), "draw stock", id="a missed dig"),
        pytest.param(
            digging("2S 2D 9C", "2H KC AS QD", stock=""), "draw discard 2H", id="a bad dig"
        ),
    ],
)
def test_a_mistake_shows_up(deal, move):
    assert mistakes(deal, move)[0] >= 1


@pytest.mark.parametrize(
    ("deal", "moves"),
    [
        (early("KS KH 2H 3S 7C"), ["discard 2H", "discard 3S"]),
        (early("KS KH KC", "9S", drawn=False), ["draw stock", "draw discard"]),
    ],
)
def test_moves_that_are_as_good_as_each_other_are_all_accepted(deal, moves):
    assert all(mistakes(deal, move)[0] < 0.5 for move in moves)


def test_the_order_of_lays_costs_nothing_and_nor_does_laying_a_run_in_parts():
    deal = position(THREE_MELDS)
    for lays in permutations(THREE_LAYS):
        assert mistakes(deal, *lays) == [0, 0, 0]
    assert mistakes(position("4S 5S 6S 7S 9C"), "meld 5S 6S 7S", "layoff 4S 1") == [0, 0]


def test_tabling_what_should_be_held_back_is_charged_once_in_any_order():
    charges = {tuple(mistakes(early(THREE_MELDS), *lays)) for lays in permutations(THREE_LAYS)}
    ((first, *others),) = charges
    assert first >= 1
    assert others == [0, 0]


LONG_RUN = position("AS 9C KD", mine=["2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"])


@pytest.mark.parametrize(
    ("deal", "typed", "listed"),
    [
        (early(THREE_MELDS), "meld JS 9S 10S", "meld 9S 10S JS"),
        (early("8H 9C 2D KS", mine=["5H 6H 7H"]), "layoff 8H 1 high", "layoff 8H 1"),
        (LONG_RUN, "layoff AS 1", "layoff AS 1 high"),
        (digging("8S 8D 2C 5H", "8H KC"), "draw discard KC", "draw discard"),
    ],
)
def test_a_move_costs_the_same_however_it_is_spelt(deal, typed, listed):
    assert read_move(typed) not in legal(deal.view(0))
    assert mistakes(deal, typed) == mistakes(deal, listed)


def test_an_ace_laid_low_costs_what_it_would_have_scored_high():
    low = read_move("layoff AS 1 low")
    assert judge(LONG_RUN.view(0), low, Random(0)).costs[low] == 14


def test_the_meld_that_settles_a_dig_is_not_charged_as_tabled_too_soon():
    deal = after(digging("KS KH QD JD 2S", "KD 5H", rival=FULL_HAND), "draw discard KD")
    assert mistakes(deal, "meld KS KH KD") == mistakes(deal, "meld JD QD KD") == [0]


def turns_of(player, rules, seats, seed):
    """Of every seat."""
    deals = pairwise(played_out(player, rules, seats, seed))
    return [(deal.view(deal.turn), later.table.history[-1].move) for deal, later in deals]


@pytest.mark.parametrize("table", range(len(TABLES)))
def test_every_move_has_a_cost_and_the_hint_has_none(table):
    for view, made in turns_of(play_random, *TABLES[table], seed=table)[::-5]:
        verdict = judge(view, made, Random(0))
        assert verdict.best == advise(view, Random(1))
        assert verdict.costs.keys() == {*legal(view), verdict.best.move}
        assert verdict.costs[verdict.best.move] == min(verdict.costs.values()) == 0
