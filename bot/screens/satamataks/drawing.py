"""The picture of a Satamataks table: the piles, the melds and, in private, a hand."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import groupby, product
from typing import NamedTuple

from bot.games.cards import KINDS, Card
from bot.games.satamataks.moves import Wild
from bot.screens.art import hand as hands
from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import WIDTH, Canvas, Ink, Point, Sprite
from bot.screens.art.sprites import LARGE, SMALL, STRIPE_HEIGHT, TAG_HEIGHT, TEXT, TINY, Cut

Meld = Sequence[tuple[Card | Wild, int]]
"""Cards, each with the seat that scored it."""

_MARGIN, _GAP, _PADDING = 12, 6, 4
_LIFT = 4
_MOST_ROOMY_ROWS = 5
_NAMES_ACROSS = 4


class Labels(NamedTuple):
    """The words in the picture, in Latin letters."""

    stock: str
    discards: str
    meld: str
    """It is followed by the meld's number."""
    names: Sequence[str]
    """For each seat."""


class _Scale(NamedTuple):
    card: Cut
    top_card: Cut
    """Of the stock and of the discards."""
    text: int
    heading: int
    band: int
    pile: int
    """The width of a pile with its heading."""

    @property
    def step(self) -> int:
        return self.card.width + 2

    @property
    def row(self) -> int:
        return self.heading + self.card.height + self.band + 2 * _PADDING

    def tray_width(self, cards: int) -> int:
        return cards * self.step + 2 * _PADDING


_ROOMY = _Scale(SMALL, LARGE, TEXT, heading=TEXT + 14, band=TAG_HEIGHT, pile=140)
_COMPACT = _Scale(TINY, SMALL, text=14, heading=22, band=STRIPE_HEIGHT, pile=104)
"""Discord shrinks a tall picture to fit, so smaller cards in fewer rows end up larger."""


class _Layout(NamedTuple):
    scale: _Scale
    piles: list[int]
    """The width of the stock, and of each discard."""
    corners: list[Point]
    """The top left of each of those, and then of each meld."""
    height: int

    @property
    def rows(self) -> int:
        return len({top for _left, top in self.corners})


