"""Players in words: their names, the list of seats, and what they have just done."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.screens.game import screens_of
from bot.screens.kit.names import told_apart
from bot.screens.language import _, ngettext
from bot.screens.screen import Choice
from bot.screens.text import dotted, lines, literal, spaced, under
from bot.tables.roster import Moment, Player, Roster, Status
from bot.tables.views import OpenHands, TableView


class Made(NamedTuple):
    """A move, as a phrase to follow a name."""

    seat: int
    did: str
    moment: Moment


def plain_name(roster: Roster, seat: int) -> str:
    """Name a seat for places that take no markdown: menus, and records."""
    player = roster.at(seat)
    if player.computer:
        return _computer(seat)
    return told_apart(player, roster.players)


def person_name(roster: Roster, player: Player) -> str:
    return literal(told_apart(player, roster.players))


def name(roster: Roster, seat: int) -> str:
    player = roster.at(seat)
    return own_name(roster, player) if player.seated else stand_in_name(roster, player)


def own_name(roster: Roster, player: Player) -> str:
    return _computer(player.seat or 0) if player.computer else person_name(roster, player)


def stand_in_name(roster: Roster, player: Player) -> str:
    """Name the computer that has taken over from someone who has gone."""
    if player.user is None:
        return _computer(player.seat or 0)
    return _("Computer for {name}").format(name=person_name(roster, player))


def choices(roster: Roster, but: Player | None) -> tuple[Choice, ...]:
    """List the people who have seats, for a menu."""
    return tuple(
        Choice(plain_name(roster, player.seat), str(player.user))
        for player in roster.people
        if player is not but and player.seat is not None
    )


def seat_line(roster: Roster, seat: int, *details: str, bold: bool = False) -> str:
    """Write one seat's line, numbered as in the pictures."""
    shown = f"**{name(roster, seat)}**" if bold else name(roster, seat)
    return dotted(f"`{seat + 1}` {shown}", *details)


def seat_list(table: TableView, hands: OpenHands | None) -> str:
    """Return each seat's cards and total, in the deal in play."""
    listed, screens = [], screens_of(table.setup.game)
    for seat, count in enumerate(screens.card_counts(table.public)):
        player = table.roster.at(seat)
        listed.append(
            seat_line(
                table.roster,
                seat,
                _("host") if player is table.roster.host else "",
                _("away") if player.status is Status.AWAY else "",
                cards(count),
                total(table.totals[seat]),
                bold=seat == table.turn,
            )
        )
        if hands and hands.hands[seat]:
            listed.append(under(spaced(screens.in_order(table.public, hands.hands[seat]))))
    return lines(*listed)


def to_play(roster: Roster, seat: int) -> str:
    return _("👉 **{name}** to play").format(name=name(roster, seat))


def cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def total(points: int) -> str:
    return _("total {points}").format(points=points)


def moves_in(table: TableView, public: object) -> Iterator[Made]:
    """Yield the moves of a deal, the latest first."""
    deal, made = table.moment
    for age, (seat, did) in enumerate(screens_of(table.setup.game).moves(public)):
        yield Made(seat, did, Moment(deal, made - age))


def move_list(roster: Roster, latest_first: Iterable[Made], most: int) -> str:
    """List moves, each under the name of whoever had the seat at the time."""
    line, anyone_left = _("{name} {did}"), any(player.left_at for player in roster.players)
    moves = (
        line.format(name=name(roster.as_of(moment) if anyone_left else roster, seat), did=did)
        for seat, did, moment in reversed(list(islice(latest_first, most)))
    )
    return lines(*(f"> {move}" for move in moves))


def _computer(seat: int) -> str:
    return _("Computer {number}").format(number=seat + 1)
