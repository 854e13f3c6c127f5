"""The fact in a discard's hint is true of the cards that its sentence names."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from bot.games.cards import JOKER, KINDS, PACK, naturals
from bot.games.satamataks.advice import advise
from bot.games.satamataks.discards import Fact
from bot.games.satamataks.expert import play_expert
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.legality import legal
from bot.games.satamataks.moves import Discard
from bot.games.satamataks.planning import best_plan
from bot.games.satamataks.rules import points
from bot.games.satamataks.steady import play_random, play_steady
from bot.screens.satamataks import SCREENS
from tests.games.satamataks.positions import (
    TABLES,
    WITH_JOKERS_OR_TWINS,
    after,
    digging,
    played_out,
    position,
)
from tests.night import CARD

RARE = (Fact.ONLY_DISCARD, Fact.KEPT_FITS_TABLE)
ABOUT_JOKERS_AND_TWINS = {Fact.KEEPS_JOKER, Fact.HAS_A_TWIN, Fact.COSTLIEST_NATURAL}
BY_NAME = {str(card): card for card in KINDS}


@cache
def pairs_for(card):
    """Every two cards that make a meld with this one."""
    near = [c for c in PACK if c != card and (c.rank == card.rank or c.suit == card.suit)]
    return [set(pair) for pair in combinations(near, 2) if any(melds_in((*pair, card)))]


def goes_with(card, others):
    return bool(others) and all(any(other in pair for pair in pairs_for(card)) for other in others)


class Claims:
    """A check for each fact, with every card in sight."""

    def __init__(self, deal, advice):
        self.deal, self.table, self.view = deal, deal.table, deal.view(deal.turn)
        self.card, self.plan = advice.move.card, best_plan(self.view, self.view.hand)
        self.said = re.split(r"so wait\. |go on the table\. ", SCREENS.reason(advice))[1]
        self.named = [BY_NAME[name] for name in re.findall(CARD, self.said)]
        self.others = [card for card in self.named if card != self.card]
        spread = self.table.discards if self.table.rules.pile == "any" else ()
        self.spread = set(spread)
        shown = [self.seen_to_keep(seat) for seat in range(len(deal.hands))]
        self.taken, unseen = list(map(set, shown)), Counter(deal.stock)
        for seat, hand in enumerate(deal.hands):
            unseen += Counter(hand if seat != deal.turn else ()) - shown[seat]
        self.unseen, self.copies = set(unseen), unseen + Counter(spread)

    def seen_to_keep(self, seat):
        cards = Counter()
        for _seat, move, taken in (each for each in self.table.history if each.seat == seat):
            gone = [move.card] if isinstance(move, Discard) else getattr(move, "used", ())
            cards = cards + Counter(taken) - Counter(gone)
        return cards

    def check(self, fact):
        assert self.card in self.named
        for figure in re.findall(r"(\d+) points", self.said):
            assert int(figure) == points(self.card)
        assert self.holds(fact), self.said

    def holds(self, fact):
        card, loose, (kept, *rest) = self.card, self.plan.kept, self.others or [None]
        rival = self.view.next_seat
        checks = {
            Fact.ONLY_DISCARD: lambda: self.discards() == [card],
            Fact.KEEPS_JOKER: lambda: set(self.discards()) == {card, JOKER},
            Fact.HAS_A_TWIN: lambda: self.view.hand.count(card) == 2,
            Fact.COSTLIEST_NATURAL: lambda: (
                JOKER in self.view.hand and self.costliest(naturals(loose))
            ),
            Fact.KEPT_FITS_TABLE: lambda: (
                self.fits(kept, self.table.melds)
                and not self.fits(card, self.table.melds)
                and not self.table.may_lay_off(self.view.seat)
            ),
            Fact.KEPT_GOES_WITH_TAKEN: lambda: (
                goes_with(kept, rest) and set(rest) <= self.taken[rival]
            ),
            Fact.KEPT_GOES_WITH_PILE: lambda: goes_with(kept, rest) and set(rest) <= self.spread,
            Fact.NEXT_DISCARDED_PARTNER: lambda: (
                goes_with(card, self.others)
                and all((rival, Discard(each), ()) in self.table.history for each in self.others)
            ),
            Fact.FEWER_MELDS_FOR_A_RIVAL: lambda: self.ways(card) < self.ways(kept),
            Fact.KEPT_IS_WORTH_MORE: lambda: points(card) < points(kept),
            Fact.TOO_FEW_TO_MELD: lambda: (
                self.table.rules.pile == "top"
                and len(self.view.hand) < (4 if self.table.rules.go_out == "discard" else 3)
                and self.costliest(self.view.hand)
            ),
            Fact.COSTLIEST_ALONE: lambda: self.costliest([c for c in loose if not self.needs(c)]),
            Fact.NEEDS_ARE_GONE: lambda: (
                set(self.others) == self.needs(card) != set()
                and self.needs(card).isdisjoint({*self.unseen, *self.spread, *self.view.hand})
            ),
            Fact.COSTLIEST: lambda: self.costliest(loose),
            Fact.FEWEST_CHANCES: lambda: (
                set(self.others) == self.chances(card)
                and self.ways_in(card) == min(filter(None, map(self.ways_in, loose)))
            ),
            Fact.JUDGEMENT: lambda: not self.others,
        }
        could_go = ("KEPT" not in fact.name and "RIVAL" not in fact.name) or kept in self.discards()
        return could_go and checks[fact]()

    def discards(self):
        return [move.card for move in legal(self.view) if isinstance(move, Discard)]

    def costliest(self, cards):
        return self.card in cards and all(points(each) <= points(self.card) for each in cards)

    def fits(self, card, melds):
        return any(meld.ends_for(card) for meld in melds)

    def ways(self, card):
        possible = self.unseen | self.taken[self.view.next_seat] | self.spread
        return sum(pair <= possible for pair in pairs_for(card))

    def needs(self, card):
        """The cards of which one would let a loose card be tabled. Itself, if it fits already."""
        if self.fits(card, self.plan.melds):
            return {card}
        loose = set(self.plan.kept)
        thirds = {each for pair in pairs_for(card) for each in pair if pair - {each} <= loose}
        needs = thirds | {
            link
            for meld in self.plan.melds
            for link in meld.takes
            if meld.extended(link, 0).ends_for(card)
        }
        return needs | {JOKER} if needs and self.table.rules.jokers else needs

    def chances(self, card):
        return (self.needs(card) - {card}) & (self.unseen | self.spread)

    def ways_in(self, card):
        return sum(self.copies[each] for each in self.chances(card))


def discard_hints(pile, tables):
    for rules, seats in tables:
        for seed, player in enumerate((play_expert, play_steady, play_random)):
            *deals, _over = played_out(player, rules.but({"pile": pile}), seats, seed + 3 * seats)
            for deal in deals[:: 5 if player is play_random else 1]:
                if deal.table.has_drawn:
                    advice = advise(deal.view(deal.turn), Random(0))
                    if isinstance(advice.move, Discard) and len(deal.hands[deal.turn]) > 1:
                        yield deal, advice


def facts_checked(hints, *, lacking):
    seen = Counter()
    for deal, advice in hints:
        fact = advice.reason.discard.fact
        Claims(deal, advice).check(fact)
        seen[fact] += 1
    assert seen[Fact.JUDGEMENT] < lacking * seen.total()
    return set(seen)


@pytest.mark.parametrize(
    ("pile", "elsewhere"),
    [
        ("top", {Fact.KEPT_GOES_WITH_PILE}),
        ("any", {Fact.TOO_FEW_TO_MELD, Fact.NEXT_DISCARDED_PARTNER}),
    ],
)
def test_every_fact_is_true_and_few_hints_lack_one(pile, elsewhere):
    seen = facts_checked(discard_hints(pile, TABLES), lacking=0.03)
    assert {*seen, *RARE} == set(Fact) - elsewhere - ABOUT_JOKERS_AND_TWINS


@pytest.mark.parametrize("pile", ["top", "any"])
def test_and_so_with_jokers_and_twins(pile):
    seen = facts_checked(discard_hints(pile, WITH_JOKERS_OR_TWINS), lacking=0.05)
    assert seen >= {Fact.HAS_A_TWIN, Fact.COSTLIEST_NATURAL}


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        (
            position("KS KH 7D 8D QC 2S"),
            "Of your cards that aren't close to a meld, none costs more than Q♣ (10 points).",
        ),
        (
            position("QS KS 7D 7H 3C", pile="JS AS 2H"),
            "Q♠ is waiting for A♠ or J♠, already tabled, buried or taken by a rival.",
        ),
        (
            position("KD 2H 5S 9C", theirs=["KS KH KC"]),
            "Keep K♦: you can lay it off once you have a meld of your own",
        ),
        (
            after(digging("KD 2H 5S", "9C", theirs=["KS KH KC"]), "draw discard"),
            "Keep K♦: you can lay it off",
        ),
        (after(digging("9C", "2H"), "draw discard"), "9♣ is the only card that you may discard."),
        (after(position("JK 9C", pile="2H", drawn=False), "draw discard"), "Keep the joker. 9♣ is"),
        (position("KS KH 2D"), "You hold too few cards for a new meld"),
    ],
)
def test_a_fact_in_words(deal, words):
    advice = advise(deal.view(0), Random(0))
    assert words in SCREENS.reason(advice)
    Claims(deal, advice).check(advice.reason.discard.fact)
