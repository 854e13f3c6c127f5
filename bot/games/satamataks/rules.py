"""The house rules of Satamataks, what cards count, and when a match ends."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.games.cards import ACE, JOKER, PACK, Card, Hand
from bot.games.game import Scores, seats_with, totals
from bot.games.options import Options, Value

HAND_FOR_MORE = 7
MOST_FOR_ONE_PACK = 4
JOKERS_IN_A_PACK = 2
MAX_DEALS = 50
MAX_TAKES = 20
"""Turns in a row that may take the discard. Without a limit a deal could go on for ever."""

ACE_POINTS, LOW_ACE_POINTS, COURT_POINTS, JOKER_POINTS = 15, 1, 10, 15


class Rules(Options):
    """The house rules of Satamataks."""

    target: Annotated[int, Field(ge=50, le=2000)] = 500
    layoff: Literal["after_meld", "anytime"] = "after_meld"
    go_out: Literal["discard", "any"] = "discard"
    pile: Literal["top", "any"] = "top"
    hand_for_two: Literal[10, 13] = 10
    jokers: bool = False

    @property
    def digging(self) -> bool:
        """Whether a buried discard may be taken."""
        return self.pile == "any"

    def hand_size(self, seats: int) -> int:
        return self.hand_for_two if seats == 2 else HAND_FOR_MORE

    @property
    def cards_to_keep(self) -> int:
        """How many cards melds and lay-offs must leave in the hand."""
        return 1 if self.go_out == "discard" else 0


_FIVE_HUNDRED_RUM: dict[str, Value] = {
    "pile": "any",
    "layoff": "anytime",
    "go_out": "any",
    "hand_for_two": 13,
}
PRESETS: dict[str, dict[str, Value]] = {
    "quick": {"target": 150},
    "relaxed": {"layoff": "anytime", "go_out": "any"},
    "500-rum": _FIVE_HUNDRED_RUM,
    "family": _FIVE_HUNDRED_RUM | {"jokers": True},
}


def packs_for(seats: int) -> int:
    return 1 if seats <= MOST_FOR_ONE_PACK else 2


def cards_for(rules: Rules, seats: int) -> Hand:
    return (PACK + (JOKER,) * JOKERS_IN_A_PACK * rules.jokers) * packs_for(seats)


def points(card: Card) -> int:
    """Return what a card counts. Only an ace at the low end of a run counts otherwise."""
    if card == JOKER:
        return JOKER_POINTS
    return ACE_POINTS if card.rank == ACE else min(card.rank, COURT_POINTS)


def held_points(cards: Iterable[Card]) -> int:
    return sum(map(points, cards))


def winners(rules: Rules, scores: Sequence[Scores]) -> tuple[int, ...]:
    standing = totals(scores)
    best = max(standing, default=0)
    leaders = seats_with(best, standing)
    won = len(leaders) == 1 and best >= rules.target
    return leaders if won or len(scores) >= MAX_DEALS else ()
