"""Words and buttons that the daily's screens share."""

from datetime import date

from bot.games.game import AnyGame
from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.terms import daily_name
from bot.screens.text import dotted, unbroken


def title(game: AnyGame, day: date) -> str:
    return dotted(daily_name(game), str(day))


def signed(lead: float) -> str:
    return f"{lead:+.1f}".removesuffix(".0") if round(lead, 1) else "0"


def lead_and_par(lead: float, experts: float | None) -> str:
    return dotted(unbroken(_("Lead **{points}**").format(points=signed(lead))), par(experts))


def par(lead: float | None) -> str:
    return "" if lead is None else unbroken(_("par {points}").format(points=signed(lead)))


def streak(days: int) -> str:
    line = ngettext("🔥 Streak: {count} day", "🔥 Streak: {count} days", days)
    return line.format(count=days)


def play(game: AnyGame, label: str) -> Button:
    return Button(label, action(Verb.DAILY, game.name), Style.SUCCESS)


def finish(table_id: int) -> Button:
    return Button(_("Finish yesterday's"), action(Verb.OPEN_DAILY, table_id), Style.PRIMARY)


def my_dailies() -> Button:
    return Button(_("My dailies"), action(Verb.MY_DAILIES))


def my_result(table_id: int) -> Button:
    return Button(_("My result"), action(Verb.DAILY_RESULT, table_id, 0), Style.PRIMARY)
