"""Working arrays that are allocated once, because the kernels of a merge cannot allocate memory."""

from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import inner_kernel
from clusterwalk.fast.loops import each
from clusterwalk.hierarchy.geometry import Ids

# The entries of `Scratch.counters`: the lengths of `rows` and of `shortlist`, and how many rows at the start
# of the shortlist have just joined the cluster.
LOADED, SHORTLISTED, NEWCOMERS = range(3)


class Scratch(NamedTuple):
    """Some points of one cluster, loaded side by side so that they can be measured together."""

    rows: Ids
    columns: Floats  # Their coordinates, with one axis in each row of the array.
    squares: Floats  # For each of them, the squared distance that was measured last.
    running: Floats  # For each of them, a running minimum or a running sum of such measurements.
    shortlist: Ids  # The rows that are likely to be picked. See `farthest.py`.
    counters: Ids


def new_scratch(n: int, d: int) -> Scratch:
    return Scratch(
        rows=np.empty(n, np.int32),
        columns=np.empty((d, n)),
        squares=np.empty(n),
        running=np.empty(n),
        shortlist=np.empty(n, np.int32),
        counters=np.zeros(3, np.int32),
    )


@inner_kernel
def load_coordinates(scratch: Scratch, points: Floats, count: int) -> None:
    """Copy the coordinates of the first `count` of `scratch.rows` into `scratch.columns`."""
    scratch.counters[LOADED] = count
    for i in each(count):
        for axis in range(points.shape[1]):
            scratch.columns[axis, i] = points[scratch.rows[i], axis]
