"""Satti's house rules, and when they end a match."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.games.cards import ACE, BY_CODE, HIGH_ACE, KING, Card
from bot.games.game import Scores, seats_with, totals
from bot.games.options import Options, Value

SEVEN = 7


class Rules(Options):
    opening: Literal["7H", "7D", "7C", "7S", "any"] = "7H"
    ace: Literal["low", "high"] = "low"
    finish: Literal["first", "places"] = "first"
    deals: Annotated[int, Field(ge=1, le=20)] = 5
    tie: Literal["share", "extra"] = "share"
    scoring: Literal["cards", "pips"] = "cards"
    passing: Literal["forced", "three"] = "forced"
    sevens_first: bool = False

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

    def penalty(self, card: Card) -> int:
        return self.height(card) if self.scoring == "pips" else 1


PRESETS: dict[str, dict[str, Value]] = {
    "quick": {"deals": 1},
    "badam-satti": {"scoring": "pips", "deals": 7},
    "fan-tan": {"opening": "any"},
}


def winners(rules: Rules, scores: Sequence[Scores]) -> tuple[int, ...]:
    if len(scores) < rules.deals:
        return ()
    standing = totals(scores)
    lowest = seats_with(min(standing), standing)
    one_more = len(lowest) > 1 and rules.tie == "extra" and len(scores) == rules.deals
    return () if one_more else lowest
