"""The markers, in the shapes and sizes that Plotly gives them."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Circle, Paint, Path, Point, Shape
from clusterwalk_app.frames.still.theme import light_colour

_CROWD = 41  # From this many markers that look alike, they are one shape.
DOT_LENGTH = 0.01  # Not every program draws the round ends of a line that has no length.


def _turned(corners: list[Point], degrees: float) -> list[Point]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]


def _repeated(corners: list[Point], times: int) -> list[Point]:
    return [corner for turn in range(times) for corner in _turned(corners, 360 * turn / times)]


_TRIANGLE = [(-2 / math.sqrt(3), 0.5), (0.0, -1.0), (2 / math.sqrt(3), 0.5)]
_CROSS = _repeated([(-0.4, -1.2), (0.4, -1.2), (0.4, -0.4)], 4)
# The corners around a marker of radius 1. The y axis points down.
_CORNERS: dict[str, list[Point]] = {
    "circle": _repeated([(0, -1)], 48),
    "square": _repeated([(1, 1)], 4),
    "diamond": _repeated([(0, -1.3)], 4),
    "pentagon": _repeated([(0, -1)], 5),
    "star": _repeated([(0, -1.4), *_turned([(0, -0.535)], 36)], 5),
    "cross": _CROSS,
    "x": _turned(_CROSS, 45),
    "triangle-up": _TRIANGLE,
    "triangle-right": _turned(_TRIANGLE, 90),
    "triangle-down": _turned(_TRIANGLE, 180),
    "hourglass": [(1, 1), (-1, 1), (1, -1), (-1, -1)],
}
_WIDEST = 1.4  # No corner is more radii across or down from its centre.


def corners_of(symbol: str, centre: Point, size: float) -> list[Point]:
    (x, y), radius = centre, size / 2
    return [(x + radius * dx, y + radius * dy) for dx, dy in _CORNERS[symbol.removesuffix("-open")]]


def marker_paint(symbol: str, colour: str, rim: Mapping[str, Any], opacity: float, scale: float) -> Paint:
    """Return the paint of a marker, whose `rim` is Plotly's `marker.line`."""
    width = rim.get("width", 0) * scale
    if symbol.endswith("-open"):
        return Paint(None, light_colour(colour), width or scale, opacity=opacity)
    return Paint(light_colour(colour), light_colour(rim["color"]) if width else None, width, opacity=opacity)


def marks(symbol: str, centres: list[Point], size: float, paint: Paint, page: Box) -> list[Shape]:
    """Draw markers that look alike. One that sticks out of the page is cut off."""
    is_round = symbol.startswith("circle")
    reach = size / 2 * (1 if is_round else _WIDEST)
    left, top, right, bottom = page.left + reach, page.top + reach, page.right - reach, page.bottom - reach
    whole, shapes = [], list[Shape]()
    for x, y in centres:
        if left <= x <= right and top <= y <= bottom:
            whole.append((x, y))
        elif paint.fill:
            shapes.append(Path([page.clip_polygon(corners_of(symbol, (x, y), size))], paint, closed=True))
        else:
            ring = corners_of(symbol, (x, y), size)
            shapes.append(Path(page.clip_line([*ring, ring[0]]), paint))
    is_crowd = len(whole) >= _CROWD
    if is_round and is_crowd and not paint.stroke:
        dots = [[(x, y), (x + DOT_LENGTH, y)] for x, y in whole]
        return [*shapes, Path(dots, replace(paint, fill=None, stroke=paint.fill, width=size))]
    if is_round:
        return [*shapes, *(Circle(centre, size / 2, paint) for centre in whole)]
    polygons = [corners_of(symbol, centre, size) for centre in whole]
    groups = [polygons] if is_crowd else [[polygon] for polygon in polygons]
    return [*shapes, *(Path(group, paint, closed=True) for group in groups)]


def arrowhead(before: Point, end: Point, size: float, standoff: float) -> tuple[list[Point], Point]:
    """Return the corners of a head that stops short of `end`, and the place where its shaft stops."""
    length = math.dist(before, end)
    dx, dy = (before[0] - end[0]) / length, (before[1] - end[1]) / length

    def at(back: float, aside: float = 0) -> Point:
        return end[0] + back * dx - aside * dy, end[1] + back * dy + aside * dx

    base, half = standoff + 0.951 * size, 0.309 * size
    return [at(standoff), at(base, half), at(base, -half)], at(min(base, length))
