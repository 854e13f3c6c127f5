"""In every game and language, screens leak nothing and stay within Discord's limits."""

from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from time import time
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.game import Improvement, Level
from bot.games.registry import GAMES
from bot.games.review import Losses, Review
from bot.screens.game import Controls, Look, screens_of
from bot.screens.language import speaking
from bot.screens.player.panel import Framing
from bot.screens.records import history, puzzle, review
from bot.screens.screen import Verb
from bot.screens.table import board, ending, players, results
from bot.tables.clock import Clock
from bot.tables.ending import Ending
from bot.tables.options import Language, Preferences
from bot.tables.past import past_moves
from bot.tables.result import placed
from bot.tables.roster import Player, Roster
from bot.tables.setup import Channel, Setup, Stakes
from bot.tables.table import Table
from bot.tables.views import Views, open_hands, past_position, table_view
from cogs.delivery.live.screens import Drafts, private_screen
from tests.positions import empty_matches, played, with_hidden_cards_swapped
from tests.screens import limits

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
seeds = st.integers(0, 2**32).map(Random)
LONGEST_NAME = "_" * 32


def table_of(match, practice=False):
    players = tuple(Player(seat, seat + 1, LONGEST_NAME) for seat in range(match.seats))
    setup = Setup(match.game, match.rules, stakes=Stakes(practice=practice)).in_channel(
        Channel(1, 2**63)
    )
    return Table(10**13, setup, Roster(players), Clock(0, 0), match)


def screen_for(table, seat):
    """A seat's panel or, for None, the public table."""
    if seat is None:
        return board.board(table_view(table), open_hands(table))
    return private_screen(
        Drafts(time), Views(table).of(seat + 1), Framing(Preferences(), in_dm=True)
    )


def assert_fits(screen):
    limits.assert_fits(screen)
    limits.assert_cards_are_borne(screen)


def drafts_on(screen):
    """Those that one tap, or one pick from a menu, would lead to."""
    actions = [button.action for button in limits.buttons_of(screen) if button.enabled]
    actions += [f"{menu.action}:{menu.choices[0].value}" for menu in limits.menus_of(screen)]
    return [tuple(each.split(":")[3:]) for each in actions if each.startswith(Verb.DRAFT)]


def assert_review_fits(table, rng):
    """As if every move of the first deal had been a mistake."""
    moves, game = past_moves(table, 1, 1), table.setup.game
    advice = game.advise(moves[0].seen.own, rng)
    mistakes = [Improvement(number, advice, 1.0) for number in range(len(moves))]
    found = Review(len(moves), Losses(1, 2), mistakes)
    deal = review.Reviewed(table_view(table), 1, moves, 0, found)
    assert_fits(review.summary(deal, 1))
    for mistake in mistakes:
        assert_fits(puzzle.puzzle(deal, mistake, review.frame(deal, mistake), Look()))
    assert_fits(puzzle.answer(deal, mistakes[0], review.frame(deal, mistakes[0]), Look()))


@settings(max_examples=20)
@given(data=st.data(), rng=seeds, moves=st.integers(1, 40))
def test_swapping_the_cards_that_a_viewer_cannot_see_changes_nothing_they_are_shown(
    game, data, rng, moves
):
    *_, match = (m for m in islice(played(data.draw(empty_matches(game)), rng), moves) if m.deal)
    for viewer in {None, 0, match.turn}:
        swapped = with_hidden_cards_swapped(match, viewer, rng)
        seen, seen_after = (screen_for(table_of(m), viewer) for m in (match, swapped))
        assert seen == seen_after
        assert seen.picture.draw() == seen_after.picture.draw()


@pytest.mark.parametrize("language", get_args(Language))
@settings(max_examples=4)
@given(data=st.data(), rng=seeds)
def test_every_screen_of_a_match_fits(game, language, data, rng):
    with speaking(language):
        for match in played(data.draw(empty_matches(game)), rng, Level.STEADY):
            table = table_of(match, practice=True)
            if match.deal:
                for viewer in (None, match.turn):
                    assert_fits(screen_for(table, viewer))
            else:
                position = past_position(table, len(match.scores))
                assert_fits(results.deal_result(position))
                assert_fits(history.replay(position, Look()))
        over = table_view(placed(replace(table, ending=Ending.WON)))
        assert_fits(ending.final(over, lambda: position))
        assert_fits(history.sheet(over, 1, now=0, listed_at=0, referee=True))
        assert_review_fits(table, rng)


@settings(max_examples=4)
@given(data=st.data(), rng=seeds)
def test_a_control_that_names_a_card_bears_it_at_every_step_of_a_turn(game, data, rng):
    borne = set()
    for match in islice(played(data.draw(empty_matches(game)), rng), 40):
        if match.deal:
            look = players.look_at(table_view(table_of(match)), Look())
            panel = partial(screens_of(game).panel, match.deal.view(match.turn), look=look)
            for draft in ((), *drafts_on(panel(Controls(1, "1.0")))):
                shown = panel(Controls(1, "1.0", draft))
                limits.assert_cards_are_borne(shown)
                borne |= {button.card for button in limits.buttons_of(shown)}
    assert borne - {""}


@pytest.mark.parametrize("language", get_args(Language))
def test_every_page_of_the_lesson_fits(game, language):
    steps, seen = [""], set()
    with speaking(language):
        while steps:
            page = screens_of(game).lesson(step := steps.pop(), Look())
            assert_fits(page)
            seen.add(step)
            if "❌" not in page.text:
                steps += [button.action.split(":")[2] for button in limits.buttons_of(page)]
    assert len(seen) > 5
