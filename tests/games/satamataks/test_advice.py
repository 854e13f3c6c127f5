"""What a hint says is true, judged by trying moves on the referee and never by the coach's sums."""

import re
from random import Random

import pytest

from bot.games.cards import JOKER
from bot.games.satamataks.advice import advise
from bot.games.satamataks.hands import joker_melds_in, melds_in
from bot.games.satamataks.legality import lays, legal
from bot.games.satamataks.moves import Dig, Discard, Draw, Lay, LayDown, as_held, write_move
from bot.games.satamataks.steady import play_random
from bot.screens.satamataks import SCREENS
from bot.screens.satamataks.moves import dug_for
from tests.games.satamataks.positions import (
    TABLES,
    WITH_JOKERS_OR_TWINS,
    after,
    after_takes,
    codes,
    digging,
    played_out,
    position,
)
from tests.night import CARD

FULL_HAND = "2C 4D 6C 8D 10C JH"


def hint(deal):
    advice = advise(deal.view(deal.turn), Random(0))
    return advice.move, SCREENS.reason(advice)


def tablings(deal):
    """Every position that melds and lay-offs can lead to, this one included."""
    seat, seen, waiting = deal.turn, set(), [deal]
    while waiting:
        each = waiting.pop()
        if (melds := tuple(sorted(codes(meld.cards) for meld in each.table.melds))) not in seen:
            seen.add(melds)
            yield each
            waiting += map(each.after, lays(each.view(seat)))


def rivals_of(deal):
    return [hand for seat, hand in enumerate(deal.hands) if seat != deal.turn]


def places(deal):
    """The cards that fit the table and are in the stock, a rival's hand or a spread pile."""
    spread = deal.table.discards if deal.table.rules.pile == "any" else ()
    hidden = {card for pile in (*rivals_of(deal), deal.stock, spread) for card in pile}
    return lambda later: hidden & {card for meld in later.table.melds for card in meld.takes}


