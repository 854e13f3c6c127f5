"""What the bot posts unasked: the morning post, a season's champions, and a night's reminder."""

from collections.abc import Sequence

from bot.competitions.news import Champions, Morning, Reminder
from bot.competitions.standings import Ranking, Standing, ranked
from bot.games.registry import GAMES
from bot.screens.kit.buttons import play_with_friends
from bot.screens.kit.paging import PAGE, ranks
from bot.screens.kit.times import day_name, month_name
from bot.screens.language import _
from bot.screens.screen import Button, Call, Public, Style, Tone, Verb, action
from bot.screens.standings import dailies, seasons
from bot.screens.table.wording import daily, fixtures
from bot.screens.text import aside, dotted, hour_and_minute, lines, mention, paragraphs
from bot.screens.tournament import words

_MENTIONS_EACH = 70
"""As many as fit in one message, beside its words."""


def screens(about: Morning | Champions | Reminder) -> list[Public]:
    if isinstance(about, Reminder):
        return _reminders(about)
    return [_morning(about) if isinstance(about, Morning) else _champions(about)]


def _morning(morning: Morning) -> Public:
    """Show a daily's boards. They hold names and leads alone, so no card can be in it."""
    first, *others = morning.boards
    play = action(Verb.WHICH_GAME, "daily") if others else action(Verb.DAILY, first)
    return Public(
        paragraphs(
            *(_closed_board(game, board) for game, board in morning.boards.items()),
            dailies.server_streak(morning.streak),
        ),
        title=dotted(_("The daily"), day_name(morning.day)),
        footer=_("Points ahead of the computers, or behind them, with the same cards for all."),
        rows=(
            (
                Button(_("Daily"), play, Style.SUCCESS),
                Button(_("This week"), action(Verb.LEADERBOARD, first, Ranking.DAILY)),
            ),
        ),
    )


def _closed_board(game: str, board: Sequence[Standing[float]]) -> str:
    best = ranked(board)[0][1].score
    listed = ranks(board, 0, lambda lead: daily.on_a_board(lead) + (" 👑" if lead == best else ""))
    rest = len(board[PAGE:])
    return lines(
        f"**{daily.daily_name(GAMES[game])}**",
        listed,
        aside(_("and {count} more").format(count=rest)) if rest else "",
    )


def _champions(season: Champions) -> Public:
    board = action(Verb.SEASON, season.titles[0].game, season.month)
    return Public(
        paragraphs(
            lines(*map(seasons.champions, season.titles)),
            _("A new season has begun, and everyone starts from 0."),
        ),
        title=_("Champions of {month}").format(month=month_name(season.month)),
        tone=Tone.YOUR_TURN,
        rows=(
            (play_with_friends(Style.PRIMARY),),
            (Button(_("Final standings"), board), seasons.roll_button()),
        ),
    )


def _reminders(reminder: Reminder) -> list[Public]:
    """Mention everyone once, in as many messages as that takes."""
    night, people = reminder.tournament, (*reminder.entrants, *reminder.others)
    text = _("🕒 **{name}** starts at {time}. Tap **Join** if you haven't yet.").format(
        name=words.name(night), time=hour_and_minute(night.plan.night_at or 0)
    )
    groups = [people[at : at + _MENTIONS_EACH] for at in range(0, len(people), _MENTIONS_EACH)]
    rows = ((fixtures.join_button(night.id), words.leave_button(night)),)
    return [
        Public(text, rows=rows, call=Call(" ".join(map(mention, group)), group))
        for group in groups or [()]
    ]
