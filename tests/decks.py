"""Cards and decks for tests that need to know who holds what."""

from random import Random

from bot.games.cards import BY_CODE, PACK, without


def cards(codes):
    return tuple(BY_CODE[code] for code in codes.split())


def stacked(*hands, size=None, then="", pack=PACK):
    """A deck that gives each seat its cards, and fills up with others, when the last seat deals.

    `size` is the size of a hand if not the whole pack is dealt, and `then` is what comes next.
    """
    wanted = [list(cards(hand)) for hand in hands]
    rest = list(without(pack, cards(" ".join([*hands, then]))))
    dealt = len(pack) if size is None else size * len(hands)
    deck = []
    for place in range(dealt):
        deck.append((wanted[place % len(hands)] or rest).pop(0))
    return (*deck, *cards(then), *rest)


# Sara holds all the hearts and spades, and Ali the rest. She opens, so she goes out first.
SARA_WINS = stacked(" ".join(card.code for card in PACK if card.code[-1] in "HS"), "")
# The same hands for the other seats, or for the same seats when the deal has moved on.
SEATS_SWAPPED = SARA_WINS[::-1]


class StackedRandom(Random):
    """Seeded, and deals the given decks first. The last seat is the first dealer."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.decks = []

    def sample(self, population, k):
        return list(self.decks.pop(0)) if self.decks else super().sample(population, k)

    def randrange(self, stop):
        return stop - 1
