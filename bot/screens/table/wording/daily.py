"""A daily, and the words and buttons that its own screens share with its table."""

from dataclasses import dataclass
from datetime import date

from bot.competitions.daily.deals import SEAT
from bot.games.game import AnyGame
from bot.screens.game import title_of
from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.table.wording.ordinary import TableWording
from bot.screens.text import dotted, unbroken
from bot.tables.ending import Ending
from bot.tables.views import TableView


@dataclass(frozen=True)
class DailyWording(TableWording):
    """What a daily's table says differently."""

    day: date

    def name(self) -> str:
        return daily_name(self.setup.game)

    def badge(self) -> str:
        return _("Daily")

    def where(self) -> str:
        return str(self.day)

    def whereabouts(self) -> str:
        return _("your {daily} of {day}").format(daily=self.name(), day=self.day)

    def rules_title(self) -> str:
        return _("Rules of the daily")

    def rules_preface(self) -> str:
        return _(
            "The daily is three deals, to finish as far ahead as you can. House rules don't apply."
        )

    def controls(self, table: TableView) -> list[Button]:
        return [my_dailies()]

    def cost_of_ending(self, ended: TableView, user: int) -> str:
        line = _("There will be no score for {daily}, and no second attempt.")
        return line.format(daily=self.whereabouts())

    def closed(self) -> str:
        line = _("That daily is over. `/daily game:{game}` has today's, or its result.")
        return line.format(game=self.setup.game.name)

    def afterwards(self, table: TableView) -> str:
        if table.ending is not Ending.WON:
            return ""
        return lead_and_par(self.setup.game.lead(table.totals, SEAT), None)

    def what_next(self, table: TableView) -> list[Button]:
        return [my_result(table.id)]

    def back_from_the_sheet(self, table: TableView) -> list[Button]:
        return self.what_next(table) if table.ending else []


def daily_name(game: AnyGame) -> str:
    return _("{game} daily").format(game=title_of(game))


def title(game: AnyGame, day: date) -> str:
    return dotted(daily_name(game), str(day))


def margin(lead: float) -> str:
    """Word a lead over the computers, as in "2.7 behind"."""
    points = f"{abs(lead):.1f}".removesuffix(".0")
    if points == "0":
        return _("even")
    return unbroken(
        (_("{points} ahead") if lead > 0 else _("{points} behind")).format(points=points)
    )


def on_a_board(lead: float) -> str:
    return f"**{margin(lead)}**"


def lead_and_par(lead: float, par: float | None) -> str:
    expert = "" if par is None else _("the expert {margin}").format(margin=margin(par))
    return dotted(_("Against the computers: **{margin}**").format(margin=margin(lead)), expert)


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
