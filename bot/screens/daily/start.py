"""Sitting down to a daily."""

from bot.events.daily.attempts import Attempt
from bot.events.daily.deals import closing_time
from bot.screens.language import _
from bot.screens.occasions import daily as words
from bot.screens.screen import Button, Private, Verb, action
from bot.screens.text import aside, date_and_time, lines
from bot.tables.views import TableView


def welcome(yesterday: TableView | None) -> str:
    rules = aside(_("Everyone gets these cards today: three deals, one attempt, no hints."))
    if yesterday and not yesterday.ending:
        return lines(rules, _("You can still finish yesterday's: **More**, then **My dailies**."))
    if yesterday and yesterday.scores:
        return lines(rules, _("Yesterday's replay is under **More**, in **My dailies**."))
    return rules


def which_day(unfinished: Attempt) -> Private:
    question = _(
        "You haven't finished yesterday's daily. It still counts if you finish it by {date}, and "
        "you can play today's as well."
    )
    buttons = (
        words.finish(unfinished.table),
        Button(_("Start today's"), action(Verb.BEGIN_DAILY, unfinished.game.name)),
    )
    closes = date_and_time(closing_time(unfinished.day))
    return Private(question.format(date=closes), rows=(buttons,))
