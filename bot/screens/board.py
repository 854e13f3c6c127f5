"""The public table during a deal, and the notices that go beside it."""

from bot.screens import players
from bot.screens.game import Look, screens_of
from bot.screens.language import _
from bot.screens.lobby import stakes
from bot.screens.screen import Button, Public, Style, Tone, Verb, action
from bot.screens.text import date_and_time, dotted, lines, paragraphs, time_of_day
from bot.tables.clock import Clock
from bot.tables.views import OpenHands, TableView

_RECENT_MOVES = 3


def board(table: TableView, hands: OpenHands | None) -> Public:
    screens = screens_of(table.setup.game)
    buttons = [my_hand(table)]
    if table.clock.is_paused:
        buttons.append(resume(table))
    if table.roster.open_seats:
        buttons.append(Button(_("Join"), action(Verb.JOIN, table.id)))
    return Public(
        title=title(table),
        text=paragraphs(
            players.seat_list(table, hands, marked=table.turn),
            screens.layout(table.public),
            players.move_list(table.roster, screens.moves(table.public), _RECENT_MOVES),
            lines(*_seat_news(table), why_stopped(table) or _whose_turn(table)),
        ),
        footer=dotted(stakes(table), screens.rules_line(table.setup.rules)),
        tone=Tone.FELT if table.running else Tone.QUIET,
        picture=screens.picture(table.public, Look()),
        rows=((*buttons, more(table)),),
    )


def title(table: TableView) -> str:
    screens = screens_of(table.setup.game)
    return dotted(_(screens.title), screens.progress(table.setup.rules, table.deal_number))


def why_paused(clock: Clock) -> str:
    if clock.no_access:
        return _(
            "⏸️ **Paused:** I can't post in the channel. Once I have access again, any "
            "player can tap **Resume**."
        )
    return _("⏸️ **Paused.** The host can tap **Resume** now, and any player from {time}.").format(
        time=time_of_day(clock.anyone_resumes_at)
    )


def why_stopped(table: TableView) -> str:
    if table.clock.is_paused:
        return why_paused(table.clock)
    if not table.running:
        return _("💤 Everyone is away. Play goes on when a player taps **My hand**.")
    return ""


def my_hand(table: TableView) -> Button:
    return Button(_("My hand"), action(Verb.HAND, table.id), Style.PRIMARY)


def resume(table: TableView) -> Button:
    return Button(_("Resume"), action(Verb.RESUME, table.id), Style.SUCCESS)


def more(table: TableView) -> Button:
    return Button(_("More"), action(Verb.MORE, table.id))


def reminder(table: TableView, user: int) -> Public:
    text = _("{player}, it's your turn.").format(player=f"<@{user}>")
    return Public(text, rows=((my_hand(table),),))


def dms_closed_publicly(table: TableView, user: int) -> Public:
    return Public(f"<@{user}> {dms_closed()}", rows=((my_hand(table),),))


def dms_closed() -> str:
    return _("I can't send you a DM. Play on here with **My hand** or `/hand`.")


def time_left(table: TableView) -> str:
    if table.deadline is None:
        return ""
    if table.setup.timing.turn == "1d":
        return _("⏱️ Time's up on {date}").format(date=date_and_time(table.deadline))
    return _("⏱️ Time's up at {time}").format(time=time_of_day(table.deadline))


def _whose_turn(table: TableView) -> str:
    if table.turn is None:
        return ""
    turn = _("👉 **{name}** to play").format(name=players.name(table.roster, table.turn))
    return lines(turn, time_left(table))


def _seat_news(table: TableView) -> list[str]:
    news = [
        _("{name} takes a seat at the next deal.").format(name=players.person_name(player))
        for player in table.roster.waiting
    ]
    if table.roster.open_seats:
        news.append(_("A seat is free from the next deal. Tap **Join** to take it."))
    return news
