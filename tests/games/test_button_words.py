"""The words on any move's button, typed into its command, make that move."""

from itertools import islice
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.game import Level, moves_in
from bot.games.reading import read
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.legality import as_listed, legal
from bot.games.satamataks.moves import Dig, Discard, Draw, LayDown, LayOff
from bot.games.satamataks.typed import discard_meant, draw_meant, meld_meant
from bot.games.satamataks.typed_digs import read_dig
from bot.games.satamataks.typed_lay_offs import lay_off_meant, read_lay_off
from bot.games.satti import SATTI
from bot.games.satti.moves import PASS
from bot.games.satti.views import card_meant
from bot.screens.game import screens_of
from bot.screens.language import speaking
from bot.screens.satamataks.moves import move_name, priced
from bot.tables.options import Language
from tests.games.satamataks.positions import digging, position
from tests.positions import empty_matches, played

pytestmark = pytest.mark.parametrize("language", get_args(Language))
seeds = st.integers(0, 2**32).map(Random)


def turns(match, rng, level):
    return (m.deal.view(m.turn) for m in islice(played(match, rng, level), 80) if m.deal)


def assert_each_is_read(view):
    for move in legal(view):
        match move:
            case Dig():
                meant = draw_meant(view, Draw.DISCARD, *read_dig(move_name(move) + "…"))
            case LayDown():
                meant = meld_meant(view, read(priced(view.public, move), "meld"))
            case LayOff():
                meant = lay_off_meant(view, read_lay_off(priced(view.public, move)))
            case Discard():
                meant = discard_meant(view, read(move_name(move), "discard"))
            case _:
                continue
        assert [as_listed(view, each) for each in moves_in(meant)] == [move]


@settings(max_examples=5)
@given(match=empty_matches(SATTI), rng=seeds)
def test_in_satti(language, match, rng):
    with speaking(language):
        for view in turns(match, rng, Level.RANDOM):
            for card in set(SATTI.legal(view)) - {PASS}:
                assert card_meant(view, read(screens_of(SATTI).move_name(card), "play")) == card


@settings(max_examples=15)
@given(
    match=empty_matches(SATAMATAKS), rng=seeds, level=st.sampled_from([Level.RANDOM, Level.STEADY])
)
def test_in_the_rummy(language, match, rng, level):
    with speaking(language):
        for view in turns(match, rng, level):
            assert_each_is_read(view)


@pytest.mark.parametrize(
    "deal",
    [
        position("AS 2C", mine=["2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS", "AH AC AD"]),
        position("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 2C"),
        digging("8S 8D 4C 5C 6C", "4D 8H KC 3C QD"),
    ],
    ids=["either end", "a whole suit", "digs"],
)
def test_in_its_rarer_positions(language, deal):
    with speaking(language):
        assert_each_is_read(deal.view(0))
