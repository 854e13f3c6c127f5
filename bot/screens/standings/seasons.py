"""A season's board, its champions, and the roll of honour."""

from collections.abc import Sequence
from itertools import groupby

from bot.competitions.seasons import SeasonBoard, Title
from bot.competitions.standings import Ranking
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.game import title_of
from bot.screens.kit.names import told_apart
from bot.screens.kit.paging import page_buttons, ranks, window
from bot.screens.kit.times import month_name
from bot.screens.language import _, all_of, ngettext
from bot.screens.screen import (
    LONGEST_CHOICE,
    MENU_LENGTH,
    Button,
    Choice,
    Menu,
    Private,
    Style,
    Verb,
    action,
)
from bot.screens.standings import boards
from bot.screens.text import aside, dotted, lines, literal, paragraphs, shortened

_MOST_NAMED = 4


def board(game: AnyGame, season: SeasonBoard, page: int) -> Private:
    found, month = season.standings, season.month
    title = next((each for each in season.titles if each.month == month), None)
    rule = _(
        "In rated matches, a point for each person you finish ahead of, at most once a day for "
        "each person. The month is counted in {zone}."
    )
    past = tuple(
        Choice(
            month_name(each.month),
            str(each.month),
            shortened(f"👑 {all_of(_names(each))}", LONGEST_CHOICE),
            chosen=each is title,
        )
        for each in season.titles[:MENU_LENGTH]
    )
    this_one = [_this_season(game, Style.SECONDARY)] if season.is_over else []
    share = boards.share(action(Verb.SHARE_SEASON, game.name, month, page))
    turn_to = action(Verb.SEASON, game.name, month)
    return Private(
        title=dotted(title_of(game), _("Season"), month_name(month)),
        text=paragraphs(
            champions(title) if title else "",
            ranks(found, page, boards.points),
            aside(rule.format(zone=literal(season.zone))),
        ),
        rows=(
            *page_buttons(turn_to, page, more=len(found) > window(page).stop),
            *([Menu(_("Past seasons"), action(Verb.SEASON, game.name), past)] if past else []),
            *boards.controls(game, Ranking.SEASON, *this_one, roll_button(), share),
        ),
    )


def roll_of_honour(titles: Sequence[Title], first: AnyGame, page: int) -> Private:
    shown = titles[window(page).start : window(page).stop]
    months = (
        lines(f"**{month_name(month)}**", *map(champions, won))
        for month, won in groupby(shown, key=lambda title: title.month)
    )
    none = _("No season has a champion yet. Whoever has the most points as a month ends is one.")
    season = _this_season(first, Style.PRIMARY)
    return Private(
        paragraphs(*months) or none,
        title=_("Roll of honour"),
        rows=(
            *page_buttons(action(Verb.HONOURS), page, more=len(titles) > window(page).stop),
            (season, *([boards.share(action(Verb.SHARE_HONOURS, page))] if shown else [])),
        ),
    )


def champions(title: Title) -> str:
    names = [f"**{literal(name)}**" for name in _names(title)]
    line = ngettext(
        "👑 {game}: {names}, with {points}", "👑 {game}: {names}, with {points} each", len(names)
    )
    if rest := len(names[_MOST_NAMED:]):
        others = ngettext("{count} other", "{count} others", rest).format(count=rest)
        names = [*names[:_MOST_NAMED], others]
    return line.format(
        game=title_of(GAMES[title.game]),
        names=all_of(names),
        points=boards.points(title.champions[0].score),
    )


def roll_button() -> Button:
    return Button(_("Roll of honour"), action(Verb.HONOURS))


def _this_season(game: AnyGame, style: Style) -> Button:
    return Button(_("This season"), action(Verb.LEADERBOARD, game.name, Ranking.SEASON), style)


def _names(title: Title) -> list[str]:
    return [told_apart(each, title.champions) for each in title.champions]
