"""A rectangle in a picture, and the parts of lines and polygons that lie within it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.still.picture import Point

_ROUNDING = 1e-6


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def holds(self, xy: Floats) -> NDArray[np.bool_]:
        low, high = np.array(self[:2]) - _ROUNDING, np.array(self[2:]) + _ROUNDING
        return np.asarray(((xy >= low) & (xy <= high)).all(axis=-1))

    def _holds_all(self, points: list[Point]) -> bool:
        left, top, right, bottom = self
        return all(left <= x <= right and top <= y <= bottom for x, y in points)

    def clip_line(self, line: list[Point]) -> list[list[Point]]:
        """Return the pieces of a line that are inside, by the method of Liang and Barsky."""
        if self._holds_all(line):
            return [line]
        pieces: list[list[Point]] = []
        for a, b in pairwise(line):
            enters, leaves = 0.0, 1.0
            for axis in (0, 1):
                low, high, change = self[axis] - a[axis], self[axis + 2] - a[axis], b[axis] - a[axis]
                if change:
                    first, last = sorted((low / change, high / change))
                    enters, leaves = max(enters, first), min(leaves, last)
                elif low > _ROUNDING or high < -_ROUNDING:
                    leaves = -1
            if enters <= leaves:
                start, end = _between(a, b, enters), _between(a, b, leaves)
                if not pieces or pieces[-1][-1] != start:
                    pieces.append([start])
                pieces[-1].append(end)
        return pieces

    def clip_polygon(self, corners: list[Point]) -> list[Point]:
        """Return the part of a polygon that is inside, by the method of Sutherland and Hodgman."""
        if self._holds_all(corners):
            return corners
        for side, edge in enumerate(self):
            axis, inwards = side % 2, 1 if side < 2 else -1
            kept = []
            for a, b in pairwise([*corners, *corners[:1]]):
                depth_a, depth_b = inwards * (a[axis] - edge), inwards * (b[axis] - edge)
                if depth_a >= 0:
                    kept.append(a)
                if depth_a * depth_b < 0:
                    kept.append(_between(a, b, depth_a / (depth_a - depth_b)))
            corners = kept
        return corners


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] * (1 - share) + b[0] * share, a[1] * (1 - share) + b[1] * share
