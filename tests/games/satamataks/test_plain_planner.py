from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from bot.games.cards import PACK
from bot.games.satamataks import steady
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.legality import diggable, lays
from bot.games.satamataks.melds import meld_points
from bot.games.satamataks.moves import Dig, Draw
from bot.games.satamataks.partitions import SMALL_HAND, choices
from bot.games.satamataks.plain_planner import best_plan, most_points, plans
from bot.games.satamataks.rules import held_points
from tests.games.satamataks.positions import before_a_dig, cards, position, scattered


def best_by_search(deal):
    """The best score that any order of legal melds and lay-offs reaches."""
    best, waiting, seen = deal.scores()[0], [deal], set()
    while waiting:
        deal = waiting.pop()
        best = max(best, deal.scores()[0])
        if (key := frozenset(deal.table.melds)) not in seen:
            seen.add(key)
            waiting += map(deal.after, lays(deal.view(0)))
    return best


def crowded_position(seed):
    """From a short pack around the ace, where cards compete for melds."""
    rng = Random(seed)
    pool = [card for card in PACK if card.rank in (1, 2, 3, 4, 11, 12, 13)]
    theirs = []
    for _ in range(rng.randint(0, 3)):
        meld = rng.choice([meld for meld in melds_in(pool) if len(meld) == 3])
        theirs.append(" ".join(card.code for card in meld))
        pool = [card for card in pool if card not in meld]
    return position(
        " ".join(card.code for card in rng.sample(pool, rng.randint(2, 8))),
        theirs=theirs,
        layoff=rng.choice(["after_meld", "anytime"]),
        go_out=rng.choice(["discard", "any"]),
    )


def test_the_best_plan_is_legal_and_as_good_as_a_full_search():
    for seed in range(300):
        start = crowded_position(seed)
        plan = best_plan(start.view(0), start.hands[0])
        assert followed(start, plan).scores()[0] == plan.score == best_by_search(start), seed


def followed(deal, plan):
    for lay in plan.lays:
        deal = deal.after(lay)
    return deal


def test_after_a_dig_the_best_plan_settles_it_first_and_is_as_good_as_a_full_search():
    dug = 0
    for seed in range(400):
        deal = crowded_position(seed)
        hand, table = deal.hands[0], deal.table
        table = replace(
            table, rules=table.rules.but({"pile": "any"}), discards=hand[:2], has_drawn=False
        )
        deal = replace(deal, table=table, hands=(hand[2:], deal.hands[1]))
        if hand[2:] and diggable(deal.view(0)):
            deal, dug = deal.after(Dig(hand[0])), dug + 1
            plan = best_plan(deal.view(0), deal.hands[0])
            best = max(best_by_search(deal.after(lay)) for lay in lays(deal.view(0)))
            assert followed(deal, plan).scores()[0] == plan.score == best, seed
    assert dug > 20


@pytest.mark.parametrize("size", [14, 20, 35, 48])
def test_a_large_hands_plan_is_legal_and_leaves_a_discard_and_no_meld(size):
    for seed in range(10):
        deal = position(" ".join(card.code for card in Random(seed).sample(PACK, size)))
        plan = best_plan(deal.view(0), deal.hands[0])
        deal = followed(deal, plan)
        assert (deal.scores()[0], deal.turn) == (plan.score, 0)
        assert not lays(deal.view(0))


@pytest.mark.parametrize(
    ("hand", "kept"),
    [("AS 2S 3S AH AD", "2S 3S"), ("4S 5S 6S 7S 7H 7D KC", "KC"), ("9S 10S JS QS", "9S")],
)
def test_what_the_best_plan_keeps(hand, kept):
    view = position(hand).view(0)
    assert best_plan(view, view.hand).kept == cards(kept)


def test_the_plan_picked_from_outlines_is_the_best_of_the_plans_worked_out_in_full():
    rng = Random(0)
    for _ in range(200):
        view = scattered(rng, rng.randint(0, 8), rng.randint(2, 30)).view(0)
        every = plans(view, view.hand)
        assert best_plan(view, view.hand) == max(every, key=lambda p: (p.score, -len(p.lays)))
        assert max(plan.points for plan in every) <= most_points(view, view.hand)


def plain_beam(hand):
    """The beam search with no short cuts. Steady's choices depend even on its order."""
    beam = [(0, frozenset(), ())]
    for meld in sorted(melds_in(hand), key=lambda meld: (meld[-2].rank, -len(meld))):
        worth = meld_points(meld) + held_points(meld)
        beam += [(w + worth, u.union(meld), (*c, meld)) for w, u, c in beam if u.isdisjoint(meld)]
        fewest = {each[:2]: each for each in sorted(beam, key=lambda each: -len(each[2]))}
        beam = sorted(fewest.values(), key=lambda each: -each[0])[:16]
    return [chosen for _worth, _used, chosen in beam]


def test_the_beams_short_cuts_change_nothing():
    rng = Random(0)
    for _ in range(100):
        hand = tuple(rng.sample(PACK, rng.randint(SMALL_HAND + 1, 49)))
        assert [choice.melds for choice in choices(hand)] == plain_beam(hand)


def test_steady_digs_as_if_it_had_planned_every_dig_but_plans_few(monkeypatch):
    rng, planning, digs = Random(0), Mock(wraps=best_plan), 0
    monkeypatch.setattr(steady, "best_plan", planning)
    for _ in range(40):
        deal = scattered(rng, rng.randint(0, 4), rng.randint(15, 40))
        view = before_a_dig(rng, deal, kept=rng.randint(1, 13)).view(0)
        views = {Draw.STOCK: view}
        views |= {dig: foreseen(view, dig) for dig in reversed(diggable(view))}
        found = {move: best_plan(later, later.hand) for move, later in views.items()}
        best = max(found, key=lambda move: found[move].points - 0.1 * held_points(found[move].kept))
        assert steady.dig_or(view, Draw.STOCK) == best
        digs += len(views)
    assert planning.call_count < digs / 4
