"""The fact that speaks for the expert's discard, from the three things that its outlook weighs.

Those are what a card may become, what it costs to hold, and what it may give a rival. A loose card
is one that the turn's best plan leaves in the hand. It is close to a meld if one more card would
let it join another loose card, or a run.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from bot.games.cards import JOKER, Card, Hand, naturals
from bot.games.satamataks.hands import partners
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.moves import Discard
from bot.games.satamataks.outlook import (
    Outlook,
    completions,
    lay_off_prospects,
    or_a_joker,
    pair_prospects,
)
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.rules import points
from bot.games.satamataks.views import SeatView


class Fact(Enum):
    """The kinds of fact about a discard."""

    ONLY_DISCARD = auto()
    KEEPS_JOKER = auto()
    KEPT_FITS_TABLE = auto()
    KEPT_GOES_WITH_TAKEN = auto()
    KEPT_GOES_WITH_PILE = auto()
    NEXT_DISCARDED_PARTNER = auto()
    FEWER_MELDS_FOR_A_RIVAL = auto()
    KEPT_IS_WORTH_MORE = auto()
    TOO_FEW_TO_MELD = auto()
    HAS_A_TWIN = auto()
    COSTLIEST_ALONE = auto()
    NEEDS_ARE_GONE = auto()
    COSTLIEST = auto()
    COSTLIEST_NATURAL = auto()
    FEWEST_CHANCES = auto()
    JUDGEMENT = auto()
    """No simple fact sets the card apart."""


@dataclass(frozen=True)
class DiscardReason:
    """Why one card goes rather than another."""

    fact: Fact
    kept: Card | None = None
    """The card that would go instead, if rivals were of no concern."""
    cards: Hand = ()
    """The other cards that the fact names."""


def why_discard(view: SeatView, plan: Plan, card: Card) -> DiscardReason:
    """Return the most telling fact about the expert's discard. `plan` is the hand's best."""
    if len(view.discardable) == 1:
        return DiscardReason(Fact.ONLY_DISCARD)
    if naturals(view.discardable) == (card,):
        return DiscardReason(Fact.KEEPS_JOKER)
    outlook = Outlook(view, plan)
    facts = chain(_about_rivals(view, outlook, card), _about_hand(view, plan, outlook, card))
    return next(facts, DiscardReason(Fact.JUDGEMENT))


def _about_rivals(view: SeatView, outlook: Outlook, card: Card) -> Iterator[DiscardReason]:
    """Yield what makes `card` safer than the one that the hand would miss least."""
    table, memory = view.public, outlook.memory
    kept = max(outlook.discards, key=outlook.rest_of_hand)
    if outlook.rest_of_hand(kept) <= outlook.rest_of_hand(card):
        return
    fitting = {each for meld in table.melds for each in meld.takes}
    if kept in fitting and card not in fitting and not table.may_lay_off(view.seat):
        yield DiscardReason(Fact.KEPT_FITS_TABLE, kept)
    if outlook.feeds_meld(kept) <= outlook.feeds_meld(card):
        return
    spread = _spread(view)
    theirs = {*memory.with_next, *spread}
    for_kept, for_card = _pairs_wanting(kept, theirs), _pairs_wanting(card, theirs)
    known = {Fact.KEPT_GOES_WITH_TAKEN: memory.taken_by_next, Fact.KEPT_GOES_WITH_PILE: spread}
    for fact, cards in known.items():
        named = _among(set(cards) - {card}, chain(*for_kept))
        if len(named) > len(_among(cards, chain(*for_card))):
            yield DiscardReason(fact, kept, named)
    # In a spread pile, what the next player discarded can still be melded with this card.
    shed = _shed_by_next(view).difference(spread)
    if len(named := _among(shed, partners(card))) > len(_among(shed, partners(kept))):
        yield DiscardReason(Fact.NEXT_DISCARDED_PARTNER, cards=named)
    if len(for_card) < len(for_kept):
        yield DiscardReason(Fact.FEWER_MELDS_FOR_A_RIVAL, kept)
    if points(card) < points(kept):
        yield DiscardReason(Fact.KEPT_IS_WORTH_MORE, kept)


def _spread(view: SeatView) -> Hand:
    """Return the pile, if it can be dug into. Otherwise this discard buries it for good."""
    return view.public.discards if view.public.rules.digging else ()


def _among(cards: Iterable[Card], others: Iterable[Card]) -> Hand:
    return tuple(sorted(set(cards).intersection(others)))


def _pairs_wanting(card: Card, held: set[Card]) -> set[frozenset[Card]]:
    """Return the pairs of these cards that would make a meld with `card`."""
    return {
        frozenset((partner, third))
        for partner in held.intersection(partners(card))
        for third, _, _ in completions(card, partner)
        if third in held
    }


def _shed_by_next(view: SeatView) -> set[Card]:
    """Return the cards that the next player discarded, and that nobody has taken since."""
    history = view.public.history
    shed_by = {move.card: seat for seat, move, _ in history if isinstance(move, Discard)}
    return {card for card in view.public.discards if shed_by.get(card) == view.next_seat}


def _about_hand(
    view: SeatView, plan: Plan, outlook: Outlook, card: Card
) -> Iterator[DiscardReason]:
    """Yield what makes `card` little use, or costly to hold."""
    table, loose = view.public, plan.kept
    prospects = or_a_joker(
        lay_off_prospects(loose, plan.melds) + pair_prospects(loose), table.rules
    )
    needs = {each: {p.needs for p in prospects if each in p.uses} for each in loose}
    fitting = {each for meld in plan.melds for each in meld.takes}
    alone = [each for each in loose if not needs[each] and each not in fitting]
    within_reach = outlook.memory.unseen + Counter(_spread(view))
    chances = {each: sum(within_reach[other] for other in needs[each]) for each in loose}

    def costliest(cards: Iterable[Card]) -> bool:
        return points(card) == max(map(points, cards), default=0)

    if not table.rules.digging and view.spare < SHORTEST and costliest(view.hand):
        yield DiscardReason(Fact.TOO_FEW_TO_MELD)
    if view.hand.count(card) > 1:
        yield DiscardReason(Fact.HAS_A_TWIN)
    if JOKER in view.hand:
        # It brings every card close to a meld, so only what they cost tells them apart.
        if costliest(naturals(loose)):
            yield DiscardReason(Fact.COSTLIEST_NATURAL)
        return
    if card in alone and costliest(alone):
        yield DiscardReason(Fact.COSTLIEST_ALONE)
    if needs[card] and needs[card].isdisjoint({*within_reach, *view.hand}) and card not in fitting:
        yield DiscardReason(Fact.NEEDS_ARE_GONE, cards=tuple(sorted(needs[card])))
    if costliest(loose):
        yield DiscardReason(Fact.COSTLIEST)
    if chances[card] == min(filter(None, chances.values()), default=None) and card not in fitting:
        yield DiscardReason(Fact.FEWEST_CHANCES, cards=_among(needs[card], within_reach))
