"""How to play: the list of commands, and the lessons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.game import AnyGame
from bot.screens.game import Look, screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action
from bot.screens.text import aside, lines, paragraphs


def all_commands(games: Sequence[AnyGame]) -> Private:
    return Private(
        paragraphs(
            *(lines(_heading(game), _(screens_of(game).summary)) for game in games),
            lines(
                _("**Play** `/solo` `/daily` `/tournament new`"),
                _("**This match** `/hand` `/table` `/rules` `/scores`"),
                _("**Get better** `/learn` `/hint` `/review`"),
                _("**This server** `/stats` `/leaderboard` `/history`"),
                _("**You** `/games` `/preferences` `/forgetme`"),
                _("**Admins** `/menu` `/houserules show` `/referee list`"),
            ),
        ),
        rows=((Button(_("Back"), action(Verb.HELP)),),),
    )


def lesson(game: AnyGame, step: str, look: Look) -> Private:
    """Show a page of a lesson. The last has no controls, and gains the way to a match."""
    page = screens_of(game).lesson(step, look)
    if page.rows:
        return page
    ready = _(
        "Ready? The green button deals a match that only you can see, with hints and no clock."
    )
    button = Button(_("Play against computers"), action(Verb.SOLO, game.name), Style.SUCCESS)
    more = (
        Button(_(name), action(Verb.LESSON, game.name, first))
        for first, name in screens_of(game).more_lessons.items()
        if not step.startswith(first)
    )
    return replace(page, text=paragraphs(page.text, ready), rows=((button, *more),))


def cards_hidden() -> str:
    return aside(_("Can't see your cards? Use `/preferences text_only:True`."))


def _heading(game: AnyGame) -> str:
    screens = screens_of(game)
    commands = (f"`/{command}`" for command in (f"{game.name} new", *screens.commands))
    return " ".join((f"**{_(screens.title)}**", *commands))
