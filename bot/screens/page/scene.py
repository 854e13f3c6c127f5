"""A table as it stands: what everyone sees, what one viewer adds, and the moves that led there."""

from collections.abc import Iterable
from typing import Any

from bot.games.cards import codes
from bot.screens.game import Felt, Json, Look, screens_of
from bot.screens.language import _
from bot.screens.page.buttons import buttons, buttons_of
from bot.screens.player import panel, seats
from bot.screens.screen import Button, Verb, action
from bot.screens.table import board, ending, hints, lobby, players, results
from bot.screens.table.terms import stakes
from bot.screens.table.wording import wording_of
from bot.screens.text import dotted, first_card, lines
from bot.tables.options import Preferences
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Moment, Status
from bot.tables.views import OpenHands, TableView, View

_MOST_RECALLED = 60
"""Moves to look back through for each seat's last, as a seat that is out makes no more."""


def felt_of(table: TableView) -> Felt[Any, Any]:
    if felt := screens_of(table.setup.game).felt:
        return felt
    raise Denied(Why.NO_BROWSER)


def public(table: TableView, hands: OpenHands | None) -> Json:
    """Describe what a watcher sees."""
    setup, wording, ends = table.setup, wording_of(table.setup), table.turn_ends_at
    if table.ending:
        title = ending.title(table)
    else:
        title = board.title(table) if table.deal_number else dotted(wording.name(), _("Who's in?"))
    return {
        "id": str(table.id),
        "title": title,
        "terms": dotted(wording.label(), stakes(table) if setup.shared else ""),
        "chat": f"{setup.server}/{setup.channel}" if setup.channel else None,
        "deal": table.deal_number,
        "seats": seats_at(table, table.public, hands),
        "turn": table.turn if table.running else None,
        "clock": {"ends": ends, "length": setup.timing.turn_seconds} if ends else None,
        "notice": _notice(table),
        "felt": felt_of(table).table(table.public) if table.public else None,
    }


def seats_at(table: TableView, public: Any, hands: OpenHands | None = None) -> list[Json]:
    screens, roster = screens_of(table.setup.game), table.roster
    counts = screens.card_counts(public) if public else None
    latest: dict[int, str] = {}
    for _age, (seat, did) in zip(
        range(_MOST_RECALLED), screens.moves(public) if public else (), strict=False
    ):
        latest.setdefault(seat, did)
        if len(latest) == roster.seats:
            break
    return [
        {
            "name": players.name(roster, seat),
            "count": counts[seat] if counts else None,
            "total": table.totals[seat] if table.scores else None,
            "last": latest.get(seat, ""),
            "brief": first_card(latest.get(seat, "")),
            "away": roster.at(seat).status is Status.AWAY,
            "hand": codes(screens.in_order(public, hands.hands[seat])) if hands else None,
        }
        for seat in range(roster.seats)
    ]


def own(view: View, preferences: Preferences) -> Json:
    """Describe what a viewer has beyond the public table: their hand, moves and buttons."""
    table, seat, look = view.table, view.seat, Look.of(preferences)
    dealt = seat.own if seat else None
    on_turn = dealt is not None and table.awaited == view.user
    status, offered = _status(view, on_turn=on_turn)
    return {
        "seat": seat.seat if seat else None,
        "stamp": seat.stamp if seat else "",
        "hand": felt_of(table).hand(dealt, look) if dealt else None,
        "turn": felt_of(table).turn(dealt, look) if on_turn else None,
        "status": status,
        "buttons": buttons(offered),
        "tools": buttons([hints.hint_button(table)] if on_turn and table.hints else []),
        "menu": buttons(_menu(table)),
        "autoPlay": bool(seat) and not table.setup.game.hides_forced_moves(table.setup.rules),
    }


def played(table: TableView, moves: Iterable[tuple[Moment, int, Any]]) -> list[Json]:
    """Describe moves, each given with its seat and the public view just after it."""
    screens, felt = screens_of(table.setup.game), felt_of(table)
    return [
        {
            "deal": moment.deal,
            "seat": seat,
            "did": next(screens.moves(after))[1],
            "flights": felt.flights(after),
        }
        for moment, seat, after in moves
    ]


def _notice(table: TableView) -> str:
    """Say why nobody is to play. It is shown over the cards."""
    if table.ending:
        return ""
    if not table.deal_number:
        return lobby.kept_seats(table)
    if table.clock.is_paused:
        return board.why_stopped(table)
    if not table.running:
        return _("💤 Everyone is away. Play goes on when a player comes back.")
    return ""


def _stopping(table: TableView) -> str:
    asked = board.who_would_stop(table)
    return asked and " ".join((asked, _("**Stop here** is in Discord.")))


def _status(view: View, *, on_turn: bool) -> tuple[str, list[Button]]:
    """Say what the viewer is waiting for, or should know, and offer what they can do about it."""
    table, seat = view.table, view.seat
    if table.ending:
        return "", []
    if not table.deal_number:
        return _in_the_lobby(view)
    waiting = players.to_play(table.roster, table.turn) if table.turn is not None else ""
    waiting = lines(waiting, board.deal_delay(table)) if table.running else ""
    if seat is None:
        if table.roster.has_played(view.user) or table.roster.find(view.user, Status.WAITING):
            return _seatless(view), []
        return dotted(_("You are watching"), waiting), []
    resume = [board.resume(table)] if table.clock.is_paused else []
    if table.roster.at(seat.seat).status is Status.AWAY:
        return panel.seat_is_held(), [panel.back(table), *resume]
    missed = panel.missed_a_turn() if seat.timed_out else ""
    if on_turn:
        return lines(missed, _stopping(table)), []
    return lines(missed or waiting, _stopping(table)), resume


def _seatless(view: View) -> str:
    """Say why they have no seat. The way back to one is in chat."""
    screen = seats.seatless(view.table, view.user, view.last_deal)
    first = screen.text.partition("\n")[0]
    return " ".join((first, _("**Join** is in Discord."))) if screen.rows else first


def _in_the_lobby(view: View) -> tuple[str, list[Button]]:
    if view.seat is None:
        return _("**Join** is in Discord."), []
    # Starting without someone who is expected takes a question, which chat asks.
    start = (
        [] if view.table.roster.invited else buttons_of(lobby.seated(view.table, view.seat.seat))
    )
    return _("Your hand will appear here at the start. The lobby is in Discord."), start


def _menu(table: TableView) -> list[Button]:
    sheet = [Button(_("Score sheet"), action(Verb.SCORES, table.id))] if table.deal_number else []
    rules = Button(_("Rules"), action(Verb.RULES, table.id))
    standings = wording_of(table.setup).controls(table) if table.setup.shared else []
    return [rules, *sheet, *results.of_latest(table), *standings]
