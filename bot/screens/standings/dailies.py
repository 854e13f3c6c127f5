"""A server's boards of the daily: today's, and this week's."""

from bot.competitions.daily.attempts import DailyBoards
from bot.competitions.daily.deals import board_closes
from bot.competitions.standings import Ranking
from bot.games.game import AnyGame
from bot.screens.kit.paging import page_buttons, ranks, window
from bot.screens.language import _, ngettext
from bot.screens.screen import Private, Verb, action
from bot.screens.standings import boards
from bot.screens.table.wording import daily as words
from bot.screens.text import aside, date_and_time, lines, paragraphs


def today_and_this_week(game: AnyGame, found: DailyBoards, page: int) -> Private:
    closes = _("Today's board closes on {date}.")
    weekly = _(
        "The week begins on Monday, in UTC. Each daily gives a point for finishing, and one for "
        "each person you finish ahead of."
    )
    today = lines(_("**Today**, against the computers"), ranks(found.today, page, words.on_a_board))
    share = boards.share(action(Verb.SHARE_BOARD, game.name, Ranking.DAILY, page))
    turn_to = action(Verb.LEADERBOARD, game.name, Ranking.DAILY)
    return Private(
        title=words.title(game, found.day),
        text=paragraphs(
            today if not page or found.today[window(page).start :] else "",
            lines(_("**This week**"), ranks(found.week, page, boards.points)),
            server_streak(found.streak),
            aside(f"{closes.format(date=date_and_time(board_closes(found.day)))} {weekly}"),
        ),
        rows=(
            *page_buttons(turn_to, page, more=len(found.week) > window(page).stop),
            *boards.controls(game, Ranking.DAILY, words.play(game, _("Daily")), share),
        ),
    )


def server_streak(days: int) -> str:
    line = ngettext("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", days)
    return line.format(count=days) if days else ""
