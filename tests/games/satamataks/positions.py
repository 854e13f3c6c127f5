"""Satamataks positions, written out or reached by play."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from bot.games.cards import BY_CODE, JOKER, PACK, shuffled, without
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.melds import Meld
from bot.games.satamataks.moves import IN_A_MELD, Discard, Draw, Played, as_held, read_move
from bot.games.satamataks.rules import PRESETS, Rules, cards_for
from bot.games.satamataks.views import PublicView

TABLES = [
    (Rules(layoff=layoff, go_out=go_out), seats)
    for layoff, go_out, seats in product(("after_meld", "anytime"), ("discard", "any"), (2, 3, 4))
] + [
    (Rules(pile="any"), 2),
    (Rules(pile="any", go_out="any"), 4),
    (Rules(pile="any", layoff="anytime"), 3),
    (Rules(**PRESETS["500-rum"]), 2),
]


WITH_JOKERS_OR_TWINS = [
    (Rules(jokers=True), 2),
    (Rules(jokers=True, layoff="anytime", go_out="any"), 4),
    (Rules(jokers=True, pile="any"), 5),
    (Rules(jokers=True), 7),
    (Rules(), 6),
    (Rules(**PRESETS["family"]), 3),
    (Rules(**PRESETS["family"]), 8),
]


def cards(codes):
    return tuple(IN_A_MELD[code] for code in codes.split())


def card(code):
    return BY_CODE[code]


def position(
    hand, *, mine=(), theirs=(), rival="", pile="", stock=None, drawn=True, seats=2, **rules
):
    """Seat 0 is on turn, before seat 1. Its own melds are numbered first.

    There are jokers if one is named. Any further seats hold four cards each, if there are enough.
    """
    melds = [Meld.laid(cards(m), seat) for seat, ms in enumerate((mine, theirs)) for m in ms]
    placed = as_held(cards(" ".join([hand, *mine, *theirs, rival, pile, stock or ""])))
    rules = Rules(**{"jokers": JOKER in placed} | rules)
    assert Counter(placed) <= Counter(cards_for(rules, seats))
    rest = sorted(without(cards_for(rules, seats), placed), key=lambda each: each != JOKER)
    hands = [tuple(sorted(cards(hand))), cards(rival) or (rest.pop(), rest.pop())]
    discards = cards(pile) or (rest.pop(),)
    size = min(4, len(rest) // seats) or 1
    hands += (tuple(rest.pop() for _ in range(size)) for _ in range(2, seats))
    stock = tuple(sorted(rest)) if stock is None else cards(stock)
    table = PublicView(
        rules,
        dealer=seats - 1,
        turn=0,
        counts=tuple(map(len, hands)),
        stock=len(stock),
        discards=discards,
        melds=tuple(melds),
        has_drawn=drawn,
        history=(Played(0, Draw.STOCK),) if drawn else (),
    )
    return Deal(table, tuple(hands), stock)


def digging(hand, discards, **rest):
    """At the start of a turn, where any discard may be taken."""
    deal = position(hand, pile=discards, drawn=False, **rest)
    rules = deal.table.rules.but({"pile": "any"})
    return replace(deal, table=replace(deal.table, rules=rules))


def after(deal, *moves):
    for text in moves:
        deal = deal.after(read_move(text))
    return deal


def after_takes(turns):
    """Each turn takes the discard and lets another card go."""
    deal = Deal.from_deck(Rules(), 2, 1, PACK)
    for _ in range(turns):
        deal = after(deal, "draw discard")
        deal = after(deal, f"discard {deal.view(deal.turn).discardable[0].code}")
    return deal


def played_out(player, rules, seats, seed):
    """Every position of one deal, the finished one last."""
    rng = Random(seed)
    deal = Deal.from_deck(rules, seats, seed % seats, shuffled(rng, cards_for(rules, seats)))
    yield deal
    while deal.turn is not None:
        deal = deal.after(player(deal.view(deal.turn), rng))
        yield deal


def codes(cards):
    return " ".join(card.code for card in cards)


def stall(view, rng):
    """Take the discard whenever the rules allow, which makes the longest deal that there is."""
    if view.public.has_drawn:
        return Discard(rng.choice(view.discardable))
    return Draw.STOCK if view.public.must_draw_stock or not view.public.stock else Draw.DISCARD


def scattered(rng, melds, held, *, seats=2, jokers=False):
    """A position after the draw, with up to that many short melds and cards in the hand."""
    wild = [each for each in cards_for(Rules(jokers=jokers), seats) if each == JOKER]
    rest, laid = cards_for(Rules(), seats), []
    for _ in range(melds):
        if short := [meld for meld in melds_in(rest) if len(meld) == 3]:
            laid.append(rng.choice(short))
            rest = without(rest, laid[-1])
    hand = rng.sample(rest, max(0, min(held - len(wild), len(rest) - seats - 1))) + wild
    go_out = rng.choice(["discard", "any"])
    return position(codes(hand), mine=list(map(codes, laid)), seats=seats, go_out=go_out)


def before_a_dig(rng, deal, kept):
    """The same table, with all of the hand but `kept` cards in the pile."""
    cards = rng.sample(deal.hands[0], len(deal.hands[0]))
    melds, seats = [codes(meld.cards) for meld in deal.table.melds], len(deal.hands)
    start = digging(codes(cards[:kept]), codes(cards[kept:]), mine=melds, seats=seats)
    return replace(start, stock=deal.stock, table=replace(start.table, stock=len(deal.stock)))


def lay_off_chain(view):
    """Every card of the hand that could be laid off, one after another."""
    melds, found = list(view.public.melds), {}
    for index in range(len(melds)):
        while fitting := [card for card in melds[index].takes if card in view.hand]:
            melds[index] = melds[index].extended(fitting[0], view.seat)
            found[fitting[0]] = None
    return tuple(found)
