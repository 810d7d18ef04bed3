"""Finding each object's nearest centre, and the costs that follow from it."""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats, Rows
from clusterwalk.distances import Space
from clusterwalk.fast import nearest_kernels
from clusterwalk.fast.cores import in_halves
from clusterwalk.fast.distance_kernels import TILE


class Neighbours(NamedTuple):
    """For each object: its cluster, and its distances to the nearest and the second-nearest centre."""

    labels: Rows
    first: Floats
    second: Floats


def nearest_centres(space: Space, centres: Floats, rows: Rows) -> Neighbours:
    """Find each object's two nearest centres among `centres[:, rows]`. A tie goes to the lowest label."""
    n = space.n
    labels, first, second = np.empty(n, np.intp), np.empty(n), np.empty(n)
    rows = rows.copy()  # Numba would compile the kernel again for a read-only array.

    def find(start: int, stop: int) -> None:
        scratch = np.empty((2, TILE))
        nearest_kernels.find_nearest(
            space.coded_metric, centres, rows, space.columns, start, stop, labels, first, second, scratch
        )

    in_halves(find, n, n * len(rows) * space.effort)
    return Neighbours(labels, first, second)


def cost_of_medoids(space: Space, medoids: Rows) -> float:
    """Sum each object's distance to its nearest medoid, without storing anything for each object."""
    totals, rows = np.empty(math.ceil(space.n / TILE)), medoids.copy()

    def add(start: int, stop: int) -> None:
        scratch = np.empty((3, TILE))
        nearest_kernels.sum_nearest(space.coded_metric, space.columns, rows, start, stop, totals, scratch)

    in_halves(add, len(totals), space.n * len(rows) * space.effort)
    return float(totals.sum())


def cost_of_swap(space: Space, before: Neighbours, leaving_label: int, entering: int) -> float:
    """Return the change in the cost if `entering` replaces the medoid of cluster `leaving_label`."""
    scratch = np.empty((3, min(TILE, space.n)))
    # Numba takes a plain tuple much more quickly than a named one.
    neighbours = (before.labels, before.first, before.second)
    return nearest_kernels.sum_swap_changes(
        space.coded_metric, space.columns, leaving_label, entering, neighbours, scratch
    )
