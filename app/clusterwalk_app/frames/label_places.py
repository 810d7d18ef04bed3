"""Puts each label on the side of its point where the least is in the way."""

import numpy as np

from clusterwalk.arrays import Floats

# In order of preference, so that labels keep still unless something comes near.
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
_GAP, _HALF_HEIGHT, _HALF_LETTER = 12, 8, 4.2
_LINE_WEIGHT = 0.15


def label_sides(at: Floats, lengths: list[int], markers: Floats, ink: Floats) -> tuple[list[str], list[bool]]:
    """Each label's side, and whether even there it covers a marker or another label.

    Everything is in pixels. `ink` holds points along the lines that are drawn.
    """
    directions = np.array(list(_SIDES.values()))
    obstacles = np.vstack([markers, ink])
    weights = np.r_[np.ones(len(markers)), np.full(len(ink), _LINE_WEIGHT)]
    sides, crowded = [], []
    for anchor, length in zip(at, lengths, strict=True):
        half = np.array([_HALF_LETTER * length, _HALF_HEIGHT])
        centres = anchor + directions * (half + _GAP)
        near = (np.abs(obstacles - anchor) < 2 * half + 2 * _GAP).all(axis=1)
        covered = (np.abs(obstacles[near] - centres[:, None]) < half + 7).all(axis=2)
        best = int((covered @ weights[near] + 0.01 * np.arange(len(_SIDES))).argmin())
        sides.append(list(_SIDES)[best])
        crowded.append(bool((weights[near][covered[best]] == 1).any()))
        obstacles = np.vstack([obstacles, centres[best] + np.outer([-0.8, 0, 0.8], half * [1, 0])])
        weights = np.r_[weights, 1, 1, 1]
    return sides, crowded
