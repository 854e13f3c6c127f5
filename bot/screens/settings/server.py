"""A server's settings: its news channel, its time zone and the role that it calls."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from bot.competitions.calendar import zones
from bot.competitions.calendar.moments import MORNING, local, next_time
from bot.competitions.news import Calendar, Stoppage
from bot.screens.kit.times import clock
from bot.screens.language import _
from bot.screens.screen import (
    MENU_LENGTH,
    Button,
    Choice,
    Menu,
    Private,
    Style,
    Verb,
    action,
    channel_menu,
    rows_of,
)
from bot.screens.table import calls
from bot.screens.text import channel_link, date_and_time, dotted, lines, literal, paragraphs


def sheet(
    calendar: Calendar, stoppages: Sequence[Stoppage], role: calls.Role | None, now: float
) -> Private:
    zone = calendar.chosen_zone
    listed = [*map(ZoneInfo, zones.COMMON)]
    listed = listed if zone is None or zone in listed else [zone, *listed]
    buttons = [Button(_("Stop the news"), action(Verb.NO_NEWS))] if calendar.channel else []
    buttons += [Button(_("Call no role"), action(Verb.NO_ROLE))] if role else []
    return Private(
        paragraphs(
            *map(_why_stopped, stoppages),
            _news(calendar, now),
            _zone(calendar),
            calls.in_force(role),
        ),
        title=_("News, time zone and calls"),
        rows=(
            channel_menu(_("Choose the news channel"), action(Verb.NEWS_CHANNEL)),
            _zone_menu(listed, now, zone),
            *rows_of(*buttons, Button(_("House rules"), action(Verb.HOUSE_RULES))),
        ),
    )


def which_zone(
    found: Sequence[ZoneInfo], now: float, role: int | None, channel: int | None
) -> Private:
    """Ask which zone is meant. The `role` and `channel` that came with it wait for the answer."""
    more = _("If yours isn't listed, type its nearest big city.") if found[MENU_LENGTH:] else ""
    question = lines(_("Nothing is changed yet. Which time zone do you mean?"), more)
    return Private(question, rows=(_zone_menu(found, now, None, role or 0, channel or 0),))


def zone_now(zone: ZoneInfo, now: float) -> str:
    """Name a zone with the time there, by which someone knows their own."""
    return dotted(zone.key, clock(local(now, zone)))


def stopped(stoppages: Sequence[Stoppage]) -> Private:
    return Private(paragraphs(*map(_why_stopped, stoppages)), rows=((button(Style.PRIMARY),),))


def button(style: Style = Style.SECONDARY) -> Button:
    return Button(_("Server setup"), action(Verb.SERVER), style)


def _zone_menu(
    listed: Sequence[ZoneInfo], now: float, chosen: ZoneInfo | None, role: int = 0, channel: int = 0
) -> Menu:
    choices = (Choice(zone_now(each, now), each.key, chosen=each == chosen) for each in listed)
    choosing = action(Verb.TIME_ZONE, role, channel)
    return Menu(_("Choose the time zone"), choosing, tuple(choices)[:MENU_LENGTH])


def _news(calendar: Calendar, now: float) -> str:
    if calendar.channel is None:
        return _(
            "**News is off.** Choose a channel, and at nine each morning I'll post the daily's "
            "board there if anyone played, and each month's champions. It pings nobody."
        )
    line = _(
        "**News** goes to {channel} at nine each morning: the daily's board if anyone played, and "
        "each month's champions. The next morning is {date}."
    )
    morning = date_and_time(next_time(MORNING, now, calendar.zone))
    return line.format(channel=channel_link(calendar.channel), date=morning)


def _zone(calendar: Calendar) -> str:
    line = (
        _("**The time zone** is {zone}.")
        if calendar.chosen_zone
        else _("**No time zone is set**, so I use {zone}.")
    )
    use = _(
        "The morning post, the boards for tonight and the month, and new tournaments all go by "
        "it. For a zone that isn't listed, use `/houserules server`."
    )
    return f"{line.format(zone=literal(calendar.zone.key))} {use}"


def _why_stopped(stoppage: Stoppage) -> str:
    if stoppage.deleted and stoppage.of_a_night:
        line = _(
            "⚠️ **A weekly night has stopped**, as its channel was deleted. `/tournament new` opens "
            "it again in another."
        )
    elif stoppage.of_a_night:
        line = _(
            "⚠️ **The weekly night in {channel} has stopped**, as I couldn't post there. Let me see "
            "it and send messages there, and open the night again with `/tournament new`."
        )
    elif stoppage.deleted:
        line = _("⚠️ **The news has stopped**, as its channel was deleted. Choose another.")
    else:
        line = _(
            "⚠️ **The news has stopped**, as I couldn't post in {channel}. Let me see it and send "
            "messages there and choose it again, or choose another."
        )
    return line.format(channel=channel_link(stoppage.channel))
