"""What must hold in every game, under every mix of its house rules."""

from contextlib import suppress
from itertools import islice, product
from random import Random
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.cards import shuffled
from bot.games.game import Level, Refusal
from bot.games.options import options_of
from bot.games.record import read_record, record_of, referee
from bot.games.registry import GAMES
from tests.positions import ALL_CARDS, empty_matches, played, with_hidden_cards_swapped

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
seeds = st.integers(0, 2**32).map(Random)


@settings(max_examples=40)
@given(data=st.data(), rng=seeds)
def test_a_match_keeps_its_cards_ends_and_replays_to_the_same_result(game, data, rng):
    start = data.draw(empty_matches(game))
    for match in islice(played(start, rng), 20_000):
        if match.deal:
            assert sorted(ALL_CARDS[game.name](match.deal)) == sorted(match.cards)
    assert match.winners
    record = record_of(match, ["someone"] * match.seats).model_dump_json().encode()
    again = referee(read_record(record))
    assert (again.scores, again.winners, again.rules) == (match.scores, match.winners, match.rules)


@settings(max_examples=25)
@given(data=st.data(), rng=seeds)
def test_the_seat_on_turn_always_has_a_move_and_only_legal_moves_are_taken(game, data, rng):
    seen = set()
    for match in islice(played(data.draw(empty_matches(game)), rng), 60):
        if match.deal is None:
            break
        offers = [game.legal(match.deal.view(seat)) for seat in range(match.seats)]
        assert [bool(offer) for offer in offers] == [s == match.turn for s in range(match.seats)]
        for move in offers[match.turn]:
            match.after(game.read_move(game.write_move(move)))
        # One that is not offered is refused, unless it only spells an offered one differently.
        outcomes = [match.deal.after(move) for move in offers[match.turn]]
        for move in sorted(seen - set(offers[match.turn]), key=game.write_move)[:20]:
            with suppress(Refusal):
                assert match.deal.after(move) in outcomes
        seen |= set(offers[match.turn])


def every_mix(game):
    """Of the options that change how a deal is played. The numbers only count its result."""
    options = [option for option in options_of(game.rules) if not option.span]
    values = (
        dict.fromkeys(each.choices[:1] + each.choices[-1:]) or (False, True) for each in options
    )
    for mix in product(*values):
        yield game.rules(**{option.name: value for option, value in zip(options, mix, strict=True)})


def test_no_mix_of_rules_lets_players_stall_a_deal(game):
    """They pass, or leave the stock alone, whenever they may."""
    for seed, rules in enumerate(every_mix(game)):
        rng = Random(seed)
        seats = rng.choice(game.seats)
        deal = game.deal(rules, seats, 0, shuffled(rng, game.cards(rules, seats)))
        for _ in range(4000):
            if deal.turn is None:
                break
            moves = game.legal(deal.view(deal.turn))
            slow = [m for m in moves if game.write_move(m).startswith(("pass", "draw discard"))]
            deal = deal.after(rng.choice(slow or moves))
        assert deal.turn is None, rules


def test_steady_still_plays_as_it_did_when_it_was_released(game):
    released, made = {"satti": 3803795729, "satamataks": 1878331280}, []
    if game.name not in released:
        pytest.skip("not released yet")
    for seed in range(30):
        rng = Random(seed)
        deal = game.deal(game.rules(), 2 + seed % 3, 0, shuffled(rng))
        while deal.turn is not None:
            made.append(game.computers[Level.STEADY](deal.view(deal.turn), rng))
            deal = deal.after(made[-1])
    digest = crc32(" ".join(map(game.write_move, made)).encode())
    assert digest == released[game.name]


@pytest.mark.parametrize("level", Level)
@settings(max_examples=8)
@given(data=st.data(), rng=seeds, moves=st.integers(1, 12))
def test_no_computer_and_no_hint_depends_on_hidden_cards(game, level, data, rng, moves):
    *_, match = (m for m in islice(played(data.draw(empty_matches(game)), rng), moves) if m.deal)
    views = [
        m.deal.view(m.turn) for m in (match, with_hidden_cards_swapped(match, match.turn, rng))
    ]
    choose = game.advise if level is Level.EXPERT else game.computers[level]
    assert views[0] == views[1]
    assert choose(views[0], Random(1)) == choose(views[1], Random(1))


@settings(max_examples=5)
@given(data=st.data(), rng=seeds)
def test_no_hidden_card_is_in_a_repr(game, data, rng):
    match = next(played(data.draw(empty_matches(game)), rng))
    swapped = with_hidden_cards_swapped(match, None, rng)
    assert swapped.deal != match.deal
    for of in (repr, lambda m: repr(m.deal), lambda m: repr(m.deal.view(0))):
        assert of(swapped) == of(match)
