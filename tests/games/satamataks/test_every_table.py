"""What holds under every mix of the rummy's house rules, at every size of table."""

from random import Random

import pytest

from bot.games.cards import shuffled
from bot.games.match import Match
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.offers import offers
from bot.games.satamataks.steady import play_random, play_steady
from tests.games.test_every_game import every_mix
from tests.positions import ALL_CARDS, with_hidden_cards_swapped

MOST_MOVES = 2000


def check_the_turn(match, rng):
    view = match.deal.view(match.turn)
    for lay in offers(view) if view.public.has_drawn else ():
        match.deal.after(lay)
    swapped = with_hidden_cards_swapped(match, match.turn, rng).deal.view(match.turn)
    assert swapped == view
    match.deal.after(SATAMATAKS.advise(swapped, rng).move)


@pytest.mark.parametrize("seats", SATAMATAKS.seats)
def test_a_deal_keeps_its_cards_hides_them_offers_legal_moves_and_ends(seats):
    for seed, rules in enumerate(every_mix(SATAMATAKS)):
        rng, match = Random(100 * seats + seed), Match(SATAMATAKS, rules, seats)
        match = match.dealt(0, shuffled(rng, match.cards))
        for number in range(MOST_MOVES):
            if match.deal is None:
                break
            assert sorted(ALL_CARDS["satamataks"](match.deal)) == sorted(match.cards), rules
            if number % 7 == 0:
                check_the_turn(match, rng)
            player = rng.choice((play_random, play_steady))
            match = match.after(player(match.deal.view(match.turn), rng))
        assert len(match.scores) == 1, rules