def draw_table(
    melds: Sequence[Meld],
    discards: Sequence[Card],
    stock: int,
    labels: Labels,
    *,
    hand: Sequence[Card] = (),
    picked: Collection[Card] = (),
    dug: Collection[int] = (),
    drawn: Card | None = None,
    filled: bool = False,
) -> bytes:
    """Draw a PNG of the table, which grows taller as melds are laid, and then more compact.

    The `discards` lie in order after the stock, the top one last and largest. Under a meld's cards
    is whoever scored them. The discards whose indices are in `dug` are raised in gold, as are the
    `picked` cards of the hand, where the `drawn` card is under a pointer.
    """
    layout = _lay_out(_ROOMY, melds, discards)
    if layout.rows > _MOST_ROOMY_ROWS:
        layout = _lay_out(_COMPACT, melds, discards)
    scale, piles, corners, height = layout
    key = _key(melds, labels.names, height) if scale is _COMPACT else []
    bottom = key[-1][1][1] + TAG_HEIGHT // 2 if key else height
    canvas = _empty_table(bottom + _MARGIN).copy()

    places = [
        (left + width // 2, top + scale.heading + scale.top_card.height // 2 + _PADDING)
        for (left, top), width in zip(corners, piles, strict=False)
    ]
    _draw_heading(canvas, scale, labels.stock, corners[0], scale.pile)
    canvas.place(sprites.back(scale.top_card, stock), places[0])
    _draw_heading(canvas, scale, labels.discards, corners[1], max(scale.pile, sum(piles[1:4])))
    _draw_discards(canvas, scale, discards, places[1:], dug, filled)
    for number, (meld, corner) in enumerate(zip(melds, corners[len(piles) :], strict=True), 1):
        _draw_meld(canvas, scale, meld, corner, labels.names, filled)
        width = scale.tray_width(len(meld))
        _draw_heading(canvas, scale, f"{labels.meld} {number}", corner, width, Ink.SHADE)
    for tag, centre in key:
        canvas.place(tag, centre)
    return hands.with_hand(canvas, hand, lit=picked, drawn=drawn, filled=filled).png()


@cache
def prepare() -> None:
    """Draw the common sprites now, so that the first picture does not hold up the event loop."""
    for card, cut, filled in product(KINDS, (SMALL, LARGE), (False, True)):
        sprites.face(card, cut, filled=filled, lit=False)
    sprites.prepare_letters()
    hands.prepare()


def _lay_out(scale: _Scale, melds: Sequence[Meld], discards: Sequence[Card]) -> _Layout:
    """Find a place for each pile, discard and meld. They wrap like words."""
    spread = [scale.step + 2] * len(discards[:-1]) + [scale.top_card.width + 12]
    piles = [scale.pile, *(spread if discards[1:] else [scale.pile])]
    trays = (scale.tray_width(len(meld)) for meld in melds)
    corners: list[Point] = []
    left, top = _MARGIN, _MARGIN
    for gap, width in (*((0, each) for each in piles), *((_GAP, each) for each in trays)):
        left += gap
        # A compact pile's later rows are so close together that a meld has no room in them.
        bare = scale is _COMPACT and len(corners) < len(piles)
        after_pile = scale is _COMPACT and len(corners) == len(piles) and top > _MARGIN
        if after_pile or left + width > WIDTH - _MARGIN:
            step = scale.top_card.height + scale.heading * after_pile
            left, top = _MARGIN, top + _GAP + (step if bare or after_pile else scale.row)
        corners.append((left, top))
        left += width
    return _Layout(scale, piles, corners, top + scale.row)


def _key(melds: Sequence[Meld], names: Sequence[str], top: int) -> list[tuple[Sprite, Point]]:
    """Name the seat behind each number and colour, for a table that has no room for names."""
    width = (WIDTH - 2 * _MARGIN) // _NAMES_ACROSS
    tags = []
    for index, seat in enumerate(sorted({seat for meld in melds for _card, seat in meld})):
        row, column = divmod(index, _NAMES_ACROSS)
        x = _MARGIN + column * width + width // 2
        y = top + _MARGIN + row * (TAG_HEIGHT + _GAP) + TAG_HEIGHT // 2
        tags.append((sprites.name_tag(seat, f"{seat + 1} {names[seat]}", width - _GAP), (x, y)))
    return tags


def _draw_heading(
    canvas: Canvas, scale: _Scale, text: str, corner: Point, width: int, ground: Ink = Ink.FELT
) -> None:
    left, top = corner
    heading = _heading(text, scale.text, min(width - 2 * _PADDING, scale.pile), ground)
    canvas.place(heading, (left + width // 2, top + scale.heading // 2))


@cache
def _heading(text: str, height: int, widest: int, ground: Ink) -> Sprite:
    letters = stencils.words(text, height, widest)
    canvas = Canvas.blank(letters.size, ground)
    canvas.paint(letters, Ink.PAPER)
    return canvas.cut_out(ground)


def _draw_discards(
    canvas: Canvas,
    scale: _Scale,
    discards: Sequence[Card],
    places: Sequence[Point],
    dug: Collection[int],
    filled: bool,
) -> None:
    if not discards:
        canvas.place(sprites.hollow(scale.top_card, frame=Ink.CHALK), places[0])
    # Those that are lit come last, as their halos lie over their neighbours.
    for index in sorted(range(len(discards)), key=lambda index: index in dug):
        cut = scale.top_card if index == len(discards) - 1 else scale.card
        (x, y), lit = places[index], index in dug
        face = sprites.face(discards[index], cut, filled=filled, lit=lit)
        canvas.place(face, (x, y - _LIFT * lit))


def _draw_meld(
    canvas: Canvas, scale: _Scale, meld: Meld, corner: Point, names: Sequence[str], filled: bool
) -> None:
    left, top = corner
    card_y = top + scale.heading + scale.card.height // 2
    band_y = top + scale.row - _PADDING - scale.band // 2
    tray = _tray(scale, len(meld))
    canvas.place(tray, (left + scale.tray_width(len(meld)) // 2, top + scale.row // 2))
    left += _PADDING
    for seat, scored in groupby(meld, key=lambda entry: entry[1]):
        cards = [card for card, _ in scored]
        width = len(cards) * scale.step
        band = (
            sprites.stripe(seat, width - 2)
            if scale is _COMPACT
            else sprites.name_tag(seat, names[seat], width - 2)
        )
        canvas.place(band, (left + width // 2, band_y))
        for card in cards:
            face = (
                sprites.wild(card.rank, card.suit, scale.card)
                if isinstance(card, Wild)
                else sprites.face(card, scale.card, filled=filled, lit=False)
            )
            canvas.place(face, (left + scale.step // 2, card_y))
            left += scale.step


@cache
def _tray(scale: _Scale, cards: int) -> Sprite:
    size = (scale.tray_width(cards), scale.row)
    canvas = Canvas.blank(size)
    canvas.paint(stencils.slab(size, scale.card.radius + _PADDING), Ink.SHADE)
    return canvas.cut_out()


@lru_cache(maxsize=32)
def _empty_table(height: int) -> Canvas:
    canvas = Canvas.blank((WIDTH, height), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.FELT, 0, height)
    return canvas
