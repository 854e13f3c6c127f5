"""The expert: it guesses the hidden hands from the play so far, and tries each move in them."""

from collections.abc import Iterable
from random import Random

from bot.games.satti.expert.inference import likely_worlds
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.playout import margins
from bot.games.satti.moves import Move
from bot.games.satti.views import SeatView, legal


def play_expert(view: SeatView, dice: Random) -> Move:
    moves = legal(view)
    if len(moves) == 1:
        return moves[0]
    worth = appraise(view, dice, moves)
    return max(worth, key=worth.__getitem__)


def appraise(view: SeatView, dice: Random, moves: Iterable[Move]) -> dict[Move, float]:
    """Each move's expected margin: the opponents' mean penalty less this seat's."""
    known = Knowledge.of(view)
    return margins(known, likely_worlds(known, dice), moves, dice)
