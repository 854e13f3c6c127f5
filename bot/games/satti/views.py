"""What can be known of a Satti deal, the moves that allows, and the card that typed text means."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.games.cards import JOKER, Card, Hand, Suit, card_at
from bot.games.game import WhichMove
from bot.games.reading import NoneHeld, Typed
from bot.games.satti.moves import PASS, Move, NoneFits, Played
from bot.games.satti.rules import GATE, SEVEN, Rules


class Lane(NamedTuple):
    """The heights of a lane's two ends."""

    low: int
    high: int


@dataclass(frozen=True, slots=True)
class PublicView:
    """What everyone can see of a deal."""

    rules: Rules
    dealer: int
    turn: int | None
    counts: tuple[int, ...]
    """Cards in each seat's hand."""
    lanes: tuple[Lane | None, ...] = (None,) * len(Suit)
    history: tuple[Played, ...] = ()
    out: tuple[int, ...] = ()
    """Seats that have played their last card, in order."""

    @property
    def required_opening(self) -> Card | None:
        return None if self.history else self.rules.opening_card

    @property
    def last_card(self) -> Card | None:
        return next((move for _, move in reversed(self.history) if move is not PASS), None)

    @property
    def bonus_turn(self) -> bool:
        """Whether the seat on turn has just ended an arm, and so goes again."""
        return bool(self.history) and self.history[-1].seat == self.turn

    def on_table(self, card: Card) -> bool:
        lane = self.lanes[card.suit]
        return lane is not None and lane.low <= self.rules.height(card) <= lane.high

    def open_ends(self, suit: Suit) -> tuple[Card, ...]:
        """Return the cards of a suit that fit now."""
        lane = self.lanes[suit]
        if lane is None:
            seven = card_at(suit, SEVEN)
            return (seven,) if self.required_opening in (None, seven) else ()
        if gate := self.shut_by(suit):
            return gate
        heights = self.rules.heights
        return tuple(card_at(suit, h) for h in (lane.low - 1, lane.high + 1) if h in heights)

    def shut_by(self, suit: Suit) -> tuple[Card, ...]:
        """Return the unplayed cards of a lane's gate, if the rules have one."""
        gate = (card_at(suit, height) for height in GATE if self.rules.gated)
        return tuple(card for card in gate if not self.on_table(card))

    def needed_before(self, card: Card) -> tuple[Card, ...]:
        """List the unplayed cards that it waits for, in lane order, ending with the nearest."""
        height = self.rules.height(card)
        outwards = 1 if height > SEVEN else -1
        behind_gate = self.rules.gated and height not in (SEVEN, *GATE)
        first = SEVEN - outwards if behind_gate else SEVEN
        way = (card_at(card.suit, h) for h in range(first, height, outwards))
        return tuple(step for step in way if not self.on_table(step))


@dataclass(frozen=True)
class SeatView:
    """What one seat can see: the public view and its own hand."""

    public: PublicView
    seat: int
    hand: Hand = field(repr=False)
    passes_left: int = field(default=0, repr=False)
    """Chosen passes. They look like forced ones to the others, so the count is private."""

    @cached_property
    def playable(self) -> tuple[Card, ...]:
        """The cards that this seat could play if it were on turn."""
        public = self.public
        cards = tuple(card for suit in Suit for card in public.open_ends(suit) if card in self.hand)
        sevens = tuple(card for card in cards if card.rank == SEVEN)
        return sevens if sevens and public.rules.sevens_first else cards


def legal(view: SeatView) -> tuple[Move, ...]:
    if view.public.turn != view.seat:
        return ()
    cards = view.playable
    may_choose = view.passes_left > 0 and view.public.required_opening is None
    return (*cards, PASS) if not cards or may_choose or view.public.bonus_turn else cards


def goes_again(view: SeatView) -> bool:
    return view.public.bonus_turn


def hides_forced_moves(rules: Rules) -> bool:
    """Return whether passes can be chosen, when an instant move would show that it was forced."""
    return rules.passing != "forced"


def forced_pass(view: SeatView) -> Move | None:
    return PASS if legal(view) == (PASS,) and not hides_forced_moves(view.public.rules) else None


def card_meant(view: SeatView, typed: Typed) -> Card:
    """Return the card meant. If the hand holds several, ask, even though just one fits."""
    cards = typed.candidates(view.hand)
    if cards == (JOKER,):
        raise NoneHeld(cards)
    if len(cards) == 1:
        return cards[0]
    if fitting := tuple(card for card in cards if card in view.playable):
        raise WhichMove(fitting)
    raise NoneFits(view.playable, cards)
