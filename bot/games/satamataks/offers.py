"""The lays that are offered ready-made: all without a joker, and the best with one."""

from bot.games.cards import JOKER, Card, naturals
from bot.games.satamataks.expert import lay_now
from bot.games.satamataks.legality import natural_lays, places_for
from bot.games.satamataks.melds import meld_points
from bot.games.satamataks.moves import Lay, LayDown, LayOff
from bot.games.satamataks.parts import Row, needing_jokers, rows_for
from bot.games.satamataks.planning import best_plan
from bot.games.satamataks.rules import JOKER_POINTS, held_points
from bot.games.satamataks.views import SeatView

_MOST_WITH_JOKERS = 4
_MOST_PLANNED = 10
"""Planning a larger hand would hold up the panel."""


def offers(view: SeatView) -> list[Lay]:
    """List the lays worth offering to a seat that has drawn, the best first.

    It is empty only if there is no lay at all, or none but with two jokers and a lone card.
    """
    found = natural_lays(view)
    if JOKER in view.hand:
        found += _with_jokers(view, {card for lay in found for card in lay.used})
    return sorted(found, key=lambda lay: -_natural_points(view, lay))


def _natural_points(view: SeatView, lay: Lay) -> int:
    """Return what a lay scores without its jokers, which would score as much anywhere."""
    # These melds are already in table order, and a large hand has hundreds.
    scored = meld_points(lay.cards) if isinstance(lay, LayDown) else view.public.points_for(lay)
    return scored - JOKER_POINTS * lay.used.count(JOKER)


def _with_jokers(view: SeatView, placed: set[Card]) -> list[Lay]:
    """Pick the lays in which a joker brings down most of the cards that are not `placed`."""
    owed = view.public.owed
    melds = [LayDown(cards) for cards in needing_jokers(view.hand) if len(cards) <= view.spare]
    melds = [meld for meld in melds if owed in (None, *meld.used)]

    def gain(meld: LayDown) -> float:
        return held_points(set(naturals(meld.used)) - placed) / meld.used.count(JOKER)

    found: list[Lay] = []
    for meld in sorted(melds, key=lambda meld: (-gain(meld), meld.used.count(JOKER))):
        cards = set(naturals(meld.used))
        worth_it = gain(meld) > 0 and len(cards) > 1
        new = not any(cards <= set(other.used) for other in found)
        # What is owed must be offered somewhere, however poorly.
        if (worth_it and new) or (owed and not found and not placed):
            found.append(meld)
        if len(found) == _MOST_WITH_JOKERS:
            break
    hinted = _hinted(view)
    lay_offs = [] if hinted and isinstance(hinted[0], LayOff) else _lay_offs(view)
    return list(dict.fromkeys((*hinted, *found, *lay_offs)))


def _hinted(view: SeatView) -> list[Lay]:
    """Return the expert's next lay, if it takes a joker."""
    if len(view.hand) > _MOST_PLANNED:
        return []
    lay = lay_now(view, best_plan(view, view.hand))
    return [lay] if lay and JOKER in lay.used else []


def _lay_offs(view: SeatView) -> list[LayOff]:
    """Offer one place for a joker: where it opens the way for most, or else the first that fits."""
    table = view.public
    if not (view.spare and table.may_lay_off(view.seat)) or table.owed not in (None, JOKER):
        return []
    bridges = (row for row in rows_for(view.hand, table.melds) if row.used[0] == JOKER)
    best = max(bridges, key=_gain_of_row, default=None)
    places = places_for(table, JOKER)
    if best:
        return [move for move in places if move.meld == best.meld and move.end in (None, best.end)]
    return sorted(places, key=lambda move: move.end is not None)[:1]


def _gain_of_row(row: Row) -> float:
    return held_points(naturals(row.used)) / row.used.count(JOKER)
