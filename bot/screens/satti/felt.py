"""A Satti deal for the table in a browser."""

from bot.games.cards import Suit, card_at, codes
from bot.games.satti.moves import PASS, Move, write_move
from bot.games.satti.views import PublicView, SeatView, legal
from bot.screens.game import Felt, Json, Look
from bot.screens.language import _
from bot.screens.satti.panel import move_name, turn_prompt
from bot.screens.satti.table import in_lane_order
from bot.screens.text import lines


def _table(table: PublicView) -> Json:
    heights = table.rules.heights
    lanes = [
        {
            "places": [card_at(suit, height).code for height in heights],
            "laid": [lane.low - heights[0], lane.high - heights[0]] if lane else None,
            "open": codes(table.open_ends(suit)),
        }
        for suit, lane in zip(Suit, table.lanes, strict=True)
    ]
    return {"kind": "lanes", "lanes": lanes, "latest": table.last_card and table.last_card.code}


def _flights(table: PublicView) -> list[Json]:
    move = table.history[-1].move
    return [] if move is PASS else [{"card": move.code, "from": "seat", "to": "felt"}]


def _hand(view: SeatView, _look: Look) -> Json:
    cards = in_lane_order(view.hand, view.public.rules)
    return {"cards": codes(cards), "marked": []}


def _turn(view: SeatView, _look: Look) -> Json:
    moves = legal(view)
    return {
        "prompt": lines(turn_prompt(view), _("Play a raised card.") if view.playable else ""),
        "offers": [_offer(PASS)] if PASS in moves else [],
        "cards": {move.code: [_offer(move)] for move in moves if move is not PASS},
    }


def _offer(move: Move) -> Json:
    return {"label": move_name(move), "move": write_move(move)}


FELT = Felt(_table, _flights, _hand, _turn)
