"""The expert: it guesses the hidden hands from the play so far, and tries each move in them."""

from collections.abc import Iterable
from random import Random

from bot.games.satti.expert.inference import infer
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.playout import margins
from bot.games.satti.moves import Move
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.steady import play_steady
from bot.games.satti.views import SeatView, legal

# Steady's own move gets a head start, in cards of margin. The search takes the rivals for steady
# players, so the less they behave like it, the clearer its case for another move has to be.
_HEAD_START = 0.005
_HEAD_START_FOR_MISFIT = 0.4


def play_expert(view: SeatView, rng: Random) -> Move:
    moves = legal(view)
    if len(moves) == 1:
        return moves[0]
    usual = play_steady(view, rng)
    known = Knowledge.of(view)
    sample, misfit = infer(known, rng)
    margin = margins(known, sample, moves, rng)
    margin[usual] += points_per_card(known.rules) * (_HEAD_START + _HEAD_START_FOR_MISFIT * misfit)
    return max(margin, key=margin.__getitem__)


def appraise(view: SeatView, rng: Random, moves: Iterable[Move]) -> dict[Move, float]:
    """Each move's expected margin: the opponents' mean penalty less this seat's."""
    known = Knowledge.of(view)
    return margins(known, infer(known, rng).sample, moves, rng)


def points_per_card(rules: Rules) -> int:
    """Roughly, so that one threshold can serve every way of scoring."""
    return SEVEN if rules.scoring == "pips" and rules.finish == "first" else 1
