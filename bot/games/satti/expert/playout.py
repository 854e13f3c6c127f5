"""Playing a deal on in every world at once."""

from copy import copy
from typing import NamedTuple, Self

from bot.games.cards import PACK, Card
from bot.games.satti.expert.inference import Belief
from bot.games.satti.expert.knowledge import SEVENS, Knowledge, openings
from bot.games.satti.expert.tally import Tally, count
from bot.games.satti.expert.wishes import Plays
from bot.games.satti.expert.worlds import Holding, Worlds, union, without


class Scores(NamedTuple):
    own: Tally
    rivals: Tally
    """Added together."""


class Playout:
    """The worlds take their turns together, and each drops out when its deal is over.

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
        """A copy that plays on in only these worlds."""
        fork = copy(self)
        fork._in_play &= worlds
        fork._hands = [dict(hand) for hand in self._hands]
        fork._holding = list(self._holding)
        fork._fits = dict(self._fits)
        return fork

    def options(self, worlds: Worlds) -> list[Card]:
        """What this seat could play next, steady's card first, in worlds with the same table."""
        cards = [c for c, _ in self._wishes[self._me] if self._fits[c] & self._in_play & worlds]
        sevens = [card for card in cards if card in SEVENS]
        return sevens if sevens and self._rules.sevens_first else cards

    def play_round(self, chosen: Plays | None) -> Plays:
        """A turn each, from this seat's, which it passes for None. Returns the cards played."""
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
        """With any extra turns that it earns."""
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
