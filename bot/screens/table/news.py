"""The top of a panel: each seat, with what it has done since the player last chose a move."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.table import players, points
from bot.screens.table.players import Made
from bot.screens.text import dotted, lines, spaced, unbroken, under
from bot.tables.roster import Roster, Status
from bot.tables.views import OpenHands, PastPosition, PlayerView, TableView


class News(NamedTuple):
    """What has happened since a player last chose a move."""

    moves: list[Made]
    """The latest first, back to the last that the player chose in an earlier turn."""
    mid_turn: bool
    """Whether the player has begun the turn that they are taking."""
    fresh: bool
    """Whether the player has yet to choose a move in this deal."""


def news_for(view: PlayerView) -> News:
    moves: list[Made] = []
    this_turn, begun = view.table.turn == view.seat, False
    for move in players.moves_in(view.table, view.table.public):
        moves.append(move)
        this_turn = this_turn and move.seat == view.seat
        if move.seat != view.seat or move.moment in view.made_for:
            continue
        if not this_turn:
            return News(moves, mid_turn=begun, fresh=False)
        begun = True
    return News(moves, mid_turn=begun, fresh=not begun)


def seat_lines(view: PlayerView, news: News, hands: OpenHands | None, *, whose_turn: bool) -> str:
    """List the seats from the player round, so that their moves read in the order made."""
    table, listed = view.table, []
    screens = screens_of(table.setup.game)
    counts = screens.card_counts(table.public)
    for seat in _round_from(view.seat, table.roster):
        mine = seat == view.seat
        up = whose_turn and table.running and seat == table.turn and not mine
        # The game's prompt tells a player about the turn that they are taking.
        own = [] if news.mid_turn else news.moves
        did = _mine(view, own) if mine else _did(table, seat, news.moves, up=up)
        listed.append(
            dotted(
                f"`{seat + 1}` {did}" if screens.numbers_seats else did,
                _("away") if table.roster.at(seat).status is Status.AWAY and not mine else "",
                unbroken(players.cards(counts[seat])),
                unbroken(players.total(table.totals[seat])) if table.scores else "",
            )
        )
        if hands and hands.hands[seat] and not mine:
            listed.append(under(spaced(screens.in_order(table.public, hands.hands[seat]))))
    return lines(*listed)


def since_the_deal(view: PlayerView, news: News, *, whose_turn: bool) -> str:
    """List only the seats that have moved or are to play, to leave room for the last result."""
    table, listed = view.table, []
    for seat in _round_from(view.seat, table.roster):
        up = whose_turn and table.running and seat == table.turn != view.seat
        if up or any(move.seat == seat for move in news.moves):
            mine = seat == view.seat
            listed.append(_mine(view, news.moves) if mine else _did(table, seat, news.moves, up=up))
    return lines(*listed)


def last_result(deal: PastPosition, view: PlayerView) -> str:
    """Word the card that ended a deal, what it scored, and how the player's score was made."""
    return lines(
        last_move(deal, view),
        points.of_deal(deal.table, deal.number, view.seat),
        yours(deal, view.seat),
        points.so_far(deal.table, view.seat) if deal.number > 1 else "",
    )


def yours(deal: PastPosition, seat: int) -> str:
    """Word how a seat's score was made, unless `last_move` says it all: out, and no points."""
    last = next(players.moves_in(deal.table, deal.public))
    if last.seat == seat and not (deal.hands[seat] or deal.scores[seat]):
        return ""
    outcome = screens_of(deal.table.setup.game).outcome(deal.public, deal.hands)[seat]
    return under(_("You: {outcome}").format(outcome=outcome))


def last_move(deal: PastPosition, reader: PlayerView | None) -> str:
    roster, last = deal.table.roster, next(players.moves_in(deal.table, deal.public))
    if reader is None or reader.seat != last.seat:
        move = _said(roster, last.seat, last.did, mine=False)
    elif deal.made_for_reader:
        move = _for_you(last.did)
    else:
        move = _said(roster, last.seat, last.did, mine=True)
    if any(deal.hands) and not deal.hands[last.seat]:
        move = _("{move} and went out").format(move=move)
    return _("**Deal {deal} is over:** {move}.").format(deal=deal.number, move=move)


def _mine(view: PlayerView, moves: Sequence[Made]) -> str:
    """Word the player's own moves, and never as theirs if they were made for them."""
    table, seat = view.table, view.seat
    made = [at for at, move in enumerate(moves) if move.moment in view.made_for]
    if made:
        return _for_you(_in_brief(table, seat, moves[: made[-1] + 1]))
    if any(move.seat == seat for move in moves):
        return _said(table.roster, seat, _in_brief(table, seat, moves), mine=True)
    return _("You")


def _for_you(did: str) -> str:
    return _("For you, I {did}").format(did=did)


def _did(table: TableView, seat: int, moves: Sequence[Made], *, up: bool) -> str:
    own = [move for move in moves if move.seat == seat]
    if up:
        return dotted(
            players.to_play(table.roster, seat), _in_brief(table, seat, moves) if own else ""
        )
    if not own:
        return players.name(table.roster, seat)
    did = _in_brief(table, seat, moves)
    return _said(table.roster.as_of(own[0].moment), seat, did, mine=False)


def _in_brief(table: TableView, seat: int, moves: Sequence[Made]) -> str:
    if in_brief := screens_of(table.setup.game).in_brief:
        return in_brief(table.public, seat, len(moves))
    return ", ".join(move.did for move in reversed(moves) if move.seat == seat)


def _said(roster: Roster, seat: int, did: str, *, mine: bool) -> str:
    if mine:
        return _("You {did}").format(did=did)
    return _("{name} {did}").format(name=players.name(roster, seat), did=did)


def _round_from(seat: int, roster: Roster) -> tuple[int, ...]:
    return (*range(seat, roster.seats), *range(seat))
