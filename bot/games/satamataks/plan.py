"""A turn's melds and lay-offs, and what they leave."""

from typing import NamedTuple

from bot.games.cards import Hand, without
from bot.games.satamataks.melds import Meld, meld_points
from bot.games.satamataks.moves import Lay, LayDown
from bot.games.satamataks.rules import held_points


class Plan(NamedTuple):
    """The melds and lay-offs of one turn, and what they leave."""

    lays: tuple[Lay, ...]
    """In an order that they can be made in."""
    points: int
    kept: Hand
    melds: tuple[Meld, ...]
    """The table afterwards."""

    @property
    def score(self) -> int:
        return self.points - held_points(self.kept)

    @property
    def goes_out(self) -> bool:
        """Whether it empties the hand, by itself or with the discard."""
        return len(self.kept) <= 1

    def then(self, lay: Lay, seat: int) -> "Plan":
        """Add a move that is legal. A new meld's cards must be in table order."""
        melds = list(self.melds)
        if isinstance(lay, LayDown):
            scored = meld_points(lay.cards)
            melds.append(Meld(lay.cards, (seat,) * len(lay.cards), seat))
        else:
            scored = melds[lay.meld - 1].points_for(lay.card, lay.end)
            melds[lay.meld - 1] = melds[lay.meld - 1].extended(lay.card, seat, lay.end)
        kept = without(self.kept, lay.used)
        return Plan((*self.lays, lay), self.points + scored, kept, tuple(melds))
