"""What a tournament's screens and those of its tables have in common."""

from fractions import Fraction

from bot.games.game import AnyGame
from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Verb, action
from bot.tables.setup import Fixture


def name(game: AnyGame) -> str:
    return _("{game} tournament").format(game=_(screens_of(game).title))


def table_name(fixture: Fixture) -> str:
    """And that of its thread."""
    if fixture.play_off:
        return _("Play-off")
    return _("Round {round} · Table {table}").format(round=fixture.round, table=fixture.number)


def figure(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"


def standings_button(tournament: int) -> Button:
    return Button(_("Standings"), action(Verb.STANDINGS, tournament))
