"""How to play, and the rules in force."""

from collections.abc import Iterable

from bot.games.game import AnyGame
from bot.games.options import Options
from bot.screens.game import screens_of
from bot.screens.language import N_, _
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.text import dotted, lines, paragraphs
from bot.tables.options import TableRules

_CLOCKS = {
    "30s": N_("30 seconds a turn"),
    "2m": N_("2 minutes a turn"),
    "10m": N_("10 minutes a turn"),
    "1d": N_("A day a turn"),
    "off": N_("No turn clock"),
}
_HINTS = {
    "casual": N_("hints with computers"),
    "always": N_("hints always"),
    "never": N_("no hints"),
}


def how_to_play(games: Iterable[AnyGame]) -> Private:
    games = list(games)
    return Private(
        title=_("How to play"),
        text=paragraphs(
            lines(
                _("1. `/satti new` opens a table. Friends tap **Join**, or you **Add computer**."),
                _("2. Tap **Start**. Your hand appears here, for your eyes only, and in a DM."),
                _("3. On your turn, tap a card. **My hand** brings your cards back at any time."),
            ),
            *(lines(_heading(game), _(screens_of(game).summary)) for game in games),
            _("Also: `/rules` `/scores` `/stats` `/leaderboard` `/history` `/preferences`"),
        ),
        rows=rows_of(*map(_learn, games)),
    )


def rules(in_force: Iterable[tuple[AnyGame, Options]], table: TableRules, *, own: bool) -> Private:
    """`own` says that these are one table's rules, rather than the server's."""
    sections = (
        lines(f"**{_(screens_of(game).title)}**", screens_of(game).rules_text(options))
        for game, options in in_force
    )
    return Private(
        title=_("Rules at this table") if own else _("Rules for new tables"),
        text=paragraphs(*sections),
        footer=dotted(
            _(_CLOCKS[table.clock]),
            _(_HINTS[table.hints]),
            _("automatic passing") if table.auto_pass else "",
        ),
    )


def _heading(game: AnyGame) -> str:
    screens = screens_of(game)
    commands = (f"`/{command}`" for command in (f"{game.name} new", *screens.commands))
    return " ".join((f"**{_(screens.title)}**", *commands))


def _learn(game: AnyGame) -> Button:
    label = _("Learn {game}").format(game=_(screens_of(game).title))
    return Button(label, action(Verb.LESSON, game.name, ""), Style.PRIMARY)
