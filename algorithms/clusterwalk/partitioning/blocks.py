"""Ordering objects into small blocks of neighbours, so that a far block can be skipped whole."""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk import kernels
from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.distances import Space

SIZE = 32
FEWEST_OBJECTS = 8 * SIZE
MOST_AXES = 4


class Blocks(NamedTuple):
    order: Rows
    """The row at each place. Each `SIZE` places in turn are a block."""
    columns: Floats
    """The data in that order."""
    boxes: Floats
    """The blocks' lowest and highest coordinates, 2×d×blocks; empty where boxes would not help."""


def make_blocks(space: Space) -> Blocks:
    """Cut the widest column into slabs, each slab along the next widest, and so on."""
    order = np.arange(space.n)
    if space.n < FEWEST_OBJECTS or space.rule[0] in (kernels.GOWER, kernels.PRECOMPUTED):
        return Blocks(order, space.columns, np.empty((0, 0, 0)))
    axes = np.argsort(-np.ptp(space.columns, axis=1), kind="stable")[:MOST_AXES]
    slab = math.ceil(space.n / SIZE)  # In blocks.
    slabs = np.zeros(space.n, np.intp)
    for done, axis in enumerate(axes):
        order = order[np.lexsort((space.columns[axis, order], slabs))]
        slab = math.ceil(slab / round(slab ** (1 / (len(axes) - done))))
        within = np.arange(space.n) - slabs.searchsorted(slabs)
        slabs = np.cumsum(within % (slab * SIZE) == 0)
    columns, starts = frozen(space.columns.take(order, axis=1)), np.arange(0, space.n, SIZE)
    lows, highs = np.minimum.reduceat(columns, starts, axis=1), np.maximum.reduceat(columns, starts, axis=1)
    return Blocks(order, columns, np.stack([lows, highs]))
