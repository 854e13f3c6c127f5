"""Sitting down to a daily, and a person's dailies: summed up for /stats, and one by one."""

from collections.abc import Sequence
from datetime import date
from statistics import fmean

from bot.competitions.daily.attempts import Attempt, streak
from bot.competitions.daily.deals import board_closes, closing_time
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.kit.paging import page_buttons, window
from bot.screens.language import _
from bot.screens.screen import Button, Choice, Menu, Private, Verb, action
from bot.screens.table.wording import daily as words
from bot.screens.text import aside, date_and_time, dotted, lines, time_of_day, under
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


def summary(attempts: Sequence[Attempt], today: date) -> str:
    """Sum up a person's dailies, or return nothing if they have finished none."""
    current, best = streak(attempts, today)
    if not best:
        return ""
    return lines(
        _("**Dailies**, wherever they were played"),
        dotted(words.streak(current), _("best {count}").format(count=best)),
        *(_at(game, attempts) for game in GAMES.values()),
    )


def listing(attempts: Sequence[Attempt], page: int) -> Private:
    shown = attempts[window(page).start : window(page).stop]
    if not shown:
        return Private(_("You have no dailies. `/daily` deals today's."))
    names = [words.title(each.game, each.day) for each in shown]
    listed = (lines(name, under(_state(each))) for name, each in zip(names, shown, strict=True))
    choices = tuple(Choice(name, str(each.table)) for name, each in zip(names, shown, strict=True))
    pages = page_buttons(action(Verb.MY_DAILIES), page, more=len(attempts) > window(page).stop)
    return Private(
        lines(*listed),
        title=_("My dailies"),
        rows=(Menu(_("Open a daily"), action(Verb.OPEN_DAILY), choices), *pages),
    )


def _at(game: AnyGame, attempts: Sequence[Attempt]) -> str:
    in_time = (a for a in attempts if a.game is game and not a.late)
    finished = [(a.lead, a.par) for a in in_time if a.lead is not None]
    if not finished:
        return ""
    line = _(
        "{daily}: {count} finished, {margin} on average. At least as good as the expert: {matched}"
    )
    return line.format(
        daily=words.daily_name(game),
        count=len(finished),
        matched=sum(par is not None and lead >= par for lead, par in finished),
        margin=words.margin(fmean(lead for lead, _par in finished)),
    )


def _state(attempt: Attempt) -> str:
    if attempt.lead is not None:
        late = _("finished late") if attempt.late else ""
        return dotted(words.lead_and_par(attempt.lead, attempt.par), late)
    return _("In play") if attempt.in_play else _("Not finished")
