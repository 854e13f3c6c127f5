"""How to play: /help, and the lessons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.game import AnyGame
from bot.screens.game import Look, screens_of
from bot.screens.language import _, any_of
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.text import aside, lines, paragraphs


def how_to_play(games: Sequence[AnyGame], privacy_url: str | None) -> Private:
    """Show /help. It has no embed, as it tells people whose app hides those what to do."""
    solo = _("**Play solo** opens your private match of {game} at once. Tap a card to play it.")
    friends = _(
        "With friends, {commands} opens a table in a server. They tap **Join**, and you **Start**."
    )
    privacy = _("Privacy policy: {link}").format(link=f"<{privacy_url}>") if privacy_url else ""
    return Private(
        paragraphs(
            lines(_("**How to play**"), solo.format(game=_(screens_of(games[0]).title))),
            friends.format(commands=any_of(f"`/{game.name} new`" for game in games)),
            lines(*map(_heading, games), _("**Get better** `/learn` `/hint` `/review`")),
            lines(cards_hidden(), aside(_("`/forgetme` deletes your data.")), privacy),
        ),
        rows=(
            (_play_solo(), Button(_("All commands"), action(Verb.COMMANDS))),
            *rows_of(*map(_learn, games)),
        ),
    )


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
                _("**Admins** `/houserules show` `/referee list`"),
            ),
        ),
        rows=((_play_solo(), Button(_("Back"), action(Verb.HELP))),),
    )


def lesson(game: AnyGame, step: str, look: Look) -> Private:
    """Show a page of a lesson. The last has no controls, and gains the way to a match."""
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


def _play_solo() -> Button:
    return Button(_("Play solo"), action(Verb.SOLO), Style.SUCCESS)


def _learn(game: AnyGame) -> Button:
    label = _("Learn {game}").format(game=_(screens_of(game).title))
    return Button(label, action(Verb.LESSON, game.name, ""))
