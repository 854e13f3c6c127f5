"""Playing a deal to its end in every world at once, to see what a move leads to."""

from collections.abc import Iterable
from random import Random

from bot.games.cards import PACK, Card
from bot.games.satti.expert.knowledge import Knowledge, openings
from bot.games.satti.expert.liking import liking
from bot.games.satti.expert.worlds import Holding, Sample, Worlds, union, without
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import Rules

Preferences = list[tuple[Card, Worlds]]
"""Best first. In each world a player plays the first card listed for it that fits."""


def margins(
    known: Knowledge, sample: Sample, moves: Iterable[Move], rng: Random
) -> dict[Move, float]:
    """For each move, the rivals' mean penalty less this seat's, if all then play like steady.

    Every move meets the same worlds and the same tie-breaks, so luck cancels out between them.
    """
    me, seats = known.view.seat, len(known.view.public.counts)
    hands = _hands(known, sample)
    wishes = [preferences(known.rules, hand, rng) for hand in hands]
    found = {}
    for move in moves:
        penalties = Playout(known, sample).finish(move, wishes)
        found[move] = (sum(penalties) - penalties[me]) / (seats - 1) - penalties[me]
    return found


def preferences(rules: Rules, hand: Holding, rng: Random) -> Preferences:
    options = [
        (worth + rng.random(), card, worlds)
        for card in hand
        for worth, worlds in liking(rules, card, hand).items()
    ]
    return [(card, worlds) for _, card, worlds in sorted(options, reverse=True)]


class Playout:
    """The worlds take their turns together, and each drops out when its deal is over."""

    def __init__(self, known: Knowledge, sample: Sample) -> None:
        self._view, self._rules = known.view, known.rules
        self._opens = openings(known.rules)
        self._bonuses = frozenset(filter(known.rules.earns_bonus, PACK))
        self._size = sample.worlds.bit_count()
        self._in_play = sample.worlds
        self._hands = _hands(known, sample)
        self._holding = [union(hand.values()) for hand in self._hands]
        self._fits = {
            card: sample.worlds if card in known.fitting else 0
            for card in (*known.unseen, *known.view.hand)
        }
        out = known.view.public.out
        self._places = [
            self._size * (out.index(seat) if seat in out else len(out))
            for seat in range(len(self._hands))
        ]

    def finish(self, move: Move, wishes: list[Preferences]) -> list[float]:
        """Each seat's mean score, once `move` is made and every seat follows its wishes."""
        seat = self._view.seat
        again = self._take_turn(
            seat, [] if move is PASS else [(move, self._in_play)], self._in_play
        )
        while self._in_play:
            if not again:
                seat = (seat + 1) % len(wishes)
            again = self._take_turn(seat, wishes[seat], again or self._in_play)

        if self._rules.finish == "places":
            return [total / self._size for total in self._places]
        penalty = self._rules.penalty
        return [
            sum(penalty(card) * held.bit_count() for card, held in hand.items()) / self._size
            for hand in self._hands
        ]

    def _take_turn(self, seat: int, wishes: Preferences, worlds: Worlds) -> Worlds:
        """Returns the worlds in which the seat has earned another."""
        hand, fits, again = self._hands[seat], self._fits, 0
        on_turn = undecided = worlds & self._holding[seat]
        for card, wished in wishes:
            if playing := fits[card] & wished & undecided:
                hand[card] ^= playing
                fits[card] ^= playing
                cards, unless = self._opens[card]
                opened = without(playing, fits.get(unless, 0)) if unless else playing
                for beyond in cards:
                    fits[beyond] |= opened
                if card in self._bonuses:
                    again |= playing
                undecided ^= playing
                if not undecided:
                    break
        self._holding[seat] = union(hand.values())
        if out := without(on_turn, self._holding[seat]):
            self._go_out(out)
        return again & self._holding[seat]

    def _go_out(self, worlds: Worlds) -> None:
        if self._rules.finish == "first":
            self._in_play ^= worlds
            return
        one_left = two_left = 0
        for seat, holding in enumerate(self._holding):
            self._places[seat] += (holding & worlds).bit_count()
            two_left |= one_left & holding
            one_left |= holding
        self._in_play = two_left


def _hands(known: Knowledge, sample: Sample) -> list[Holding]:
    hands: list[Holding] = [{} for _ in known.view.public.counts]
    hands[known.view.seat] = dict.fromkeys(known.view.hand, sample.worlds)
    for seat, hand in sample.hands.items():
        hands[seat] = {card: kept for card, held in hand.items() if (kept := held & sample.worlds)}
    return hands
