"""What can be known of a Satamataks deal: by everyone, and by one seat."""

from dataclasses import dataclass, field

from bot.games.cards import Card, Hand, distinct
from bot.games.satamataks.melds import Meld, arranged, meld_points
from bot.games.satamataks.moves import Dig, Lay, LayDown, Played
from bot.games.satamataks.rules import MAX_TAKES, Rules, packs_for


@dataclass(frozen=True, slots=True)
class PublicView:
    """What everyone can see of a deal."""

    rules: Rules
    dealer: int
    turn: int | None
    counts: tuple[int, ...]
    """Cards in each seat's hand."""
    stock: int
    """Cards left in it."""
    discards: tuple[Card, ...]
    """The pile, top last. Everyone saw each of them go down."""
    melds: tuple[Meld, ...] = ()
    has_drawn: bool = False
    """Whether the seat on turn has."""
    taken: Card | None = None
    """The top discard, if it was drawn alone in this turn."""
    owed: Card | None = None
    """The card that was dug for, until it or its twin is tabled, as the next move must."""
    takes_in_a_row: int = 0
    history: tuple[Played, ...] = ()

    @property
    def top_discard(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def in_reach(self) -> Hand:
        """The discards that lie in sight, top last."""
        return self.discards if self.rules.digging else self.discards[-1:]

    @property
    def must_draw_stock(self) -> bool:
        return self.takes_in_a_row >= MAX_TAKES

    @property
    def packs(self) -> int:
        return packs_for(len(self.counts))

    @property
    def is_plain(self) -> bool:
        """Whether it is played with one pack and no jokers, so that no two cards are alike."""
        return self.packs == 1 and not self.rules.jokers

    def down_to(self, dig: Dig) -> Hand:
        """Return a discard and all above it, top last, or nothing if it is not in the pile."""
        places = [index for index, card in enumerate(self.discards) if card == dig.card]
        return self.discards[places[-dig.nth] :] if dig.nth <= len(places) else ()

    def is_top(self, dig: Dig) -> bool:
        """Return whether a dig names the top discard, and so is no more than taking it."""
        return dig.nth == 1 and dig.card == self.top_discard

    def may_lay_off(self, seat: int) -> bool:
        return self.rules.layoff == "anytime" or any(meld.owner == seat for meld in self.melds)

    def tabled(self, seat: int) -> int:
        """Return the points of the cards that a seat has put on the table."""
        return sum(meld.scored_by(seat) for meld in self.melds)

    def points_for(self, lay: Lay) -> int:
        """Return what a legal meld or lay-off would score."""
        if isinstance(lay, LayDown):
            return meld_points(arranged(lay.cards))
        return self.melds[lay.meld - 1].points_for(lay.card, lay.end)


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one seat can see: the public view and its own hand."""

    public: PublicView
    seat: int
    hand: Hand = field(repr=False)
    drawn: Card | None = field(default=None, repr=False)
    """The card that this seat drew or dug for in the turn it is taking."""

    @property
    def on_turn(self) -> bool:
        return self.public.turn == self.seat

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.public.counts)

    @property
    def rival_counts(self) -> tuple[int, ...]:
        return tuple(n for seat, n in enumerate(self.public.counts) if seat != self.seat)

    @property
    def spare(self) -> int:
        """How many cards may go on the table."""
        return len(self.hand) - self.public.rules.cards_to_keep

    @property
    def discardable(self) -> Hand:
        """One of each card but the discard just taken, unless the hand holds no other."""
        cards = distinct(self.hand)
        return tuple(card for card in cards if card != self.public.taken) or cards
