"""The welcome, and the screens that it leads to, fit Discord and are in words."""

import re
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from bot.app.calling import MOST_CALLED, MOST_OPEN
from bot.competitions.tournaments.tournament import Entrant, Plan, Tournament
from bot.games.game import Level
from bot.games.options import options_of
from bot.games.registry import GAMES
from bot.screens import welcome
from bot.screens.language import speaking
from bot.screens.player import my_tables
from bot.screens.player.open_seats import with_friends
from bot.screens.settings.personal import preferences
from bot.screens.settings.table import read_only, settings
from bot.screens.table import calls
from bot.screens.table.lobby import lobby
from bot.tables.lobby import invite, open_table
from bot.tables.options import Language, Preferences
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup
from bot.tables.views import table_view
from tests.screens.limits import assert_fits, buttons_of, menus_of

ALL = list(GAMES.values())
ID = 2**63 - 1
"""As long as any of Discord's."""
PEOPLE = [Person(ID - n, letter * 32, handle=letter * 32) for n, letter in enumerate("abcd")]


@pytest.fixture(params=get_args(Language), autouse=True)
def language(request):
    with speaking(request.param):
        yield request.param


def setup_of(game):
    return Setup(game, game.rules()).in_channel(Channel(ID, ID))


def words_on(screen):
    choices = [choice for menu in menus_of(screen) for choice in menu.choices]
    labels = [each.label for each in (*buttons_of(screen), *choices)]
    return "\n".join([screen.text, *labels, *(each.description or "" for each in choices)])


def test_the_welcome_and_help_have_the_same_picture_and_doors():
    public, private = welcome.welcome(), welcome.in_private("https://example.org/privacy")
    assert (public.picture, public.rows[:-1]) == (private.picture, private.rows)
    assert public.picture.draw().startswith(b"\x89PNG")
    doors = "friends which_game:solo which_game:daily which_game:learn notify everything_else"
    assert [button.action for button in buttons_of(public)] == [*doors.split(), "server"]
    assert_fits(public)
    assert_fits(private)


def test_every_choice_behind_them_fits():
    for purpose in get_args(welcome.Purpose):
        assert_fits(welcome.which_game(purpose, ALL))
    for in_server, manager in product((False, True), repeat=2):
        assert_fits(welcome.everything_else(ALL[0], in_server=in_server, manager=manager))
    for game, level in product(ALL, Level):
        for seats in game.seats:
            screen = welcome.rivals(ALL, game, seats - 1, level)
            assert_fits(screen)
            assert [sum(c.chosen for c in menu.choices) for menu in menus_of(screen)] == [1] * 3


def test_every_preference_can_be_changed_on_one_page_in_words():
    offered = []
    for game in (None, *ALL):
        [menu] = menus_of(preferences(Preferences(), Preferences(), game))
        offered += [choice.value for choice in menu.choices]
    for option in options_of(Preferences):
        for value in option.choices or (False, True):
            assert offered.count(f"{option.name} {value}") == (value != option.default)
            changed = Preferences(**{option.name: value})
            screen = preferences(changed, changed)
            assert_fits(screen)
            assert "✅" in screen.text
            assert not re.search(r"_|`|True|False|\bauto\b", words_on(screen))


@pytest.mark.parametrize("game", ALL, ids=GAMES)
@pytest.mark.parametrize("computers", [0, 1])
def test_a_lobby_and_its_settings_fit_under_every_preset(game, computers):
    for preset, only in product((None, *game.presets), (False, True)):
        setup = replace(setup_of(game).with_preset(preset), invited_only=only)
        opened = open_table(10**13, setup, PEOPLE[:2], computers, 0)
        table = table_view(invite(opened, 0, PEOPLE[0], PEOPLE[2]))
        for screen in settings(table), read_only(table), lobby(table, (), can_call=True):
            assert_fits(screen)
        assert not re.search("_|`|True|False", words_on(settings(table)))


@pytest.mark.parametrize("own", [0, 5, 10])
def test_the_longest_lists_of_tables_fit_and_each_seat_listed_has_its_button(own):
    setup = setup_of(GAMES["satti"])
    tables = [
        table_view(open_table(10**13 + n, setup, PEOPLE, 0, 0)) for n in range(own + MOST_OPEN)
    ]
    entrants = (Entrant(1, "Sara"),)
    tournaments = [Tournament(n, setup, Plan(), entrants, active_at=0) for n in range(3)]
    found, open_seats = [(table, True) for table in tables[:own]], (tables[own:], tournaments)
    for screen in (
        my_tables.games(PEOPLE[0].id, found, *open_seats),
        with_friends(ALL, *open_seats),
    ):
        assert_fits(screen)
        for mark in re.findall("`([A-Z])`", screen.text):
            assert any(mark in button.label.split() for button in buttons_of(screen))


def test_a_call_with_every_mention_fits_one_message():
    people = range(ID - MOST_CALLED, ID)
    by = Person(ID, "@" + "_" * 31, handle="_" * 32)
    call = calls.call(ID, people, by, f"Satamataks tournament · <#{ID}>", "join:1")
    assert len(re.findall(r"<@&?\d+>", call.text)) == MOST_CALLED + 1
    assert_fits(call)
