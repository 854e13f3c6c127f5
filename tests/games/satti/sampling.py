"""Deals in progress, and other deals that look the same from one seat."""

from dataclasses import replace
from itertools import islice
from random import Random

from hypothesis import strategies as st

from bot.games.cards import BY_CODE, PACK, Suit, shuffled
from bot.games.satti.deal import Deal
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.moves import read_move
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_random
from bot.games.satti.views import legal

house_rules = st.builds(
    Rules,
    opening=st.sampled_from(["7H", "7S", "any"]),
    ace=st.sampled_from(["low", "high"]),
    finish=st.sampled_from(["first", "places"]),
    scoring=st.sampled_from(["cards", "pips"]),
    passing=st.sampled_from(["forced", "three"]),
    sevens_first=st.booleans(),
    gate=st.sampled_from(["none", "six_and_eight"]),
    end_bonus=st.booleans(),
)


def positions(rules, seats, seed, play=play_random):
    """One deal, before each of its moves."""
    rng = Random(seed)
    deal = Deal.from_deck(rules, seats, seed % seats, shuffled(rng))
    while deal.turn is not None:
        yield deal
        deal = deal.after(play(deal.view(deal.turn), rng))


@st.composite
def choices(draw):
    """A deal under any rules, at any size of table, in which the seat on turn has a choice."""
    deals = positions(draw(house_rules), draw(st.integers(2, 10)), draw(st.integers(0, 10**6)))
    open_choices = [deal for deal in deals if len(legal(deal.view(deal.turn))) > 1]
    return open_choices[draw(st.integers(0, 10**6)) % len(open_choices)]


def staged(hands, moves, **rules):
    """A deal after `moves`. Each hand names some of its cards, and the rest go out in order."""
    named = [[BY_CODE[code] for code in hand.split()] for hand in hands]
    spare = (card for card in PACK if not any(card in hand for hand in named))
    seats = len(hands)
    deck = list(PACK)
    for seat, hand in enumerate(named):
        deck[seat::seats] = [*hand, *islice(spare, len(deck[seat::seats]) - len(hand))]
    deal = Deal.from_deck(Rules(**rules), seats, seats - 1, deck)
    for move in moves.split():
        deal = deal.after(read_move(move))
    return deal


def known_on_turn(deal):
    return Knowledge.of(deal.view(deal.turn))


def fitting(deal):
    return {card for suit in Suit for card in deal.table.open_ends(suit)}


def favourites(play, view):
    """The moves among which a player would draw lots."""

    class Undecided(Random):
        def choice(self, moves):
            return list(moves)

    moves = play(view, Undecided(0))
    return moves if isinstance(moves, list) else [moves]


def members(worlds):
    return [number for number, bit in enumerate(reversed(f"{worlds:b}")) if bit == "1"]


def world_of(deal, sample, number):
    """The deal as it would stand if one of a sample's worlds were true."""
    hands = list(deal.hands)
    for seat, holding in sample.hands.items():
        hands[seat] = tuple(sorted(card for card, held in holding.items() if held >> number & 1))
    return replace(deal, hands=tuple(hands))


def replayed(deal):
    """The same moves, put through the engine again from the hands that `deal` implies."""
    table = deal.table
    hands = tuple(
        tuple(sorted([*hand, *(m for s, m in table.history if s == seat and m in PACK)]))
        for seat, hand in enumerate(deal.hands)
    )
    first = table.history[0].seat if table.history else table.turn
    start = type(table)(table.rules, table.dealer, first, tuple(map(len, hands)))
    # Plenty of passes, as the search does not count how many a rival has chosen.
    again = Deal(start, hands, (100 * table.rules.chosen_passes,) * len(hands))
    for _, move in table.history:
        again = again.after(move)
    return again
