from functools import partial
from random import Random

import pytest

from bot.games.game import Level
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.memory import Memory
from bot.games.satamataks.moves import write_move
from bot.games.satamataks.rules import Rules
from tests.games.satamataks.positions import TABLES, after, card, played_out, position

THINKERS = [Level.STEADY, Level.EXPERT]
FULL_HAND = "2C 4D 6C 8D 10C QD"


def choice(level, deal):
    return write_move(SATAMATAKS.computers[level](deal.view(deal.turn), Random(0)))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_a_seed_fixes_a_whole_legal_deal(level, rules, seats):
    player = SATAMATAKS.computers[level]
    for seed in range(2):
        once, again = (list(played_out(player, rules, seats, seed)) for _ in range(2))
        assert once == again


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("deal", "move"),
    [
        (position("4S 5S 9C KD", pile="6S", drawn=False), "draw discard"),
        (position("4S 5S 9C KD", pile="QH", drawn=False), "draw stock"),
        (position("4S 5S", pile="6S", drawn=False), "draw stock"),
        (position("4S 5S 6S KD", rival=FULL_HAND), "meld 4S 5S 6S"),
        (position("AS 2S 3S AH AD 9C"), "meld AS AH AD"),
        (position("KS KH 7D 8D QC"), "discard QC"),
    ],
)
def test_plain_choices(level, deal, move):
    assert choice(level, deal) == move


def test_only_the_expert_keeps_melds_back_and_only_while_it_is_safe():
    kings = partial(position, "KS KH KC 2H 9S", pile="5H")
    assert choice(Level.STEADY, kings(rival=FULL_HAND)) == "meld KS KH KC"
    assert choice(Level.EXPERT, kings(rival=FULL_HAND)) in ("discard 2H", "discard 9S")
    assert choice(Level.EXPERT, kings(rival="2C 4D 6C")) == "meld KS KH KC"
    assert choice(Level.EXPERT, kings(rival=FULL_HAND, stock="3H")) == "meld KS KH KC"


def test_only_the_expert_gives_up_a_pair_whose_cards_are_buried():
    deal = position("KS KH 4D 5D", pile="KC KD 9H")
    assert choice(Level.STEADY, deal) in ("discard 4D", "discard 5D")
    assert choice(Level.EXPERT, deal) in ("discard KS", "discard KH")


def test_only_the_expert_takes_a_card_to_build_on_and_only_with_time_to_finish():
    king = partial(position, "KS 2H 5D 9C", pile="KH", rival=FULL_HAND, drawn=False)
    assert choice(Level.STEADY, king()) == "draw stock"
    assert choice(Level.EXPERT, king()) == "draw discard"
    assert choice(Level.EXPERT, king(stock="3H")) == "draw stock"


def test_the_expert_gives_up_a_high_pair_when_the_stock_is_gone():
    kings = partial(position, "KS KH 2H 5D", pile="9H", rival=FULL_HAND)
    assert choice(Level.EXPERT, kings()) in ("discard 2H", "discard 5D")
    assert choice(Level.EXPERT, kings(stock="")) in ("discard KS", "discard KH")


def rival_has_taken_a_king():
    deal = position("KS KH 2H 7S", rival=FULL_HAND, pile="5H", stock="5C 3D")
    return after(deal, "discard KH", "draw discard", "discard 8D", "draw stock")


def test_memory_follows_what_the_rival_took_and_let_go():
    memory = Memory.of(rival_has_taken_a_king().view(0))
    held = memory.with_next
    assert held[card("KH")] == 1
    assert held[card("KC")] > held[card("3C")] > held[card("8C")]
    assert sum(held.values()) == pytest.approx(6)
    assert not {card("KH"), card("8D"), card("KS")} & set(memory.unseen)


def test_only_the_expert_keeps_a_card_that_the_rival_is_collecting():
    assert choice(Level.STEADY, rival_has_taken_a_king()) == "discard KS"
    assert choice(Level.EXPERT, rival_has_taken_a_king()) != "discard KS"


@pytest.mark.parametrize(
    ("strong", "weak"), [(Level.STEADY, Level.RANDOM), (Level.EXPERT, Level.STEADY)]
)
def test_each_level_outscores_the_one_below(strong, weak):
    margin = 0
    for seat in (0, 1):

        def player(view, rng, seat=seat):
            return SATAMATAKS.computers[strong if view.seat == seat else weak](view, rng)

        for seed in range(30):
            *_, end = played_out(player, Rules(), 2, seed)
            margin += end.scores()[seat] - end.scores()[1 - seat]
    assert margin > 0
