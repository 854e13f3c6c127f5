"""Players in words: their names, the list of seats, and what they have just done."""

from collections.abc import Iterable
from itertools import islice

from bot.screens.cards import spaced
from bot.screens.game import screens_of
from bot.screens.language import _, ngettext
from bot.screens.text import dotted, lines, literal, under
from bot.tables.roster import Player, Roster, Status
from bot.tables.views import OpenHands, TableView


def plain_name(roster: Roster, seat: int) -> str:
    """For places that take no markdown: menus, and records."""
    player = roster.at(seat)
    if player.computer:
        return _("Computer {number}").format(number=seat + 1)
    return player.name or _("Former player")


def person_name(player: Player) -> str:
    return literal(player.name) or _("Former player")


def name(roster: Roster, seat: int) -> str:
    player, shown = roster.at(seat), literal(plain_name(roster, seat))
    if player.computer or player.seated:
        return shown
    return _("Computer for {name}").format(name=shown)


def seat_line(roster: Roster, seat: int, *details: str, bold: bool = False) -> str:
    """Seats are numbered as in the pictures."""
    shown = f"**{name(roster, seat)}**" if bold else name(roster, seat)
    return dotted(f"`{seat + 1}` {shown}", *details)


def seat_list(table: TableView, hands: OpenHands | None, *, marked: int | None) -> str:
    """Each seat's cards and total, in the deal in play."""
    listed = []
    for seat, count in enumerate(screens_of(table.setup.game).card_counts(table.public)):
        away = table.roster.at(seat).status is Status.AWAY
        listed.append(
            seat_line(
                table.roster,
                seat,
                _("away") if away else "",
                ngettext("{count} card", "{count} cards", count).format(count=count),
                total(table.totals[seat]),
                bold=seat == marked,
            )
        )
        if hands and hands.hands[seat]:
            listed.append(under(spaced(hands.hands[seat])))
    return lines(*listed)


def total(points: int) -> str:
    return _("total {points}").format(points=points)


def move_list(roster: Roster, latest_first: Iterable[tuple[int, str]], most: int) -> str:
    moves = reversed(list(islice(latest_first, most)))
    line = _("{name} {did}")
    return lines(*(f"> {line.format(name=name(roster, seat), did=did)}" for seat, did in moves))
