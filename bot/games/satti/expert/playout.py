"""Playing a guessed deal to its end, quickly, to see what a move leads to."""

from collections.abc import Sequence
from random import Random

from bot.games.game import Scores
from bot.games.satti.expert.board import Board, Cards, each
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.worlds import World

_WHIM = 40
"""The most that is added at random to a card's worth, since people do not all choose alike."""


def margins(known: Knowledge, world: World, moves: Sequence[Cards], dice: Random) -> list[float]:
    """For each move, the rivals' mean penalty less this seat's, if all then play much like steady.

    Every move meets the same hands and the same whims, so luck cancels out between them.
    """
    board, table, me = known.board, known.view.public, known.view.seat
    hands = [0] * len(table.counts)
    hands[me] = known.hand
    for rival, hand in zip(known.rivals, world, strict=True):
        hands[rival.seat] = hand
    liking = {
        card: board.worth(card, hand) + _WHIM * dice.random()
        for hand in hands
        for card in each(hand)
    }
    outcomes = (play_out(board, hands, table.out, me, move, liking) for move in moves)
    return [(sum(scores) - scores[me]) / (len(hands) - 1) - scores[me] for scores in outcomes]


def play_out(
    board: Board,
    hands: Sequence[Cards],
    out: Sequence[int],
    seat: int,
    card: Cards,
    liking: dict[Cards, float],
) -> Scores:
    """The scores if `seat` plays `card`, or passes, and then each plays the card they like best."""
    hands, out, seats = list(hands), list(out), len(hands)
    for_places = board.rules.finish == "places"
    played = board.pack ^ sum(hands)
    fitting = board.fitting(played)
    while True:
        if card:
            played |= card
            fitting = board.fitting(played)
            hands[seat] ^= card
            if not hands[seat]:
                out.append(seat)
                if not for_places:
                    return tuple(map(board.penalty, hands))
                if len(out) == seats - 1:
                    return tuple(out.index(s) if s in out else len(out) for s in range(seats))
        seat = (seat + 1) % seats
        card = board.playable(hands[seat], fitting)
        if card.bit_count() > 1:
            card = max(each(card), key=liking.__getitem__)
