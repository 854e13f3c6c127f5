"""The bot's own screens, of tables that exist nowhere."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import Plan, Tournament, TournamentView
from bot.games.game import AnyGame, Level
from bot.games.record import record_of
from bot.games.registry import GAMES
from bot.screens.art.emojis import WRITTEN
from bot.screens.game import screens_of
from bot.screens.player import panel
from bot.screens.records import history
from bot.screens.screen import LONGEST_ACTION, Menu, Public, Row, Screen, Verb, action
from bot.screens.settings.table import settings
from bot.screens.table import board, calls, ending, reminders, results
from bot.screens.table.lobby import lobby as lobby_screen
from bot.screens.tournament.message import message as tournament_screen
from bot.screens.welcome import welcome
from bot.tables import lobby, play
from bot.tables.options import Preferences
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup
from bot.tables.table import Table
from bot.tables.views import past_position, player_view, table_view, view_on_turn

_PEOPLE = [Person(number, f"Sample {number}") for number in (1, 2, 3)]


class Sample(NamedTuple):
    """One kind of message to try."""

    name: str
    screens: list[Screen]
    """The first is posted, and is edited into each of the others."""


def every_kind() -> Iterator[Sample]:
    for game in GAMES.values():
        yield from _of_game(game)
    first = next(iter(GAMES.values()))
    yield _sample("Tournament", *_tournament(first))
    yield reminder()
    yield _sample("Welcome (picture with no embed)", welcome(), welcome())
    call = calls.call(1, (), _PEOPLE[0], screens_of(first).title, action(Verb.JOIN, 0))
    yield _sample("Call for players", call, call)


def reminder() -> Sample:
    table = _dealt(_lobby(next(iter(GAMES.values()))))
    warned = play.remind(play.remind(table, time.time()), time.time())
    screens = (reminders.reminder(table_view(each), 1, in_dm=False) for each in (table, warned))
    return _sample("Reminder", *screens)


def every_emoji() -> Sample:
    written = list(WRITTEN.values())
    # Half at a time, as all would be too long for one message.
    return _sample("Emojis", *(Public(f"Sample: {' '.join(written[n::2])}") for n in (0, 1)))


def _of_game(game: AnyGame) -> Iterator[Sample]:
    title, now, waiting = screens_of(game).title, time.time(), _lobby(game)
    joined = lobby.add_computer(waiting, now, _PEOPLE[0])
    lobby_shown = lobby_screen(table_view(waiting), (), can_call=True)
    yield _sample(f"{title} lobby (buttons, menus)", lobby_shown, settings(table_view(joined)))

    dealt = over = _dealt(waiting)
    while over.turn is not None:
        move = game.computers[Level.STEADY](view_on_turn(over), Random(0))
        over = play.make_move(over, now, move)
    last_deal = partial(past_position, over, 1)
    yield _sample(
        f"{title} table and results (picture)",
        board.board(table_view(dealt), None),
        results.deal_result(last_deal()),
        ending.final(table_view(play.call_off(over, now)), last_deal),
    )

    framing = panel.Framing(Preferences(), in_dm=False)
    on_turn = player_view(dealt, dealt.awaited or _PEOPLE[0].id)
    record = record_of(over.require_match(), [person.name for person in _PEOPLE])
    yield _sample(
        f"{title} hand and record (file)",
        panel.panel(on_turn, None, last_deal, framing),
        history.download(table_view(over), record),
    )


def _setup(game: AnyGame) -> Setup:
    return Setup(game, game.rules()).in_channel(Channel(1, 1))


def _lobby(game: AnyGame) -> Table:
    return lobby.open_table(0, _setup(game), _PEOPLE, 0, time.time())


def _dealt(table: Table) -> Table:
    now = time.time()
    return play.deal_if_due(lobby.start(table, now, _PEOPLE[0]), now, Random(0), 0)


def _tournament(game: AnyGame) -> Iterator[Screen]:
    now = time.time()
    entering = Tournament(0, _setup(game), Plan(), (), now)
    for person in _PEOPLE:
        entering = steps.join(entering, now, person)
    begun = steps.start(entering, now, _PEOPLE[0], Random(0))
    [fixture] = begun.unreported
    ended = steps.end(steps.report(begun, now, fixture, (1, 2, 3), ()), now, _PEOPLE[0])
    return (
        tournament_screen(TournamentView(each, {}), can_call=True)
        for each in (entering, begun, ended)
    )


def _sample(name: str, *screens: Screen) -> Sample:
    return Sample(name, [replace(each, rows=tuple(map(_inert, each.rows))) for each in screens])


def _inert(row: Row) -> Row:
    """Give a row's controls a verb that a running bot does not know, so that they do nothing."""

    def dead(live: str) -> str:
        return f"sample:{live}"[:LONGEST_ACTION]

    if isinstance(row, Menu):
        return replace(row, action=dead(row.action))
    return tuple(replace(button, action=dead(button.action)) for button in row)
