"""How to play, and the rules in force."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

from bot.games.game import AnyGame
from bot.games.options import Options
from bot.screens.game import Look, screens_of
from bot.screens.language import N_, _, any_of
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.terms import CLOCK_NAMES
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.options import TableRules
from bot.tables.views import TableView

_HINTS = {
    "casual": N_("hints with computers"),
    "always": N_("hints always"),
    "never": N_("no hints"),
}


class Whose(Enum):
    """Which rules are being shown."""

    TABLE = N_("Rules at this table")
    TOURNAMENT = N_("Rules in this tournament")
    DAILY = N_("Rules of the daily")
    SERVER = N_("Rules for new tables")
    STANDARD = N_("Standard rules")


_PREFACES = {
    Whose.STANDARD: N_("A server may have its own. Use `/rules` there to read them."),
    Whose.DAILY: N_(
        "The daily is three deals, whatever is said below about a match's end, and your score is "
        "your lead. House rules don't apply."
    ),
}


def how_to_play(games: Iterable[AnyGame], privacy_url: str | None) -> Private:
    """With no embed, as it tells people whose app hides those what to do."""
    games = list(games)
    opening = any_of(f"`/{game.name} new`" for game in games)
    privacy = _("Privacy policy: {link}").format(link=f"<{privacy_url}>") if privacy_url else ""
    return Private(
        paragraphs(
            lines(
                _("**How to play**"),
                _(
                    "1. In a server, {commands} opens a table. Friends tap **Join**, or you "
                    "**Add computer**."
                ).format(commands=opening),
                _("2. Tap **Start**. Your hand appears for your eyes only, there and in a DM."),
                _("3. On your turn, tap a move. **My hand** or `/hand` brings your cards back."),
                _("On your own? `/solo` deals at once, anywhere, and only you can see it."),
                _("`/daily` gives everyone the same cards for a day. Can you beat the expert?"),
            ),
            *(lines(_heading(game), _(screens_of(game).summary)) for game in games),
            lines(
                _("**Get better** `/learn` `/hint` `/review`"),
                _("**This match** `/table` `/rules` `/scores`"),
                _("**This server** `/tournament new` `/stats` `/leaderboard` `/history`"),
                _("**You** `/games` `/preferences` `/forgetme`"),
            ),
            lines(cards_hidden(), privacy),
        ),
        rows=rows_of(*map(_learn, games), Button(_("Play solo"), action(Verb.SOLO), Style.SUCCESS)),
    )


def lesson(game: AnyGame, step: str, look: Look) -> Private:
    """A game's last page has no controls of its own, and gains the way to a match."""
    page = screens_of(game).lesson(step, look)
    if page.rows:
        return page
    ready = _("Ready? The button deals a match that only you can see, with hints and no clock.")
    button = Button(_("Play against computers"), action(Verb.SOLO, game.name), Style.SUCCESS)
    return replace(page, text=paragraphs(page.text, ready), rows=((button,),))


def cards_hidden() -> str:
    return aside(_("Can't see your cards? Use `/preferences text_only:True`."))


def rules(in_force: Iterable[tuple[AnyGame, Options]], table: TableRules, whose: Whose) -> Private:
    sections = (
        lines(f"**{_(screens_of(game).title)}**", screens_of(game).rules_text(options))
        for game, options in in_force
    )
    preface = _(_PREFACES[whose]) if whose in _PREFACES else ""
    return Private(
        title=_(whose.value),
        text=paragraphs(preface, *sections),
        footer=dotted(
            _(CLOCK_NAMES[table.clock]),
            _(_HINTS[table.hints]),
            _("automatic passing") if table.auto_pass else "",
        ),
    )


def leading_to(screen: Private, private: TableView) -> Private:
    """For someone whose own match may have other rules than these."""
    label = _(Whose.DAILY.value) if private.setup.daily else _("Rules of my solo match")
    return replace(screen, rows=((Button(label, action(Verb.RULES, private.id)),),))


def _heading(game: AnyGame) -> str:
    screens = screens_of(game)
    commands = (f"`/{command}`" for command in screens.commands)
    return " ".join((f"**{_(screens.title)}**", *commands))


def _learn(game: AnyGame) -> Button:
    label = _("Learn {game}").format(game=_(screens_of(game).title))
    return Button(label, action(Verb.LESSON, game.name, ""), Style.PRIMARY)
