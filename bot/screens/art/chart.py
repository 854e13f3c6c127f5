"""Line charts: of a match's running totals, and of a person's accuracy."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count, pairwise

from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import SEAT_INKS, WIDTH, Canvas, Ink, Point

_HEIGHT = 360
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 430, 32, 312
_TEXT, _TEXT_GAP = 18, 12
_MOST_LEVELS, _MOST_DEALS = 6, 8
_WEIGHT, _DOT_RADIUS = 4, 6
_STRIP = 120
_LABEL_X, _LABEL_WIDTH = 520, 128
_LABEL_STEP = sprites.TAG_HEIGHT + 3


def draw_totals(running: Sequence[Sequence[int]], names: Sequence[str]) -> bytes:
    """Draw a PNG with a line for each seat. `running[d][seat]` is the total after deal d + 1."""
    lines = [(0, *totals) for totals in zip(*running, strict=True)]
    levels = _levels(min(map(min, lines)), max(map(max, lines)))
    deals = len(running)

    def point(deal: int, total: int) -> Point:
        across, up = deal / deals, (total - levels[0]) / (levels[-1] - levels[0])
        return round(_LEFT + across * (_RIGHT - _LEFT)), round(_BOTTOM - up * (_BOTTOM - _TOP))

    canvas = _board().copy()
    for level in levels:
        _draw_level(canvas, level, point(0, level)[1])
    step = _round_step(deals / _MOST_DEALS)
    for deal in range(step, deals + 1, step):
        under = (point(deal, 0)[0], _BOTTOM + _TEXT_GAP + _TEXT // 2 + 2)
        canvas.paint(stencils.lettering(str(deal), _TEXT), Ink.CHALK, under)

    paths = [[point(deal, total) for deal, total in enumerate(line)] for line in lines]
    label_heights = _spread([path[-1][1] for path in paths])
    for seat, (path, y) in enumerate(zip(paths, label_heights, strict=True)):
        _draw_seat(canvas, seat, names[seat], path, (_LABEL_X, y))
    return canvas.png()


def draw_trends(trends: Mapping[str, Sequence[tuple[int, bool]]]) -> bytes:
    """Draw a PNG with a named line for each trend of percentages, which all end at the right.

    A percentage that comes with True is drawn as a ring.
    """
    steps = max(max(map(len, trends.values())) - 1, 1)

    def point(ago: int, percent: int) -> Point:
        across = _RIGHT - ago / steps * (_RIGHT - _LEFT)
        return round(across), round(_BOTTOM - percent / 100 * (_BOTTOM - _TOP))

    canvas = _board().copy()
    for level in range(0, 101, 25):
        _draw_level(canvas, level, point(0, level)[1])
    paths = [
        [point(len(trend) - number, percent) for number, (percent, _ring) in enumerate(trend, 1)]
        for trend in trends.values()
    ]
    label_heights = _spread([path[-1][1] for path in paths])
    for seat, (name, path, y) in enumerate(zip(trends, paths, label_heights, strict=True)):
        _draw_seat(canvas, seat, name, path, (_LABEL_X, y))
        for at, (_percent, ring) in zip(path, trends[name], strict=True):
            _draw_dot(canvas, at, SEAT_INKS[seat], _DOT_RADIUS + 3 * ring)
            if ring:
                _draw_dot(canvas, at, Ink.SHADE, _DOT_RADIUS - 1)
    return canvas.png()


@cache
def prepare() -> None:
    """Draw the board and every seat's tag now, so that the first chart need not."""
    sprites.prepare_letters()
    draw_totals([range(len(SEAT_INKS))], ["0"] * len(SEAT_INKS))


def _round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50... that is at least `least`."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _levels(lowest: int, highest: int) -> range:
    """Choose round totals that enclose the lines: at least two, even if nobody has scored."""
    step = _round_step((highest - lowest) / _MOST_LEVELS)
    bottom = lowest - lowest % step
    return range(bottom, max(highest, bottom + 1) + step, step)


def _spread(wanted: Sequence[int]) -> list[int]:
    """Choose heights near those wanted, and in their order, at which labels do not overlap."""
    downwards = sorted(range(len(wanted)), key=wanted.__getitem__)
    heights = list(wanted)
    for above, below in pairwise(downwards):
        heights[below] = max(heights[below], heights[above] + _LABEL_STEP)
    floor = _BOTTOM
    for seat in reversed(downwards):
        heights[seat] = min(heights[seat], floor)
        floor = heights[seat] - _LABEL_STEP
    return heights


@cache
def _board() -> Canvas:
    canvas = Canvas.blank((WIDTH, _HEIGHT), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.SHADE, 0, _HEIGHT)
    return canvas


def _draw_level(canvas: Canvas, level: int, y: int) -> None:
    rule = Canvas.blank((_RIGHT - _LEFT, 2), Ink.FELT if level else Ink.CHALK)
    canvas.place(rule.cut_out(Ink.SHADE), ((_LEFT + _RIGHT) // 2, y))
    number = stencils.lettering(str(level), _TEXT, _LEFT - 2 * _TEXT_GAP)
    canvas.paint(number, Ink.CHALK, (_LEFT - _TEXT_GAP - number.width // 2, y))


def _draw_seat(canvas: Canvas, seat: int, name: str, path: Sequence[Point], label: Point) -> None:
    ink, (x, y) = SEAT_INKS[seat], label
    _draw_line(canvas, path, ink, _WEIGHT)
    _draw_line(canvas, [path[-1], (x - _LABEL_WIDTH // 2, y)], ink, 1)
    _draw_dot(canvas, path[-1], ink, _DOT_RADIUS)
    canvas.place(sprites.name_tag(seat, name, _LABEL_WIDTH), label)


def _draw_dot(canvas: Canvas, at: Point, ink: Ink, radius: int) -> None:
    canvas.paint(stencils.slab((2 * radius, 2 * radius), radius), ink, at)


def _draw_line(canvas: Canvas, path: Sequence[Point], ink: Ink, weight: int) -> None:
    # Painting costs by the pixel, so a line goes in upright strips, each no taller than it needs.
    start, end = path[0][0] - weight, path[-1][0] + weight
    for left in range(start, end, _STRIP):
        width = min(_STRIP, end - left)
        first = max(0, bisect_left(path, (left - weight,)) - 1)
        near = path[first : bisect_left(path, (left + width + weight,)) + 1]
        ys = [y for _x, y in near]
        top, height = min(ys) - weight, max(ys) - min(ys) + 2 * weight
        line = stencils.line((width, height), [(x - left, y - top) for x, y in near], weight)
        canvas.paint(line, ink, (left + width // 2, top + height // 2))
