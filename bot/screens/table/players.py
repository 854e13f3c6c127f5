"""Players in words: their names, the list of seats, and what they have just done."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from string import digits
from typing import NamedTuple

from anyascii import anyascii

from bot.screens.game import Look, screens_of
from bot.screens.kit.names import Named, computer_name, told_apart
from bot.screens.language import ENGLISH, _, ngettext, speaking
from bot.screens.screen import LONGEST_CHOICE, Choice
from bot.screens.text import dotted, lines, literal, shortened, spaced, under
from bot.tables.roster import Moment, Player, Roster, Status
from bot.tables.views import OpenHands, TableView

_LETTERS = re.compile("[A-Za-z0-9]+")


class Made(NamedTuple):
    """A move, as a phrase to follow a name."""

    seat: int
    did: str
    moment: Moment


def plain_name(roster: Roster, seat: int, among: Iterable[Named] = ()) -> str:
    """Name a seat for places that take no markdown: menus, and records."""
    player = roster.at(seat)
    if player.computer:
        return computer_name(seat)
    return told_apart(player, (*roster.players, *among))


def person_name(roster: Roster, player: Player) -> str:
    return literal(told_apart(player, roster.players))


def name(roster: Roster, seat: int) -> str:
    player = roster.at(seat)
    return own_name(roster, player) if player.seated else stand_in_name(roster, player)


def own_name(roster: Roster, player: Player, among: Iterable[Named] = ()) -> str:
    """Name a player as themselves, told apart from those at the table and any `among`."""
    if player.computer:
        return computer_name(player.seat or 0)
    return literal(told_apart(player, (*roster.players, *among)))


def stand_in_name(roster: Roster, player: Player) -> str:
    """Name the computer that has taken over from someone who has gone."""
    if player.user is None:
        return computer_name(player.seat or 0)
    return _("Computer for {name}").format(name=person_name(roster, player))


def picture_names(roster: Roster) -> tuple[str, ...]:
    """Name each seat in Latin letters. Names that begin alike end in their seat's number."""
    with speaking(ENGLISH):
        spelt = (
            computer_name(seat, badge=False)
            if roster.at(seat).computer
            else anyascii(plain_name(roster, seat))
            for seat in range(roster.seats)
        )
        # A picture may have room for only a few letters, so none goes to a mark.
        names = [" ".join(_LETTERS.findall(each)) for each in spelt]
    starts = [name[:2].casefold() for name in names]
    return tuple(
        name if name and starts.count(start) == 1 else f"{name.rstrip(digits + ' ')} {seat}".strip()
        for seat, (name, start) in enumerate(zip(names, starts, strict=True), 1)
    )


def look_at(table: TableView, look: Look) -> Look:
    """Add to a look the names that the table's picture needs."""
    named = screens_of(table.setup.game).numbers_seats
    return replace(look, names=picture_names(table.roster)) if named else look


def owned(table: TableView, public: object) -> str:
    """Word what belongs to someone on the table, such as their melds."""
    names = [plain_name(table.roster, seat) for seat in range(table.roster.seats)]
    return screens_of(table.setup.game).owned(public, names)


def layout(table: TableView, public: object) -> str:
    """Word all the cards on the table."""
    return lines(owned(table, public), screens_of(table.setup.game).layout(public))


def choices(roster: Roster, but: Player | None) -> tuple[Choice, ...]:
    """List the people who have seats, for a menu."""
    return tuple(
        Choice(plain_name(roster, player.seat), str(player.user))
        for player in roster.people
        if player is not but and player.seat is not None
    )


def guests(roster: Roster) -> tuple[Choice, ...]:
    """List those for whom a seat is kept, for a menu."""
    return tuple(
        Choice(told_apart(each, roster.players), str(each.user)) for each in roster.invited
    )


def who_began(table: TableView, among: Sequence[Named] = ()) -> str:
    """Name a match's first players, to describe it in a menu."""
    roster = table.roster.as_of(Moment(1, 0))
    names = (plain_name(roster, seat, among) for seat in range(roster.seats))
    return shortened(", ".join(names), LONGEST_CHOICE)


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
                total(table.totals[seat]) if table.scores else "",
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
