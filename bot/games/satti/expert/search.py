"""What each move leads to, when this seat also chooses well on its next turns.

A later choice may depend only on what the seat will have seen by then. So it is made once for each
*branch*: the worlds in which everyone has played the same cards in the meantime.
"""

from collections.abc import Iterable
from random import Random

from bot.games.satti.expert.inference import Belief
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.playout import Playout, Plays, Scores, wishes
from bot.games.satti.expert.worlds import Worlds, union
from bot.games.satti.moves import PASS, Move

_SMALLEST_BRANCH = 40
"""In fewer worlds the card that does best is too often just the luckiest."""


def margins(
    known: Knowledge, belief: Belief, moves: Iterable[Move], rng: Random, turns_ahead: int
) -> dict[Move, float]:
    """Return, for each move, the rivals' mean penalty less this seat's.

    Every move meets the same worlds and the same tie-breaks, so luck cancels out between them.
    """
    start, worlds = Playout(known, belief, wishes(known, belief, rng)), belief.worlds
    rivals = len(known.view.public.counts) - 1

    def margin(scores: Scores, branch: Worlds) -> float:
        return (
            scores.rivals.total(branch) / rivals - scores.own.total(branch)
        ) / branch.bit_count()

    def after(playout: Playout, chosen: Plays | None, branches: list[Worlds], turns: int) -> Scores:
        played = playout.play_round(chosen)
        options = [(b, playout.options(b)) for b in _divided(branches, played)] if turns else []
        if not options:
            return playout.finish()
        # All branches try their first card in one play-out, their second in another, and so on.
        best = after(playout.fork(worlds), [], [branch for branch, _ in options], turns - 1)
        for rank in range(1, max(len(cards) for _, cards in options)):
            trial = [(cards[rank], branch) for branch, cards in options if rank < len(cards)]
            trying = [branch for _, branch in trial]
            scores = after(playout.fork(union(trying)), trial, trying, turns - 1)
            better = union(b for b in trying if margin(scores, b) > margin(best, b))
            best = Scores(
                best.own.replaced(better, scores.own), best.rivals.replaced(better, scores.rivals)
            )
        return best

    found = {}
    for move in moves:
        chosen = None if move is PASS else [(move, worlds)]
        found[move] = margin(after(start.fork(worlds), chosen, [worlds], turns_ahead), worlds)
    return found


def _divided(branches: list[Worlds], played: Plays) -> list[Worlds]:
    for _, playing in played:
        finer = []
        for branch in branches:
            some = branch & playing
            if some in (0, branch):
                finer.append(branch)
            else:
                finer += (b for b in (some, branch ^ some) if b.bit_count() >= _SMALLEST_BRANCH)
        branches = finer
    return branches
