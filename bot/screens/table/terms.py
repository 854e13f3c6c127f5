"""A match's progress, clock and hints, and what it counts for, in words."""

from collections.abc import Sequence

from bot.games.game import Level, Scores
from bot.screens.game import screens_of
from bot.screens.language import N_, _
from bot.tables.clock import TurnTime
from bot.tables.setup import Setup
from bot.tables.views import TableView

CLOCK_NAMES: dict[TurnTime, str] = {
    "30s": N_("30 seconds a turn"),
    "2m": N_("2 minutes a turn"),
    "10m": N_("10 minutes a turn"),
    "1d": N_("A day a turn"),
    "off": N_("No turn clock"),
}

LEVEL_NAMES = {Level.RANDOM: N_("Easy"), Level.STEADY: N_("Steady"), Level.EXPERT: N_("Expert")}


def deal_after(setup: Setup, earlier: Sequence[Scores]) -> str:
    """Name the deal that follows these, as in "Deal 2 of 5"."""
    screens = screens_of(setup.game)
    if screens.breaks_tie(setup.rules, earlier):
        return _("Tie-break deal")
    return screens.progress(setup.rules, len(earlier) + 1)


def hints(table: TableView) -> str:
    return _("hints on") if table.hints else _("no hints")


def stakes(table: TableView) -> str:
    if table.setup.stakes.practice:
        return _("Practice")
    if table.setup.stakes.friendly:
        return _("Friendly, unrated")
    return _("Rated") if table.rated else _("Unrated")
