"""The melds and lay-offs that score most in one turn, from the planner that suits the table.

There are two. `plain_planner` keeps a bit for each card, so it needs one pack and no jokers.
`joker_planner` counts copies and could plan any hand, but it breaks ties between equal plans in
another way. That would change the computers' replies, which each daily and its par depend on.
"""

from bot.games.cards import Card, Hand
from bot.games.satamataks import joker_planner, plain_planner
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.rules import held_points
from bot.games.satamataks.views import SeatView


def best_plan(view: SeatView, hand: Hand) -> Plan:
    """Return the best-scoring melds and lay-offs if this seat held `hand`, in the fewest moves."""
    if view.public.is_plain:
        return plain_planner.best_plan(view, hand)
    return joker_planner.best_plan(view, hand)


def best_plan_keeping(view: SeatView, card: Card) -> Plan:
    """Return the best plan that leaves this card of the hand for the discard."""
    if view.public.is_plain:
        return plain_planner.best_plan_keeping(view, card)
    return joker_planner.best_plan(view, view.hand, reserved=(card,))


def could_table_top(view: SeatView) -> bool:
    """Return whether the top discard could go on the table this turn, in any plan."""
    top = view.public.discards[-1]
    if view.public.is_plain:
        return plain_planner.could_table(view, top)
    return joker_planner.could_table(view, top)


def most_points(view: SeatView, hand: Hand) -> int:
    """Return a bound on any plan's points."""
    return plain_planner.most_points(view, hand) if view.public.is_plain else held_points(hand)
