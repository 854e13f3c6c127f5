"""Playing each move out in every world at once, with this seat choosing well on its next turns.

A later choice may depend only on what the seat will have seen by then. So it is made once for each
*branch*: the worlds in which everyone has played the same cards in the meantime.
"""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from random import Random
from typing import NamedTuple, Self

from bot.games.cards import PACK, Card
from bot.games.satti.expert.inference import Belief
from bot.games.satti.expert.kinds import STEADY, Cast, liking
from bot.games.satti.expert.knowledge import SEVENS, Knowledge, openings
from bot.games.satti.expert.worlds import Holding, Tally, Worlds, count, union, without
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import Rules

Plays = list[tuple[Card, Worlds]]
"""As wishes they come best first: in each world a seat plays the first card listed that fits."""

_RARE_TIE = 0.03
"""A tie in a smaller share of the worlds is not worth a longer list."""

_SMALLEST_BRANCH = 40
"""In fewer worlds the card that does best is too often just the luckiest."""


def wishes(known: Knowledge, belief: Belief, rng: Random) -> list[Plays]:
    """Order each seat's cards: a rival's by the taste of its kind, and this seat's like steady."""
    view, worlds = known.view, belief.worlds
    found: list[Plays] = [[] for _ in view.public.counts]
    for tied in _ranked(known.rules, dict.fromkeys(view.hand, worlds), {STEADY: worlds}, rng):
        found[view.seat] += tied
    for seat, hand in belief.hands.items():
        tails = worlds & rng.getrandbits(worlds.bit_length())
        for tied in _ranked(known.rules, hand, belief.casts[seat], rng):
            found[seat] += _reversed_in(tails, tied) + tied
    return found


def _ranked(rules: Rules, hand: Holding, cast: Cast, rng: Random) -> list[Plays]:
    """Group cards of equal worth, best first and each group shuffled."""
    by_worth: dict[tuple[bool, int], Plays] = defaultdict(list)
    for card in rng.sample(list(hand), len(hand)):
        for worth, worlds in liking(rules, card, hand, cast).items():
            by_worth[rules.sevens_first and card in SEVENS, worth].append((card, worlds))
    return [by_worth[worth] for worth in sorted(by_worth, reverse=True)]


def _reversed_in(some: Worlds, tied: Plays) -> Plays:
    """Break a tie the other way in some worlds, so that the search cannot count on it."""
    rare, earlier, overtaking = _RARE_TIE * some.bit_count(), 0, []
    for card, worlds in tied:
        if (contested := worlds & earlier & some).bit_count() > rare:
            overtaking.append((card, contested))
        earlier |= worlds
    return overtaking[::-1]


class Scores(NamedTuple):
    """The penalties in each world."""

    own: Tally
    rivals: Tally
    """Added together."""


