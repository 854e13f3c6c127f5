"""The expert: it reads its rivals' passes and choices, and values each move with a network."""

from random import Random

from bot.games.satti.expert import network
from bot.games.satti.expert.clues import look
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.moves import PASS, Move
from bot.games.satti.views import SeatView, legal


def play_expert(view: SeatView, dice: Random) -> Move:
    moves = legal(view)
    if len(moves) == 1:
        return moves[0]
    # The last card is a win, whatever might be gained by waiting.
    if len(view.hand) == 1:
        return view.hand[0]
    worth = appraise(view)
    return max(worth, key=worth.__getitem__)


def appraise(view: SeatView) -> dict[Move, float]:
    """Each legal move's worth in cards of margin, to be compared with the others."""
    known, moves = Knowledge.of(view), legal(view)
    cards = [0 if move is PASS else known.board.bit[move] for move in moves]
    return dict(zip(moves, network.values(look(known), cards), strict=True))
