"""A leaderboard of ratings or of wins, and the controls that every leaderboard has."""

from bot.competitions.ratings import Rating
from bot.competitions.standings import Leaderboard, Ranking
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.game import title_of
from bot.screens.kit.paging import page_buttons, ranks, window
from bot.screens.language import N_, _, ngettext
from bot.screens.screen import Button, Private, Row, Style, Verb, action, rows_of
from bot.screens.text import aside, dotted, literal, paragraphs

_TITLES = {
    Ranking.RATING: N_("Ratings"),
    Ranking.SEASON: N_("Season"),
    Ranking.DAILY: N_("Dailies"),
    Ranking.TONIGHT: N_("Wins tonight"),
    Ranking.MONTH: N_("Wins this month"),
}


def leaderboard(game: AnyGame, ranking: Ranking, page: int, board: Leaderboard) -> Private:
    found, turn_to = board.standings, action(Verb.LEADERBOARD, game.name, ranking)
    return Private(
        title=dotted(title_of(game), _(_TITLES[ranking])),
        text=paragraphs(ranks(found, page, score), aside(_note(ranking, board))),
        rows=(
            *page_buttons(turn_to, page, more=len(found) > window(page).stop),
            *controls(game, ranking, share(action(Verb.SHARE_BOARD, game.name, ranking, page))),
        ),
    )


def controls(game: AnyGame, ranking: Ranking, *own: Button) -> tuple[Row, ...]:
    """Offer the other boards and the other games, and then a board's `own` buttons."""
    others = (
        Button(_(title), action(Verb.LEADERBOARD, game.name, other, 0), Style.PRIMARY)
        for other, title in _TITLES.items()
        if other is not ranking
    )
    other_games = (
        Button(title_of(other), action(Verb.LEADERBOARD, other.name, ranking, 0))
        for other in GAMES.values()
        if other is not game
    )
    return *rows_of(*others, width=2), *rows_of(*other_games, *own)


def share(sharing: str) -> Button:
    return Button(_("Share"), sharing)


def score(figure: Rating | int) -> str:
    """Word a rating, or a number of wins."""
    if isinstance(figure, int):
        return ngettext("{count} win", "{count} wins", figure).format(count=figure)
    if figure.provisional:
        return _("**{points}** (provisional)").format(points=figure.points)
    return f"**{figure.points}**"


def points(count: int) -> str:
    return ngettext("**{count}** point", "**{count}** points", count).format(count=count)


def _note(ranking: Ranking, board: Leaderboard) -> str:
    if ranking is Ranking.RATING:
        return _("Only matches between people, with no hints, can be rated.")
    if ranking is Ranking.MONTH:
        line = _("In matches between people. The month is counted in {zone}.")
    elif board.zone:
        line = _("In matches between people, since six in the morning in {zone}.")
    else:
        line = _("In matches between people, over the last twelve hours.")
    return line.format(zone=literal(board.zone.key if board.zone else "UTC"))
