"""Guesses at the hidden hands, drawn in proportion to how well they explain the play so far."""

from collections.abc import Iterator
from random import Random

from bot.games.satti.expert.board import SEVENS, Board, Cards, each
from bot.games.satti.expert.knowledge import Knowledge, Rival

World = tuple[Cards, ...]
"""A hand for each rival."""

_SWAPS_TO_SETTLE = 150
_SWAPS_BETWEEN = 8
_SLIP_RATE = 0.1
_CHOSEN_PASS_RATE = 0.1


def worlds(known: Knowledge, dice: Random) -> Iterator[World]:
    """An endless Metropolis chain of card swaps. Neighbouring worlds are alike."""
    board, rivals = known.board, known.rivals
    barred = [_ruled_out(board, rival) for rival in rivals]
    owner = _any_deal(known, barred, dice)
    cards = list(owner)
    hands = [sum(card for card in cards if owner[card] == index) for index in range(len(rivals))]
    odds = [likelihood(board, rival, hand) for rival, hand in zip(rivals, hands, strict=True)]

    def try_swap() -> None:
        given, taken = dice.choice(cards), dice.choice(cards)
        a, b = owner[given], owner[taken]
        if a == b or taken & barred[a] or given & barred[b]:
            return
        hand_a, hand_b = hands[a] ^ given ^ taken, hands[b] ^ given ^ taken
        odds_a, odds_b = likelihood(board, rivals[a], hand_a), likelihood(board, rivals[b], hand_b)
        if dice.random() * odds[a] * odds[b] < odds_a * odds_b:
            hands[a], odds[a], owner[taken] = hand_a, odds_a, a
            hands[b], odds[b], owner[given] = hand_b, odds_b, b

    swaps = _SWAPS_TO_SETTLE
    while True:
        for _ in range(swaps):
            try_swap()
        yield tuple(hands)
        swaps = _SWAPS_BETWEEN


def likelihood(board: Board, rival: Rival, hand: Cards) -> float:
    """The chance of a rival's moves, if `hand` is what they have left.

    At even odds they are a random player, or a steady one who sometimes slips. So no choice is
    ever taken as proof, and a person's odd play cannot rule out the truth.
    """
    held = hand | rival.played
    if_random = if_steady = 1.0
    for card, fitting in rival.turns:
        options = board.playable(held, fitting)
        if not card and options:
            if_random *= _CHOSEN_PASS_RATE
            if_steady *= _CHOSEN_PASS_RATE
        elif card and options != card:
            worths = [board.worth(option, held) for option in each(options)]
            best = max(worths)
            by_design = (board.worth(card, held) == best) / worths.count(best)
            if_random /= len(worths)
            if_steady *= (1 - _SLIP_RATE) * by_design + _SLIP_RATE / len(worths)
        held ^= card
    return (if_random + if_steady) / 2


def _ruled_out(board: Board, rival: Rival) -> Cards:
    """The cards that the rules prove a rival does not hold."""
    cards = 0 if board.rules.chosen_passes else rival.passed_on
    if board.rules.sevens_first and rival.played & ~SEVENS:
        cards |= SEVENS
    return cards


def _any_deal(known: Knowledge, barred: list[Cards], dice: Random) -> dict[Cards, int]:
    """A rival for each unseen card, within their hand sizes and what is ruled out."""
    places = [index for index, rival in enumerate(known.rivals) for _ in range(rival.count)]
    dice.shuffle(places)
    filled: dict[int, Cards] = {}

    def find_place(card: Cards, tried: set[int]) -> bool:
        """Bipartite matching: take a free place, or else one whose card can move on."""
        for place in sorted(range(len(places)), key=filled.__contains__):
            if place not in tried and not card & barred[places[place]]:
                tried.add(place)
                if place not in filled or find_place(filled[place], tried):
                    filled[place] = card
                    return True
        return False

    for card in each(known.unseen):
        find_place(card, set())
    return {card: places[place] for place, card in filled.items()}
