"""Random positions in any game, for the suites that every game must pass."""

from dataclasses import replace
from itertools import chain

from hypothesis import strategies as st

from bot.games.cards import PACK, shuffled
from bot.games.game import Level
from bot.games.match import Match
from bot.games.options import options_of
from bot.games.satamataks.moves import as_held


def _satti_cards(deal):
    return [*chain(*deal.hands), *filter(deal.public().on_table, PACK)]


def _satamataks_cards(deal):
    melded = (card for meld in deal.public().melds for card in as_held(meld.cards))
    return [*chain(*deal.hands), *deal.stock, *deal.public().discards, *melded]


ALL_CARDS = {"satti": _satti_cards, "satamataks": _satamataks_cards}
"""Wherever each game's deal keeps them."""


def house_rules(game):
    """Any mix of the game's options. Numbers stay low, so that matches are short."""
    values = {
        option.name: st.sampled_from(option.choices or _numbers(option) or (False, True))
        for option in options_of(game.rules)
    }
    return st.builds(game.rules, **values)


def _numbers(option):
    off = [option.default] if option.span and option.default not in option.span else []
    return [*off, *(option.span or ())][:3]


def empty_matches(game):
    return st.builds(Match, st.just(game), house_rules(game), st.sampled_from(game.seats))


def played(match, rng, level=Level.RANDOM):
    """The match after each deal is dealt, and after each move, until it is won.

    Steady takes over after three deals, because random rummy players never reach the target.
    """
    while not match.winners:
        level = level if len(match.log) < 3 else Level.STEADY
        match = match.dealt(match.next_dealer or 0, shuffled(rng, match.cards))
        yield match
        while match.deal:
            match = match.after(match.game.computers[level](match.deal.view(match.turn), rng))
            yield match


def with_hidden_cards_swapped(match, viewer, rng):
    """The same match, but for a shuffle of the cards that `viewer` cannot see."""
    deal = match.deal
    piles = [() if seat == viewer else hand for seat, hand in enumerate(deal.hands)]
    piles.append(getattr(deal, "stock", ()))
    hidden = [card for pile in piles for card in pile]
    rng.shuffle(hidden)
    *hands, stock = (tuple(hidden.pop() for _ in pile) for pile in piles)
    hands = [
        deal.hands[seat] if seat == viewer else tuple(sorted(hand))
        for seat, hand in enumerate(hands)
    ]
    changes = {"hands": tuple(hands)}
    if hasattr(deal, "stock"):
        changes["stock"] = stock
    if getattr(deal, "drawn", None) and deal.turn != viewer:
        changes["drawn"] = hands[deal.turn][0]
    return replace(match, deal=replace(deal, **changes))
