"""Open in browser finds a place on the fullest of panels."""

from dataclasses import replace
from random import Random
from time import time

import pytest

from bot.games.cards import PACK
from bot.games.match import Match
from bot.games.registry import GAMES
from bot.screens.player.panel import Framing
from bot.screens.screen import Verb
from bot.tables.options import Preferences
from bot.tables.views import Views
from cogs.delivery.live.screens import Drafts, private_screen
from tests.games.satamataks.positions import before_a_dig, scattered
from tests.positions import played
from tests.screens.limits import assert_fits, buttons_of, menus_of
from tests.screens.test_every_game import drafts_on, table_of


def panels(match):
    """Those of the seat on turn, in a second deal with hints, after up to one pick."""
    table = table_of(match, practice=True)
    view, drafts = Views(table).of(match.turn + 1), Drafts(time)

    def panel(draft, browser):
        drafts.keep(table.id, view.user, view.seat.stamp, draft)
        return private_screen(drafts, view, Framing(Preferences(), True, browser=browser))

    return [(panel(d, False), panel(d, True)) for d in [(), *drafts_on(panel((), False))]]


def in_its_second_deal(game, seats, **rules):
    match = Match(GAMES[game], GAMES[game].rules(**rules), seats)
    return next(each for each in played(match, Random(0)) if each.scores and each.deal)


def assert_only_it_is_added(without, offering):
    assert_fits(offering)
    [added] = set(buttons_of(offering)) - set(buttons_of(without))
    assert added.action.startswith(Verb.BROWSER)
    assert [each for each in buttons_of(offering) if each != added] == buttons_of(without)
    assert menus_of(offering) == menus_of(without)


@pytest.mark.parametrize(("melds", "held"), [(0, 80), (0, 15), (12, 50), (20, 30), (30, 8)])
def test_on_the_largest_hands_piles_and_tables_of_the_rummy(melds, held):
    match, rng = in_its_second_deal("satamataks", 8, jokers=True, pile="any"), Random(held)
    deal = scattered(rng, melds, held, seats=8, jokers=True)
    for each in deal, before_a_dig(rng, deal, kept=7):
        for without, offering in panels(replace(match, deal=each)):
            assert_only_it_is_added(without, offering)


def test_on_a_satti_hand_with_every_end_and_a_pass():
    match = in_its_second_deal("satti", 2, opening="any", passing="three")
    for card in (each for each in PACK if each.rank == 7):
        hands = [tuple(each for each in PACK if each.rank in (6, 7, 8))] * 2
        match = replace(match, deal=replace(match.deal, hands=tuple(hands))).after(card)
    [(without, offering)] = panels(match)
    assert len(buttons_of(without)) > 9
    assert_only_it_is_added(without, offering)