class Claims:
    """A check for each thing that a hint can say, with every card in sight."""

    def __init__(self, deal):
        self.deal, self.seat, self.table = deal, deal.turn, deal.table
        self.move, self.said = hint(deal)
        self.top, self.places = deal.table.top_discard, places(deal)

    def checks(self):
        deal, move = self.deal, self.move
        rivals = list(map(len, rivals_of(deal)))
        return {
            "you have no choice": lambda: legal(deal.view(self.seat)) == (move,),
            "The stock is empty": lambda: not deal.stock,
            "end the deal": lambda: deal.after(move).turn is None,
            "would have nothing to table": lambda: len(self.with_top()) == 1,
            "couldn't table": lambda: all(map(self.holds_top, self.with_top())),
            "would be left over": self.top_is_best_kept,
            "you can go out": lambda: not self.followed().hands[self.seat],
            "table it this turn": lambda: not self.holds_top(self.followed()),
            "you have a meld or a lay-off": lambda: not all(map(self.holds_top, self.with_top())),
            "for a later turn": lambda: self.holds_top(self.followed()),
            "would fit a meld if": self.top_fits_with_each_card_named,
            "to table your other cards": lambda: self.gain(self.followed()) > 0,
            "It adds": lambda: self.gain(deal.after(move)) == self.points(),
            "opens no new place": lambda: self.places(deal.after(move)) <= self.places(deal),
            "A rival is down to three": lambda: min(rivals) <= 3,
            "No rival is down to three": lambda: min(rivals) > 3,
            "stock may be empty by": lambda: len(deal.stock) <= len(rivals),
            "You could table": lambda: self.points() in map(self.gain, tablings(deal)),
            "would open a place for": self.tabling_opens_what_is_named,
            "enough cards for a new meld": self.can_meld_after_next_draw,
            "above it you can table": lambda: self.gain(self.followed()) == self.points(),
            "You dug for": lambda: self.table.history[-1].move.card in move.used,
            "No rival has melded": lambda: {m.owner for m in self.table.melds} <= {self.seat},
            "Digging for": self.names_every_dig,
            "your last card": lambda: deal.hands[self.seat] == (move.card,),
            "only card that you may": lambda: legal(deal.view(self.seat)) == (move,),
            "A joker stands for any": lambda: (self.top, move) == (JOKER, Draw.DISCARD),
            "no loose card": self.would_keep_only_jokers_and_barred_twins,
            "Nothing can go on the table": lambda: not lays(deal.view(self.seat)),
        }

    def with_top(self):
        return list(tablings(self.deal.after(Draw.DISCARD)))

    def holds_top(self, later):
        def tabled(deal):
            return sum(as_held(meld.cards).count(self.top) for meld in deal.table.melds)

        return tabled(later) == tabled(self.deal)

    def would_keep_only_jokers_and_barred_twins(self):
        best = max(tablings(self.deal), key=lambda later: later.scores()[self.seat])
        return set(best.hands[self.seat]) <= {JOKER, self.table.taken}

    def top_is_best_kept(self):
        hands = [(later.scores()[self.seat], later.hands[self.seat]) for later in self.with_top()]
        return max((score, self.top in hand) for score, hand in hands)[1]

    def top_fits_with_each_card_named(self):
        later = self.followed()
        hidden = set(self.deal.stock).union(*rivals_of(self.deal)) - {self.top}
        named = [card for card in hidden if str(card) in re.findall(CARD, self.said)]
        runs = [meld for each in self.with_top() for meld in each.table.melds]

        def fits(card):
            hand = (*later.hands[self.seat], card)
            held = (*melds_in(hand), *map(as_held, joker_melds_in(hand)))
            longer = (
                run.extended(card, self.seat, end) for run in runs for end in run.ends_for(card)
            )
            return any({card, self.top} <= set(meld) for meld in held) or any(
                self.top in run.takes for run in longer
            )

        return len(named) == len(re.findall(CARD, self.said)) - 1 > 0 and all(map(fits, named))

    def followed(self):
        """At the end of this turn, when every hint is taken."""
        later = self.deal
        while later.turn == self.seat:
            later = later.after(hint(later)[0])
        return later

    def names_every_dig(self):
        digs = [dug_for(m) for m in legal(self.deal.view(self.seat)) if isinstance(m, Dig)]
        named = re.findall(rf"(?:the \w+ )?(?:{CARD})", self.said.split("Digging for")[1])
        return named == (digs[-len(named) :] if "a deeper card" in self.said else digs)

    def gain(self, later):
        return later.table.tabled(self.seat) - self.table.tabled(self.seat)

    def points(self):
        return int(re.search(r"(?:adds|table) (\d+)\b", self.said)[1])

    def can_meld_after_next_draw(self):
        cards = len(self.deal.after(self.move).hands[self.seat]) + 1
        return cards >= (4 if self.table.rules.go_out == "discard" else 3)

    def tabling_opens_what_is_named(self):
        named = set(re.findall(CARD, self.said.split("so wait.")[0]))
        return named and any(
            self.gain(later) == self.points()
            and set(map(str, self.places(later) - self.places(self.deal))) == named
            for later in tablings(self.deal)
        )

    def check(self):
        made = {words: check for words, check in self.checks().items() if words in self.said}
        assert made, self.said
        assert [words for words, check in made.items() if not check()] == [], self.said
        if isinstance(self.move, Discard | Dig):
            assert str(self.move.card) in self.said
        elif not isinstance(self.move, Lay) and "no choice" not in self.said:
            assert str(self.top) in self.said.replace("A joker", str(JOKER))


def follows_hints(view, rng):
    return advise(view, rng).move


def hoards(view, rng):
    """Melds seldom, and so reaches the end of the stock with cards to table."""
    if not view.public.has_drawn:
        return Draw.STOCK
    moves = legal(view)
    return rng.choice([m for m in moves if not isinstance(m, LayDown) or rng.random() < 0.3])


