"""Greedy label placement: each label takes the side of its point where the least is in the way."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats, frozen

# The sides are in order of preference, so that a label keeps still unless something comes near.
_SIDES = {
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top center": (0, 1),
    "bottom center": (0, -1),
    "top right": (0.85, 0.85),
    "top left": (-0.85, 0.85),
    "bottom right": (0.85, -0.85),
    "bottom left": (-0.85, -0.85),
}
_HALF_HEIGHT, _HALF_LETTER = 8, 4.2
_LINE_WEIGHT = 0.15
_NARROWEST = 290  # The narrowest plot in pixels, as in a 4:3 presentation or a handout.
_PIXELS_A_FAULT = 9  # Losing this much of a label is as bad as covering a marker.
_SMALL = 0.6  # The largest scale of a plot on a phone, or beside another plot.


def label_sides(
    at: Floats,
    lengths: list[int],
    markers: Floats,
    ink: Floats,
    gaps: Floats,
    span: Floats,
) -> tuple[list[str], list[bool]]:
    """Return each label's side, and whether even there it covers a marker or another label.

    Everything is in pixels. `ink` holds points along the lines that are drawn.
    `gaps` hold the labels off their points, in a plot that may be shown smaller while they keep their size.
    `span` is the x axis, whose ends would cut a label off.
    """
    directions = np.array(list(_SIDES.values()))
    small = min(_SMALL, _NARROWEST / np.ptp(span))
    zooms = np.array([1, small])[:, None, None]
    obstacles = zooms * np.vstack([markers, ink])
    weights = np.r_[np.ones(len(markers)), np.full(len(ink), _LINE_WEIGHT)]
    sides, crowded = [], []
    for anchor, length, gap in zip(at, lengths, gaps, strict=True):
        half = np.array([_HALF_LETTER * length, _HALF_HEIGHT])
        centres = zooms * anchor + directions * (half + gap)
        near = _is_within(obstacles, zooms * anchor, 2 * half + 2 * gap).any(axis=0)
        covered = _is_within(obstacles[:, None, near], centres[:, :, None], half + 7)
        faults = covered.sum(axis=0) @ weights[near] + 0.01 * np.arange(len(_SIDES))
        beyond = np.abs(centres[-1, :, 0] - small * span.mean()) + half[0] - _NARROWEST / 2
        faults += np.maximum(beyond, 0) / _PIXELS_A_FAULT
        best = int(faults.argmin())
        sides.append(list(_SIDES)[best])
        crowded.append(bool((weights[near][covered[0, best]] == 1).any()))
        along = _points_along_label(length)
        obstacles = np.concatenate([obstacles, centres[:, best, None] + along], axis=1)
        weights = np.concatenate([weights, np.ones(len(along))])
    return sides, crowded


def _is_within(points: Floats, centres: Floats, reach: Floats) -> NDArray[np.bool_]:
    """Return which points are in a box around their centre. numpy is much quicker with one axis at a time."""
    across, up = (np.abs(points[..., axis] - centres[..., axis]) < reach[axis] for axis in (0, 1))
    return np.asarray(across & up)


@lru_cache
def _points_along_label(length: int) -> Floats:
    """Return the points that stand for a label of this many letters, measured from its centre."""
    return frozen(np.outer(np.linspace(-0.8, 0.8, max(3, length // 2)), [_HALF_LETTER * length, 0]))
