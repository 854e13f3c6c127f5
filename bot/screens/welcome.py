"""The welcome, /help, and the choices that their buttons lead to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.games.game import AnyGame, Level
from bot.screens.art.banner import draw_banner
from bot.screens.game import screens_of, title_of
from bot.screens.help import cards_hidden
from bot.screens.kit.buttons import play_solo, play_with_friends
from bot.screens.language import N_, _, ngettext
from bot.screens.screen import (
    Button,
    Choice,
    Menu,
    Picture,
    Private,
    Public,
    Row,
    Style,
    Verb,
    action,
    rows_of,
)
from bot.screens.settings import server
from bot.screens.table.terms import LEVEL_NAMES
from bot.screens.table.wording.daily import my_dailies
from bot.screens.table.wording.solo import rivals_value
from bot.screens.text import aside, lines, paragraphs

Purpose = Literal["solo", "daily", "learn", "tournament"]
"""What a game is being chosen for."""

_QUESTIONS: dict[Purpose, str] = {
    "solo": N_("**Play solo.** Only you see the match, and there is no clock. Which game?"),
    "daily": N_(
        "**The daily** is three deals, the same for everyone, with one attempt a day. Which game?"
    ),
    "learn": N_("**Learn** in two minutes, by tapping. Which game?"),
    "tournament": N_(
        "**A tournament** is three rounds at many tables. It opens here, for anyone to join, and "
        "you start it. Which game?"
    ),
}


def welcome() -> Public:
    """Show the welcome. It has no embed, so its words are large and no app hides them."""
    for_admins = aside(
        _("Admins: **Server setup** turns on a morning post and sets your time zone.")
    )
    rows = (*_main_buttons(), (server.button(),))
    return Public(paragraphs(_greeting(), for_admins), picture=_banner(), rows=rows)


def in_private(privacy_url: str | None) -> Private:
    """Show /help: the welcome, and the small print."""
    privacy = _("Privacy policy: {link}").format(link=f"<{privacy_url}>") if privacy_url else ""
    small_print = lines(cards_hidden(), aside(_("`/forgetme` deletes your data.")), privacy)
    return Private(paragraphs(_greeting(), small_print), picture=_banner(), rows=_main_buttons())


def which_game(purpose: Purpose, games: Sequence[AnyGame]) -> Private:
    buttons = [Button(title_of(game), _opening(purpose, game), Style.SUCCESS) for game in games]
    choose = Button(_("Choose opponents"), action(Verb.RIVALS))
    return Private(
        paragraphs(_(_QUESTIONS[purpose]), *map(in_a_line, games)),
        rows=(*rows_of(*buttons), *rows_of(*([choose] if purpose == "solo" else []))),
    )


def in_a_line(game: AnyGame) -> str:
    screens = screens_of(game)
    return f"**{_(screens.title)}:** {_(screens.pitch or screens.summary)}"


def rivals(games: Sequence[AnyGame], game: AnyGame, computers: int, level: Level) -> Private:
    """Offer a solo match's choices. Each line of a menu stands for all three."""

    def choice(label: str, of: AnyGame = game, count: int = computers, at: Level = level) -> Choice:
        count = min(max(count, of.seats[0] - 1), of.seats[-1] - 1)
        chosen = (of, count, at) == (game, computers, level)
        return Choice(label, rivals_value(of, count, at), chosen=chosen)

    counted = (
        choice(ngettext("{count} computer", "{count} computers", n).format(count=n), count=n)
        for n in range(game.seats[0] - 1, game.seats[-1])
    )
    menus = {
        _("Game"): (choice(title_of(each), of=each) for each in games),
        _("How many computers"): counted,
        _("How well they play"): (choice(_(name), at=each) for each, name in LEVEL_NAMES.items()),
    }
    deal = Button(_("Deal"), action(Verb.SOLO, game.name, computers, level), Style.SUCCESS)
    return Private(
        _("Choose your opponents, and tap **Deal**."),
        rows=(
            *(
                Menu(placeholder, action(Verb.RIVALS, number), tuple(choices))
                for number, (placeholder, choices) in enumerate(menus.items())
            ),
            (deal,),
        ),
    )


def everything_else(first: AnyGame, *, in_server: bool, manager: bool) -> Private:
    """Offer by a tap all that the welcome has no button for."""
    own = (
        Button(_("My tables"), action(Verb.MY_TABLES), Style.PRIMARY),
        Button(_("My record"), action(Verb.STATS)),
        my_dailies(),
        Button(_("Rules"), action(Verb.GAME_RULES, first.name)),
        Button(_("Preferences"), action(Verb.PREFERENCES)),
    )
    servers = (
        Button(_("Leaderboard"), action(Verb.LEADERBOARD, first.name, "rating")),
        Button(_("Past matches"), action(Verb.HISTORY)),
        Button(_("New tournament"), action(Verb.WHICH_GAME, "tournament")),
    )
    managers = [Button(_("House rules"), action(Verb.HOUSE_RULES))] if manager else []
    commands = Button(_("All commands"), action(Verb.COMMANDS))
    buttons = (*own, *(servers if in_server else ()), *managers, commands)
    staying = (replace(each, action=action(Verb.BENEATH, each.action)) for each in buttons)
    return Private(_("What would you like to see?"), rows=rows_of(*staying, width=2))


def _greeting() -> str:
    return _(
        "**Welcome to the card table!** Play Satti (Sevens) or Satamataks (rummy), with friends "
        "or against computers, just by tapping."
    )


def _banner() -> Picture:
    return Picture(_("The four sevens, on a card table."), draw_banner)


def _main_buttons() -> tuple[Row, ...]:
    return (
        (
            play_with_friends(Style.PRIMARY),
            play_solo(Style.SUCCESS),
        ),
        (
            Button(_("Daily"), action(Verb.WHICH_GAME, "daily")),
            Button(_("Learn"), action(Verb.WHICH_GAME, "learn")),
            Button(_("Notify me"), action(Verb.NOTIFY)),
            Button(_("More"), action(Verb.EVERYTHING_ELSE)),
        ),
    )


def _opening(purpose: Purpose, game: AnyGame) -> str:
    return {
        "solo": action(Verb.SOLO, game.name),
        "daily": action(Verb.DAILY, game.name),
        "learn": action(Verb.LESSON, game.name, ""),
        "tournament": action(Verb.OPEN_TOURNAMENT, game.name),
    }[purpose]
