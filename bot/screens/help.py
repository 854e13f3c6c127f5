"""How to play: /help, and the lessons."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.game import AnyGame
from bot.screens.game import Look, screens_of
from bot.screens.language import _, any_of
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.text import aside, lines, paragraphs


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


def _heading(game: AnyGame) -> str:
    screens = screens_of(game)
    commands = (f"`/{command}`" for command in screens.commands)
    return " ".join((f"**{_(screens.title)}**", *commands))


def _learn(game: AnyGame) -> Button:
    label = _("Learn {game}").format(game=_(screens_of(game).title))
    return Button(label, action(Verb.LESSON, game.name, ""), Style.PRIMARY)
