"""A judge of Satti whose verdicts a test knows in advance."""

from bot.games.game import Advice, Verdict
from bot.games.satti import SATTI
from bot.games.satti.coach import Plain
from tests.decks import stacked

# Sara opens, and at her second turn can play 7♠, 7♣, 7♦ or 5♥. `rest_of_the_deal` takes the 7♠.
DECK = stacked("7H 7S 7C 7D 5H", "6H", "8H")
COSTS = {"7S": 0.8, "7C": 0.4, "7D": 0.05}


def by_price_list(view, _made, _rng):
    """Only the second turn is judged."""
    moves = SATTI.legal(view)
    costs = {m: COSTS.get(m.code, 0) if len(view.public.history) == 3 else 0 for m in moves}
    return Verdict(Advice(min(moves, key=costs.get), Plain.JUDGEMENT), costs, mistake=0.2)
