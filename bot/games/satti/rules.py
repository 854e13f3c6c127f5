"""Satti's house rules, and when they end a match."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.games.cards import ACE, BY_CODE, HIGH_ACE, KING, Card
from bot.games.game import Scores, seats_with, totals
from bot.games.options import Options, Value, off_or

SEVEN = 7
GATE = (6, 8)
MAX_DEALS = 50
"""Of a match that is played to a limit."""


class Rules(Options):
    """The house rules of Satti."""

    opening: Literal["7H", "7D", "7C", "7S", "any"] = "7H"
    ace: Literal["low", "high"] = "low"
    finish: Literal["first", "places"] = "first"
    deals: Annotated[int, Field(ge=1, le=20)] = 5
    tie: Literal["share", "extra"] = "share"
    scoring: Literal["cards", "pips"] = "cards"
    passing: Literal["forced", "three"] = "forced"
    sevens_first: bool = False
    gate: Literal["none", "six_and_eight"] = "none"
    end_bonus: bool = False
    limit: Annotated[int, off_or(10, 500)] = 0

    @classmethod
    def with_implied(cls, changes: Mapping[str, Value]) -> dict[str, Value]:
        """Turn the limit off when a number of deals is asked for."""
        return {"limit": 0, **changes} if "deals" in changes else dict(changes)

    @property
    def gated(self) -> bool:
        """Whether a lane's 5 and its 9 each wait for both its 6 and its 8."""
        return self.gate == "six_and_eight"

    @property
    def opening_card(self) -> Card | None:
        return BY_CODE.get(self.opening)

    @property
    def chosen_passes(self) -> int:
        """How often in a deal a player may pass while holding a legal card."""
        return 3 if self.passing == "three" else 0

    @property
    def heights(self) -> range:
        """The places in a full lane, from the bottom."""
        return range(2, HIGH_ACE + 1) if self.ace == "high" else range(ACE, KING + 1)

    def height(self, card: Card) -> int:
        return HIGH_ACE if card.rank == ACE and self.ace == "high" else card.rank

    def earns_bonus(self, card: Card) -> bool:
        """Return whether playing it gives another turn to a player who still has cards."""
        return self.end_bonus and self.height(card) in (self.heights[0], self.heights[-1])

    def penalty(self, card: Card) -> int:
        return self.height(card) if self.scoring == "pips" else 1


PRESETS: dict[str, dict[str, Value]] = {
    "quick": {"deals": 1},
    "badam-satti": {"scoring": "pips", "deals": 7},
    "fan-tan": {"opening": "any"},
}


def winners(rules: Rules, scores: Sequence[Scores]) -> tuple[int, ...]:
    if not has_run_its_length(rules, scores):
        return ()
    standing = totals(scores)
    lowest = seats_with(min(standing), standing)
    one_more = rules.tie == "extra" and not has_run_its_length(rules, scores[:-1])
    return () if len(lowest) > 1 and one_more else lowest


def has_run_its_length(rules: Rules, scores: Sequence[Scores]) -> bool:
    """Return whether any further deal could only be to break a tie."""
    if not rules.limit:
        return len(scores) >= rules.deals
    return len(scores) >= MAX_DEALS or any(total >= rules.limit for total in totals(scores))
