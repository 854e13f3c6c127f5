"""The expert: it guesses the rivals' hands and ways from their play, and tries each move."""

from collections.abc import Iterable
from random import Random

from bot.games.satti.expert.inference import infer
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.search import margins
from bot.games.satti.moves import Move
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.steady import play_steady
from bot.games.satti.views import SeatView, legal

_HEAD_START = 0.02
"""For steady's own move, in cards of margin. A smaller lead may well be the search's luck."""
_LOOKS_AHEAD_WITH = (8, 6, 4)
"""The most cards in hand for a first turn ahead, a second and a third. Earlier gains nothing."""


def play_expert(view: SeatView, rng: Random) -> Move:
    moves = legal(view)
    if len(moves) == 1:
        return moves[0]
    usual = play_steady(view, rng)
    known = Knowledge.of(view)
    turns_ahead = sum(len(view.hand) <= cards for cards in _LOOKS_AHEAD_WITH)
    margin = margins(known, infer(known, rng), moves, rng, turns_ahead)
    margin[usual] += points_per_card(known.rules) * _HEAD_START
    return max(margin, key=margin.__getitem__)


def appraise(view: SeatView, rng: Random, moves: Iterable[Move]) -> dict[Move, float]:
    """Return each move's expected margin: the opponents' mean penalty less this seat's.

    The seat plays on like steady. Looking ahead would flatter a move with the luck of the search.
    """
    known = Knowledge.of(view)
    return margins(known, infer(known, rng), moves, rng, turns_ahead=0)


def points_per_card(rules: Rules) -> int:
    """Return roughly what a card costs, so that one threshold serves every way of scoring."""
    return SEVEN if rules.scoring == "pips" and rules.finish == "first" else 1
