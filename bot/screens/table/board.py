"""The public table during a deal."""

from functools import partial

from bot.screens.game import Look, screens_of
from bot.screens.language import _, all_of
from bot.screens.screen import Button, Public, Style, Tone, Verb, action
from bot.screens.table import players, points
from bot.screens.table.terms import deal_after, stakes
from bot.screens.table.wording import wording_of
from bot.screens.text import date_and_time, dotted, lines, paragraphs, time_of_day
from bot.tables.clock import Clock
from bot.tables.roster import Player, Roster
from bot.tables.views import OpenHands, TableView

_RECENT_MOVES = 3


def board(table: TableView, hands: OpenHands | None) -> Public:
    screens, wording = screens_of(table.setup.game), wording_of(table.setup)
    just_dealt = bool(table.scores) and len(set(table.movers)) < table.roster.seats
    buttons = [my_hand(table)]
    if table.clock.is_paused:
        buttons.append(resume(table))
    if table.seat_to_come or _returning(table):
        buttons.append(join(table))
    if table.roster.stopping:
        buttons.append(stop(table))
    return Public(
        title=title(table),
        text=paragraphs(
            points.of_deal(table, len(table.scores)) if just_dealt else "",
            players.seat_list(table, hands),
            players.layout(table, table.public),
            players.move_list(table.roster, players.moves_in(table, table.public), _RECENT_MOVES),
            lines(
                *_seat_news(table), who_would_stop(table), why_stopped(table) or _whose_turn(table)
            ),
        ),
        footer=dotted(
            wording.label(),
            stakes(table),
            screens.rules_at(table.setup.rules, table.roster.seats),
        ),
        tone=Tone.FELT if table.running else Tone.QUIET,
        picture=screens.picture(table.public, players.look_at(table, Look())),
        rows=((*buttons, more(table)),),
        call=wording.call(table),
    )


def title(table: TableView) -> str:
    return dotted(wording_of(table.setup).name(), progress(table))


def progress(table: TableView) -> str:
    deal = table.moment.deal
    if table.length:
        return _("Deal {deal} of {deals}").format(deal=deal, deals=table.length)
    return deal_after(table.setup, table.scores[: deal - 1])


def why_paused(clock: Clock, roster: Roster) -> str:
    if clock.no_access:
        return _(
            "⏸️ **Paused:** I can't post in the channel. Once I have access again, any "
            "player can tap **Resume**."
        )
    line = (
        _("⏸️ **Paused.** Whoever paused it can tap **Resume** now, and any player from {time}.")
        if roster.hostless
        else _("⏸️ **Paused.** The host can tap **Resume** now, and any player from {time}.")
    )
    return line.format(time=time_of_day(clock.anyone_resumes_at))


def why_stopped(table: TableView) -> str:
    if table.clock.is_paused:
        return why_paused(table.clock, table.roster)
    if not table.running:
        return _("💤 Everyone is away. Play goes on when a player taps **My hand**.")
    return ""


def who_would_stop(table: TableView) -> str:
    roster, named = table.roster, partial(players.person_name, table.roster)
    if not (roster.stopping and roster.yet_to_agree):
        return ""
    line = _("🛑 {names} would like to stop here. Yet to agree: {others}.")
    return line.format(
        names=all_of(map(named, roster.stopping)), others=all_of(map(named, roster.yet_to_agree))
    )


def my_hand(table: TableView) -> Button:
    return Button(_("My hand"), action(Verb.HAND, table.id), Style.PRIMARY)


def join(table: TableView) -> Button:
    return Button(_("Join"), action(Verb.JOIN, table.id))


def resume(table: TableView) -> Button:
    return Button(_("Resume"), action(Verb.RESUME, table.id), Style.SUCCESS)


def stop(table: TableView) -> Button:
    return Button(_("Stop here"), action(Verb.STOP, table.id))


def play_on(table: TableView) -> Button:
    return Button(_("Play on"), action(Verb.PLAY_ON, table.id))


def more(table: TableView) -> Button:
    return Button(_("More"), action(Verb.MORE, table.id))


def time_left(table: TableView) -> str:
    if table.turn_ends_at is None:
        return ""
    if table.setup.timing.turn == "1d":
        return _("⏱️ This turn ends on {date}").format(date=date_and_time(table.turn_ends_at))
    return _("⏱️ This turn ends at {time}").format(time=time_of_day(table.turn_ends_at))


def deal_delay(table: TableView) -> str:
    """Return why the computer that opens a deal has not moved yet."""
    if table.turn is None or table.moment.moves or not table.scores:
        return ""
    if table.roster.at(table.turn).attending:
        return ""
    return _("⏳ Play starts at {time}").format(time=time_of_day(table.clock.turn_began))


def _whose_turn(table: TableView) -> str:
    if table.turn is None:
        return ""
    return lines(players.to_play(table.roster, table.turn), time_left(table) or deal_delay(table))


def _seat_news(table: TableView) -> list[str]:
    roster, named = table.roster, partial(players.person_name, table.roster)
    news = [
        _("{name} takes a seat at the next deal.").format(name=named(player))
        for player in roster.waiting
    ]
    if table.seat_to_come:
        news.append(_("A seat is free from the next deal. Tap **Join** to take it."))
    elif returning := _returning(table):
        line = _("{names} can tap **Join** to come back.")
        news.append(line.format(names=all_of(map(named, returning))))
    if roster.host and roster.own_host and roster.host is not roster.own_host:
        line = _("{name} is host while {host} is away.")
        news.append(line.format(name=named(roster.host), host=named(roster.own_host)))
    return news


def _returning(table: TableView) -> list[Player]:
    roster = table.roster
    left = (roster.at(seat) for seat in roster.open_seats)
    return [player for player in left if player.user and roster.returning(player.user)]