@pytest.mark.parametrize("table", range(len(TABLES)))
def test_every_reason_is_true_and_the_hints_that_follow_bear_it_out(table):
    for player, every in ((follows_hints, 1), (play_random, 7), (hoards, 5)):
        *deals, _over = played_out(player, *TABLES[table], seed=table)
        # Trying every order of melds takes too long in the hands that careless digging leaves.
        for deal in deals[::-every]:
            if len(deal.hands[deal.turn]) <= 15:
                Claims(deal).check()


@pytest.mark.parametrize(("rules", "seats"), WITH_JOKERS_OR_TWINS)
def test_every_reason_is_true_with_jokers_and_twins(rules, seats):
    for player, every in ((follows_hints, 1), (hoards, 5)):
        *deals, _over = played_out(player, rules, seats, seed=seats)
        for deal in deals[::-every]:
            hand = deal.hands[deal.turn]
            # Each joker multiplies the orders of melds by dozens.
            if len(hand) + 3 * (*hand, deal.table.top_discard).count(JOKER) <= 11:
                Claims(deal).check()


def undrawn(hand, pile, **rest):
    return position(hand, pile=pile, drawn=False, **rest)


SEVENS = {"mine": ["7S 7C 7D"], "rival": FULL_HAND, "pile": "5H"}


@pytest.mark.parametrize(
    ("deal", "move", "words"),
    [
        (after_takes(20), "draw stock", "no choice"),
        (undrawn("4S 5S 9C", "QH", stock=""), "draw stock", "end the deal"),
        (undrawn("4S 5S 6S 9C", "QH", stock=""), "draw discard", "table your other cards"),
        (undrawn("4S 5S 9C", "QH"), "draw stock", "couldn't table Q♥"),
        (undrawn("AS 2S AH AD 9C", "3S"), "draw stock", "would be left over"),
        (undrawn("4S 5S 9C", "6S"), "draw discard", "go out"),
        (undrawn("4S 5S 9C KD", "6S"), "draw discard", "table it this turn"),
        (undrawn("4S 5S 9C KD", "6S", rival=FULL_HAND), "draw discard", "for a later turn"),
        (undrawn("KS 2H 5D 9C", "KH", rival=FULL_HAND), "draw discard", "got K♣ or K♦"),
        (position("4S 5S 6S 9C"), "meld 4S 5S 6S", "go out"),
        (position("4S 5S 6S 9C KD"), "meld 4S 5S 6S", "A rival is down to three"),
        (position("4S 5S 6S 9C KD", rival=FULL_HAND, stock="3H"), "meld 4S 5S 6S", "may be empty"),
        (position("7H 9C QD", **SEVENS), "layoff 7H 1", "opens no new place"),
        (position("7H 2S 9C QD", **SEVENS), "discard 2S", "enough cards for a new meld"),
        (position("KS KH KC 2H 9S", rival=FULL_HAND, pile="5H"), "discard 2H", "a place for K♦"),
        (position("8H 9C QD", mine=["5H 6H 7H"], rival=FULL_HAND), "discard QD", "No rival is"),
        (position("9C"), "discard 9C", "last card"),
        (undrawn("9C", "2H").after(Draw.DISCARD), "discard 9C", "only card"),
        (position("KS KH 7D 8D QC"), "discard QC", "Nothing can go on the table"),
        (digging("8S 8D 2C 5H", "8H KC 3S QD"), "draw discard 8H", "you can table 24"),
        (
            digging("8S 8D 2H 3H 4H KH JD", "8H 9C", rival="AS AH 3D 4C"),
            "draw discard 8H",
            "table 24",
        ),
        (digging("8S 8D", "8H QD"), "draw discard 8H", "go out"),
        (digging("2S 2D 9C", "2H KC AS QD", stock=""), "draw stock", "Digging for 2♥ doesn't"),
        (after(digging("8S 8D 2C", "8H KC"), "draw discard 8H"), "meld 8S 8H 8D", "You dug for 8♥"),
    ],
)
def test_a_hint_gives_its_reason(deal, move, words):
    hinted, said = hint(deal)
    assert write_move(hinted) == move
    assert words in said
    Claims(deal).check()
