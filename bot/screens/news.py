"""The top of a panel: each seat, with what it has done since the player last chose a move."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens import players
from bot.screens.cards import spaced
from bot.screens.game import screens_of
from bot.screens.language import _, ngettext
from bot.screens.players import Made
from bot.screens.text import dotted, lines, under
from bot.tables.roster import Roster, Status
from bot.tables.views import OpenHands, PastPosition, PlayerView, TableView


class News(NamedTuple):
    moves: list[Made]
    """The latest first, back to the last that the player chose in an earlier turn."""
    this_turn: int
    """How many of them the player has made in the turn that they are taking."""
    fresh: bool
    """Whether the player has yet to choose a move in this deal."""


def news_for(view: PlayerView) -> News:
    def chosen(move: Made) -> bool:
        return move.seat == view.seat and move.moment not in view.made_for

    moves: list[Made] = []
    this_turn = 0
    for move in players.moves_in(view.table, view.table.public):
        moves.append(move)
        if chosen(move) and view.table.turn == view.seat and this_turn == len(moves) - 1:
            this_turn += 1
        elif chosen(move):
            return News(moves, this_turn, fresh=False)
    return News(moves, this_turn, fresh=not this_turn)


def seat_lines(view: PlayerView, news: News, hands: OpenHands | None, *, whose_turn: bool) -> str:
    """From the player round, so that the moves read in the order in which they were made."""
    table, listed = view.table, []
    screens = screens_of(table.setup.game)
    counts = screens.card_counts(table.public)
    for seat in (*range(view.seat, len(counts)), *range(view.seat)):
        mine, up = seat == view.seat, whose_turn and table.running and seat == table.turn
        moves = news.moves[:1] if mine and news.this_turn else news.moves
        cards = ngettext("{count} card", "{count} cards", counts[seat]).format(count=counts[seat])
        away = _("away") if table.roster.at(seat).status is Status.AWAY and not mine else ""
        did = _did(table, seat, moves, mine=mine, up=up and not mine)
        listed.append(dotted(f"`{seat + 1}` {did}", away, cards))
        if hands and hands.hands[seat] and not mine:
            listed.append(under(spaced(screens.in_order(table.public, hands.hands[seat]))))
    return lines(*listed)


def totals(view: PlayerView) -> str:
    table = view.table
    if not table.scores:
        return ""
    each = (f"{name} **{table.totals[seat]}**" for seat, name in _named(table.roster, view.seat))
    return _("Totals: {totals}").format(totals=dotted(*each))


def last_result(deal: PastPosition, seat: int) -> str:
    """The card that ended it, and each seat's total with what the deal added."""
    table = deal.table
    line = _("**Deal {deal} is over:** {move}.")
    each = (
        f"{name} **{deal.totals[other]}** ({deal.scores[other]:+})"
        for other, name in _named(table.roster, seat)
    )
    return lines(
        line.format(deal=deal.number, move=last_move(deal, table.roster.at(seat).user)),
        dotted(*each),
    )


def last_move(deal: PastPosition, reader: int | None) -> str:
    roster, last = deal.table.roster, next(players.moves_in(deal.table, deal.public))
    mover = roster.at(last.seat)
    return _said(roster, last.seat, last.did, mine=mover.seated and mover.user == reader)


def _did(table: TableView, seat: int, moves: Sequence[Made], *, mine: bool, up: bool) -> str:
    own = [move for move in moves if move.seat == seat]
    if up:
        turn = _("👉 **{name}** to play").format(name=players.name(table.roster, seat))
        return dotted(turn, _in_brief(table, seat, moves) if own else "")
    if not own:
        return _("You") if mine else players.name(table.roster, seat)
    return _said(table.roster.as_of(own[0].moment), seat, _in_brief(table, seat, moves), mine)


def _in_brief(table: TableView, seat: int, moves: Sequence[Made]) -> str:
    if in_brief := screens_of(table.setup.game).in_brief:
        return in_brief(table.public, seat, len(moves))
    return ", ".join(move.did for move in reversed(moves) if move.seat == seat)


def _said(roster: Roster, seat: int, did: str, mine: bool) -> str:
    if mine:
        return _("You {did}").format(did=did)
    return _("{name} {did}").format(name=players.name(roster, seat), did=did)


def _named(roster: Roster, own: int) -> list[tuple[int, str]]:
    others = (*range(own + 1, roster.seats), *range(own))
    return [(own, _("You")), *((seat, players.name(roster, seat)) for seat in others)]
