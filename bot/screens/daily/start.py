"""Sitting down to a daily."""

from bot.events.daily.attempts import Attempt
from bot.events.daily.deals import DAY, start_of
from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action
from bot.screens.text import aside, date_and_time, lines


def welcome(*, played_yesterday: bool) -> str:
    rules = _("Everyone gets these cards today: three deals, one attempt, no hints.")
    replay = _("Yesterday's replay is under **More**, in **My dailies**.")
    return lines(aside(rules), replay if played_yesterday else "")


def which_day(unfinished: Attempt) -> Private:
    question = _(
        "You haven't finished yesterday's daily. It still counts if you finish it by {date}, and "
        "you can play today's as well."
    )
    buttons = (
        Button(_("Finish yesterday's"), action(Verb.HAND, unfinished.table), Style.PRIMARY),
        Button(_("Start today's"), action(Verb.BEGIN_DAILY, unfinished.game.name)),
    )
    closes = date_and_time(start_of(unfinished.day + 2 * DAY))
    return Private(question.format(date=closes), rows=(buttons,))
