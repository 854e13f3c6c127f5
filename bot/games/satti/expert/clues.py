"""A seat's knowledge as clues, the network's only input.

An arm is what remains of a lane on one side of its seven, and its gate is the card that must come
next: the seven itself, if that is still unplayed. There are clues about the table, about each
arm, about each rival, and about each rival in each arm.

The weights were learned from exactly these clues: a change here means training again.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from bot.games.cards import Suit
from bot.games.satti.expert.board import LANE_BITS, SEVENS, Cards, each
from bot.games.satti.expert.knowledge import Knowledge, Rival
from bot.games.satti.rules import SEVEN

_GRADE_BOUNDARIES = (-200, -150, -100, -60, -20, 10, 60, 130, 220)


class Clue(NamedTuple):
    """A kind of fact and up to two small numbers. The network has learned a vector for each."""

    kind: str
    first: int
    second: int = 0


@dataclass(frozen=True)
class Sight:
    gates: list[Cards]
    table: list[Clue]
    arms: list[list[Clue]]
    rivals: list[list[Clue]]
    cells: list[list[list[Clue]]]
    """By arm, then by rival."""


class _Arm(NamedTuple):
    upward: bool
    side: Cards
    """Its seven and every card beyond, played or not."""
    left: list[Cards]
    """The unplayed cards beyond the seven, nearest first."""
    gate: Cards


class _Play(NamedTuple):
    """A card that a rival played, and the bounds on what it was worth to their hidden hand."""

    card: Cards
    fitting: Cards
    least: int
    most: int
    waited: int
    """How many other cards they played while this one fitted."""

    def graded(self, kind: str) -> Clue:
        low, high = (bisect_right(_GRADE_BOUNDARIES, worth) for worth in (self.least, self.most))
        return Clue(kind, low, high)


def look(known: Knowledge) -> Sight:
    arms = list(_arms(known))
    watched = [(rival, _plays(known, rival)) for rival in known.rivals]
    return Sight(
        gates=[arm.gate for arm in arms],
        table=_table_clues(known),
        arms=[list(_arm_clues(known, arm)) for arm in arms],
        rivals=[_rival_clues(known, rival, plays) for rival, plays in watched],
        cells=[
            [
                [*_gate_clues(known, arm, rival, plays), *_interest_clues(arm, plays)]
                for rival, plays in watched
            ]
            for arm in arms
        ],
    )


def move_clue(card: Cards) -> Clue:
    return Clue("move", 2 if card & SEVENS else 1 if card else 0)


def _arms(known: Knowledge) -> Iterator[_Arm]:
    for suit in Suit:
        bottom = 1 << LANE_BITS * suit
        seven, top = bottom << SEVEN, bottom << LANE_BITS
        for upward, side in ((False, 2 * seven - bottom), (True, top - seven)):
            left = sorted(each(side & (known.hand | known.unseen) & ~seven), reverse=not upward)
            if left:
                yield _Arm(upward, side, left, left[0] if known.played & seven else seven)


def _plays(known: Knowledge, rival: Rival) -> list[_Play]:
    """Each card held beyond it makes a card worth more, so all and none give the bounds."""
    worth = known.board.worth
    plays: list[_Play] = []
    for card, fitting in rival.turns:
        if card:
            least, most = worth(card, rival.played), worth(card, rival.played | known.unseen)
            waited = sum(bool(earlier.fitting & card) for earlier in plays)
            plays.append(_Play(card, fitting, least, most, waited))
    return plays


def _table_clues(known: Knowledge) -> list[Clue]:
    rules = known.board.rules
    return [
        Clue("seats", len(known.rivals) + 1),
        Clue("scoring", 2 if rules.finish == "places" else rules.scoring == "pips"),
        Clue("spare_passes", rules.passing == "three", known.view.passes_left),
        Clue("sevens_first", rules.sevens_first),
        Clue("hand", min(known.hand.bit_count(), 14)),
        Clue("playable", min((known.hand & known.board.fitting(known.played)).bit_count(), 6)),
    ]


def _arm_clues(known: Knowledge, arm: _Arm) -> Iterator[Clue]:
    rules, hidden = known.board.rules, bool(arm.gate & known.unseen)
    mine = sum(1 << place for place, card in enumerate(arm.left) if card & known.hand)
    yield Clue("shape", len(arm.left), mine)
    suspects = sum(hidden and not rival.passed_on & arm.gate for rival in known.rivals)
    yield Clue("gate", 1 + hidden if arm.gate & SEVENS else 0, min(suspects, 3))
    if rules.scoring == "pips" and rules.finish == "first":
        yield Clue("pips", arm.upward, len(arm.left))


def _rival_clues(known: Knowledge, rival: Rival, plays: list[_Play]) -> list[Clue]:
    before = known.rivals.index(rival)
    after = len(known.rivals) - 1 - before
    since_passes = [age for age, turn in enumerate(reversed(rival.turns)) if not turn.card]
    # A slip is a choice that steady could not have made with any hand: the mark of a loose player.
    slips = sum(
        bool(first.fitting & later.card) and first.most < later.least
        for first, later in combinations(plays, 2)
    )
    return [
        Clue("count", min(rival.count, 14)),
        Clue("lead", max(-4, min(rival.count - known.hand.bit_count(), 4)) + 4),
        Clue("sits", min(before, 3), min(after, 3)),
        Clue("passes", known.board.rules.passing == "three", min(len(since_passes), 4)),
        Clue("last_pass", min([*since_passes, 4])),
        Clue("slips", min(slips, 2)),
    ]


def _gate_clues(known: Knowledge, arm: _Arm, rival: Rival, plays: list[_Play]) -> Iterator[Clue]:
    """Might this rival be sitting on the gate? The poorer the cards played instead, the less so."""
    if not arm.gate & known.unseen:
        return
    if arm.gate & rival.passed_on:
        yield Clue("passed", known.board.rules.passing == "three")
        return
    for play in plays:
        if play.fitting & arm.gate:
            yield play.graded("declined")
            yield Clue("declined_for_held", min(play.waited, 3))


def _interest_clues(arm: _Arm, plays: list[_Play]) -> Iterator[Clue]:
    """Does this rival hold more of the arm? Eager play there says yes, and reluctant play no."""
    here = [index for index, play in enumerate(plays) if play.card & arm.side]
    if not here:
        return
    latest = plays[here[-1]]
    behind = abs(arm.gate.bit_length() - latest.card.bit_length())
    yield Clue("played", min(len(here), 4) - 1, min(behind, 4) - 1)
    yield latest.graded("latest")
    yield Clue("seven", bool(latest.card & SEVENS))
    for earlier in plays[: here[-1]]:
        if earlier.fitting & latest.card:
            yield earlier.graded("under")
    for later in plays[here[-1] + 1 :]:
        if latest.fitting & later.card:
            yield later.graded("over")