class Playout:
    """Plays every world on at once. Each drops out when its deal is over.

    Every seat follows its wishes, except where this one is given another card to play.
    """

    def __init__(self, known: Knowledge, belief: Belief, wishes: list[Plays]) -> None:
        self._me, self._rules = known.view.seat, known.rules
        self._opens = openings(known.rules)
        self._bonuses = frozenset(filter(known.rules.earns_bonus, PACK))
        self._in_play = everywhere = belief.worlds

        seats = range(len(known.view.public.counts))
        self._hands = [dict(belief.hands.get(seat, {})) for seat in seats]
        self._hands[self._me] = dict.fromkeys(known.view.hand, everywhere)
        self._wishes = wishes
        self._holding = [union(hand.values()) for hand in self._hands]
        self._fits = {
            card: everywhere if card in known.fitting else 0
            for card in (*known.unseen, *known.view.hand)
        }
        # Those who are out have their places, and the rest have at least the next.
        gone = len(known.view.public.out)
        rivals_places = sum(min(place, gone) for place in seats) - gone
        self._places = Scores(*(Tally.of([(sum_, everywhere)]) for sum_ in (gone, rivals_places)))

    def fork(self, worlds: Worlds) -> Self:
        """Return a copy that plays on in only these worlds."""
        fork = copy(self)
        fork._in_play &= worlds
        fork._hands = [dict(hand) for hand in self._hands]
        fork._holding = list(self._holding)
        fork._fits = dict(self._fits)
        return fork

    def options(self, worlds: Worlds) -> list[Card]:
        """List this seat's next plays, steady's first, in worlds with the same table."""
        cards = [c for c, _ in self._wishes[self._me] if self._fits[c] & self._in_play & worlds]
        sevens = [card for card in cards if card in SEVENS]
        return sevens if sevens and self._rules.sevens_first else cards

    def play_round(self, chosen: Plays | None) -> Plays:
        """Play a turn each, from this seat's, which it passes for None. Returns the cards."""
        played: Plays = []
        seats = len(self._hands)
        if chosen is not None:
            played += self._take_turn(self._me, chosen + self._wishes[self._me], self._in_play)
        for seat in ((self._me + step) % seats for step in range(1, seats)):
            played += self._take_turn(seat, self._wishes[seat], self._in_play)
        return played

    def finish(self) -> Scores:
        while self._in_play:
            self.play_round([])
        if self._rules.finish == "places":
            return self._places
        penalty = self._rules.penalty
        own, rivals = Tally(), Tally()
        for card in self._hands[self._me]:
            own += Tally.of([(penalty(card), self._hands[self._me][card])])
        for card in self._fits.keys() - self._hands[self._me].keys():
            rivals += Tally.of([(penalty(card), union(hand.get(card, 0) for hand in self._hands))])
        return Scores(own, rivals)

    def _take_turn(self, seat: int, wishes: Plays, worlds: Worlds) -> Plays:
        """Play one seat's turn, with any extra turns that it earns."""
        hand, fits = self._hands[seat], self._fits
        on_turn = worlds & self._holding[seat]
        ready = {card: some for card, held in hand.items() if (some := fits[card] & held & on_turn)}
        undecided = union(ready.values())
        played: Holding = {}
        for card, wished in wishes:
            if card in ready and (playing := ready[card] & wished & undecided):
                played[card] = played.get(card, 0) | playing
                undecided ^= playing
                if not undecided:
                    break
        for card, playing in played.items():
            hand[card] ^= playing
            fits[card] ^= playing
            cards, unless = self._opens[card]
            opened = without(playing, fits.get(unless, 0)) if unless else playing
            for beyond in cards:
                fits[beyond] |= opened

        self._holding[seat] = union(hand.values())
        if out := without(on_turn, self._holding[seat]):
            self._go_out(out)
        again = union(playing for card, playing in played.items() if card in self._bonuses)
        extra = self._take_turn(seat, self._wishes[seat], again) if again else []
        return [*played.items(), *extra]

    def _go_out(self, worlds: Worlds) -> None:
        if self._rules.finish == "first":
            self._in_play ^= worlds
            return
        behind = [holding & worlds for holding in self._holding]
        own = behind.pop(self._me)
        self._places = Scores(self._places.own + count([own]), self._places.rivals + count(behind))
        self._in_play ^= count([own, *behind]).split(worlds).get(1, 0)


def margins(
    known: Knowledge, belief: Belief, moves: Iterable[Move], rng: Random, turns_ahead: int
) -> dict[Move, float]:
    """Return, for each move, the rivals' mean penalty less this seat's.

    Every move meets the same worlds and the same tie-breaks, so luck cancels out between them.
    """
    start, worlds = Playout(known, belief, wishes(known, belief, rng)), belief.worlds
    rivals = len(known.view.public.counts) - 1

    def margin(scores: Scores, branch: Worlds) -> float:
        return (
            scores.rivals.total(branch) / rivals - scores.own.total(branch)
        ) / branch.bit_count()

    def after(playout: Playout, chosen: Plays | None, branches: list[Worlds], turns: int) -> Scores:
        played = playout.play_round(chosen)
        options = [(b, playout.options(b)) for b in _divided(branches, played)] if turns else []
        if not options:
            return playout.finish()
        # All branches try their first card in one play-out, their second in another, and so on.
        best = after(playout.fork(worlds), [], [branch for branch, _ in options], turns - 1)
        for rank in range(1, max(len(cards) for _, cards in options)):
            trial = [(cards[rank], branch) for branch, cards in options if rank < len(cards)]
            trying = [branch for _, branch in trial]
            scores = after(playout.fork(union(trying)), trial, trying, turns - 1)
            better = union(b for b in trying if margin(scores, b) > margin(best, b))
            best = Scores(
                best.own.replaced(better, scores.own), best.rivals.replaced(better, scores.rivals)
            )
        return best

    found = {}
    for move in moves:
        chosen = None if move is PASS else [(move, worlds)]
        found[move] = margin(after(start.fork(worlds), chosen, [worlds], turns_ahead), worlds)
    return found


def _divided(branches: list[Worlds], played: Plays) -> list[Worlds]:
    for _, playing in played:
        finer = []
        for branch in branches:
            some = branch & playing
            if some in (0, branch):
                finer.append(branch)
            else:
                finer += (b for b in (some, branch ^ some) if b.bit_count() >= _SMALLEST_BRANCH)
        branches = finer
    return branches
