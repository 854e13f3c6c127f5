"""What one seat knows: the cards that it has not seen, and how each rival has behaved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Self

from bot.games.cards import PACK, Card, Suit, card_at
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import GATE, SEVEN, Rules
from bot.games.satti.views import SeatView

SEVENS = frozenset(card for card in PACK if card.rank == SEVEN)

Arm = tuple[Card, ...]
"""The cards beyond a card in one direction, nearest first."""


class Turn(NamedTuple):
    """A move that a rival made, and what else it could have been."""

    move: Move
    allowed: frozenset[Card]
    """Every card that could have been played then, by whoever held it."""
    may_pass: bool
    """Whether the rules let it be passed whatever fitted."""


class Opening(NamedTuple):
    """What fits once a card is played."""

    cards: tuple[Card, ...]
    unless: Card | None = None
    """The other half of a gate. The seven is down, so that fits for as long as it is unplayed."""


@dataclass(frozen=True)
class Rival:
    """What is known of one opponent."""

    seat: int
    count: int
    turns: tuple[Turn, ...]
    lacks: frozenset[Card]
    """Cards that the rules prove are not in this hand."""


@dataclass(frozen=True)
class Knowledge:
    """All that one seat can work out for certain from its view."""

    view: SeatView
    fitting: frozenset[Card]
    unseen: tuple[Card, ...] = field(repr=False)
    rivals: tuple[Rival, ...]
    """Those who still hold cards."""

    @property
    def rules(self) -> Rules:
        return self.view.public.rules

    @classmethod
    def of(cls, view: SeatView) -> Self:
        table, rules = view.public, view.public.rules
        turns: list[list[Turn]] = [[] for _ in table.counts]
        fitting, last_mover = SEVENS, None
        for seat, move in table.history:
            # A named opening is no choice, so it says nothing about the hand.
            if move != rules.opening_card:
                only_sevens = rules.sevens_first and move in SEVENS
                may_pass = rules.chosen_passes > 0 or seat == last_mover
                turns[seat].append(
                    Turn(move, fitting & SEVENS if only_sevens else fitting, may_pass)
                )
            if move is not PASS:
                cards, unless = openings(rules)[move]
                fitting = fitting - {move} | (set() if unless in fitting else set(cards))
            last_mover = seat

        seen = {*view.hand, *(move for _, move in table.history)}
        rivals = (
            Rival(seat, count, tuple(turns[seat]), _ruled_out(rules, turns[seat]))
            for seat, count in enumerate(table.counts)
            if count and seat != view.seat
        )
        return cls(view, fitting, tuple(card for card in PACK if card not in seen), tuple(rivals))


def arms_beyond(rules: Rules) -> Mapping[Card, tuple[Arm, ...]]:
    """Return the arms that each card opens: two for a seven, none for the end of a lane."""
    return _arms_beyond(rules.heights)


@cache
def _arms_beyond(heights: range) -> Mapping[Card, tuple[Arm, ...]]:
    def arms(card: Card) -> tuple[Arm, ...]:
        height = card.rank if card.rank in heights else heights[-1]
        down = range(height - 1, heights.start - 1, -1) if height <= SEVEN else ()
        up = range(height + 1, heights.stop) if height >= SEVEN else ()
        return tuple(tuple(card_at(card.suit, h) for h in way) for way in (down, up) if way)

    return {card: arms(card) for card in PACK}


def openings(rules: Rules) -> Mapping[Card, Opening]:
    return _openings(rules.heights, rules.gated)


@cache
def _openings(heights: range, gated: bool) -> Mapping[Card, Opening]:
    arms = _arms_beyond(heights)
    opens = {card: Opening(tuple(arm[0] for arm in arms[card])) for card in PACK}
    for suit in Suit if gated else ():
        six, eight = (card_at(suit, height) for height in GATE)
        behind = opens[six].cards + opens[eight].cards
        opens |= {six: Opening(behind, unless=eight), eight: Opening(behind, unless=six)}
    return opens


def _ruled_out(rules: Rules, turns: list[Turn]) -> frozenset[Card]:
    cards: frozenset[Card] = frozenset()
    for move, allowed, may_pass in turns:
        if move is PASS and not may_pass:
            cards |= allowed
        elif move is not PASS and move not in SEVENS and rules.sevens_first:
            cards |= SEVENS
    return cards
