"""Distances between points, and the rules for comparing two distances that may tie."""

import math

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import ROUNDING, Floats
from clusterwalk.fast.jit import inner_kernel

Ids = NDArray[np.int32]
NONE = -1  # Stands for no row, no cluster or no node.


def tie_tolerance(points: Floats) -> float:
    """Return the rounding error that coordinates of this size put into any distance, however short."""
    varying = points[:, points.min(axis=0) < points.max(axis=0)]
    if varying.size == 0:
        return 0.0
    # With the maximum in place of the median, one far-off point would turn every comparison into a tie.
    return float(8 * np.finfo(float).eps * np.median(np.abs(varying).max(axis=1)))


@inner_kernel
def less(a: float, b: float, tolerance: float) -> bool:
    """Return whether distance a is less than distance b by more than rounding."""
    return a < b * (1 - ROUNDING) - tolerance


@inner_kernel
def tie_limit(distance: float, tolerance: float) -> float:
    """Return an upper bound on the distances that tie with this one."""
    return (distance + tolerance) * (1 + 2 * ROUNDING)


@inner_kernel
def beats(distance: float, cluster: int, rival_distance: float, rival: int, tolerance: float) -> bool:
    """Return whether `cluster` wins over `rival`. The shorter distance wins, and on a tie the lower id."""
    return less(distance, rival_distance, tolerance) or (
        cluster < rival and not less(rival_distance, distance, tolerance)
    )


@inner_kernel
def squared_distance(a: Floats, i: int, b: Floats, j: int) -> float:
    """Return the squared distance from a[i] to b[j]."""
    total = 0.0
    for axis in range(a.shape[1]):
        difference = a[i, axis] - b[j, axis]
        total += difference * difference
    return total


@inner_kernel
def point_distance(a: Floats, i: int, b: Floats, j: int) -> float:
    """Return the distance from a[i] to b[j]."""
    return math.sqrt(squared_distance(a, i, b, j))
