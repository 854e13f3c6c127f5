"""Sitting down to a daily."""

from bot.competitions.daily.attempts import Attempt
from bot.competitions.daily.deals import board_closes, closing_time
from bot.screens.language import _
from bot.screens.screen import Button, Private, Verb, action
from bot.screens.table.wording import daily as words
from bot.screens.text import aside, date_and_time, lines, time_of_day
from bot.tables.views import TableView


def welcome(yesterday: TableView | None, now: float) -> str:
    rules = aside(_("Everyone gets these cards today: three deals, one attempt, no hints."))
    if yesterday and not yesterday.ending:
        return lines(rules, _("You can still finish yesterday's: **More**, then **My dailies**."))
    if yesterday and yesterday.scores and now >= yesterday.setup.timing.sealed_until:
        return lines(rules, _("Yesterday's replay is under **More**, in **My dailies**."))
    return rules


def which_day(unfinished: Attempt, now: float) -> Private:
    question = _(
        "You haven't finished yesterday's daily. It counts for your streak if you finish it by "
        "{date}, and you can play today's as well."
    )
    board = _("Its board closes at {time}.") if now < board_closes(unfinished.day) else ""
    buttons = (
        words.finish(unfinished.table),
        Button(_("Start today's"), action(Verb.BEGIN_DAILY, unfinished.game.name)),
    )
    closes = date_and_time(closing_time(unfinished.day))
    board = board.format(time=time_of_day(board_closes(unfinished.day)))
    return Private(lines(question.format(date=closes), board), rows=(buttons,))
