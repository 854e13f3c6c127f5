"""The rummy's hardest positions, texts and deals, built by hand or reached by a hoarding player."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from bot.games.cards import PACK, rank_name, shuffled
from bot.games.reading import MAX_TYPED
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.legality import diggable, lays
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.rules import HAND_FOR_MORE, PRESETS, Rules, cards_for, packs_for
from bot.games.satamataks.views import SeatView
from tests.games.satamataks.positions import before_a_dig, codes, lay_off_chain, position, scattered

RULES = Rules(**PRESETS["500-rum"]), Rules(pile="any"), Rules(pile="any", layoff="anytime")
FAMILY = Rules(**PRESETS["family"])
_LARGEST_HAND = 80
"""Two packs and their jokers, less the hands of four rivals."""
_RANKS = [rank_name(rank) for rank in range(1, 14)]
LONG_TEXTS = [
    "A A A J J J 5 5 5 7 7",
    "4 5 6 7 8 9 10 J Q K",
    "1 2 3 4",
    "1 2 3 " + " ".join(f"{rank} " * 4 for rank in _RANKS[3:]),
    "1-KS " * (MAX_TYPED // 5),
    "1-KS 1-KH 1-KC 1-KD",
    "1" * MAX_TYPED,
    "ﷺ" * MAX_TYPED,
    "JK JK JK JK 5 6 7",
    "JK JK A 5 9 K",
    "joker joker 8",
    "joker",
    "hearts",
    "1",
]


def hoard(view: SeatView, rng: Random) -> Move:
    """Let the pile grow, dig to the bottom of it, and table only what is owed."""
    if view.public.owed:
        return min(lays(view), key=lambda lay: len(lay.used))
    if view.public.has_drawn:
        return Discard(rng.choice(view.discardable))
    digs = diggable(view)
    return digs[0] if digs and (view.public.stock < 3 or rng.random() < 0.1) else Draw.STOCK


def hoarded(rng: Random, tables: Iterable[tuple[Rules, int]]) -> Iterator[Deal]:
    """Yield the positions of a deal at each table in which planning is slow, or is nearly so."""
    for rules, seats in tables:
        deal = Deal.from_deck(rules, seats, 0, shuffled(rng, cards_for(rules, seats)))
        while deal.turn is not None:
            cards = len(deal.hands[deal.turn]) + len(deal.table.discards)
            if cards in (16, 25) or (cards >= 35 and (seats == 2 or rng.random() < 0.2)):
                yield deal
            deal = deal.after(hoard(deal.view(deal.turn), rng))


def built_with_jokers(rng: Random, rounds: int) -> Iterator[Deal]:
    for _, seats, melds_a_pack in product(range(rounds), (2, 5), (0, 2, 6, 12)):
        melds = melds_a_pack * packs_for(seats)
        for held in 12, 16, 40, _LARGEST_HAND - 3 * melds:
            yield (deal := scattered(rng, melds, held, seats=seats, jokers=True))
            if len(deal.hands[0]) > HAND_FOR_MORE:
                yield before_a_dig(rng, deal, HAND_FOR_MORE)


def built(rng: Random, rounds: int) -> Iterator[Deal]:
    # The hands of 11 cards that have the most choices of melds, every one of which is tried.
    yield position(codes(PACK[1:12]))
    yield position(codes([card for card in PACK if card.rank in (5, 6, 7)][:11]))
    yield position(codes(PACK[1:12]), mine=["AH AC AD", "KH KC KD", "2H 2C 2D"])
    for runs in (["2 3 4", "8 9 10"], ["2 3 4", "J Q K"], ["2 3 4 5 6 7 8 9 10 J Q K"], ["6 7 8"]):
        melds = [" ".join(rank + suit for rank in run.split()) for suit in "SHCD" for run in runs]
        rest = [card for card in PACK if card.code not in " ".join(melds).split()]
        yield position(codes(rest[:-3]), mine=melds)
    for _, melds, held in product(range(rounds), (0, 1, 3, 6, 10), (25, 35, 49)):
        yield (deal := scattered(rng, melds, held))
        yield from (before_a_dig(rng, deal, kept) for kept in (3, 13) if kept < len(deal.hands[0]))


def texts_for(view: SeatView, rng: Random) -> list[str]:
    chain = lay_off_chain(view)[: view.spare]
    mixed = rng.sample(chain, len(chain))
    bare = " ".join(rank_name(card.rank) for card in mixed[:5])
    own = [codes(chain), codes(mixed), codes(view.hand), bare, f"{codes(mixed[5:])} {bare}"]
    return ["", *own, *LONG_TEXTS]
