"""The lecture's five distances between two clusters, with the points that attain them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats
from clusterwalk.checks import as_points, check_whole
from clusterwalk.errors import InputError
from clusterwalk.hierarchy import loop
from clusterwalk.hierarchy.algorithm import check_alpha
from clusterwalk.hierarchy.clusters import single_points
from clusterwalk.hierarchy.geometry import apart, less, rounding_noise
from clusterwalk.jit import kernel


class Link(NamedTuple):
    """One distance. The average has no ends; a centroid comes from no one point."""

    distance: float
    ends: tuple[Floats, Floats] | None
    points: tuple[int, int] | None  # Positions in the two clusters of the points behind the ends.


@kernel
def all_pairs(a: Floats, b: Floats, noise: float) -> tuple[tuple[int, int], tuple[int, int], float]:
    """The nearest pair, the farthest pair, and the mean distance."""
    nearest = farthest = (0, 0)
    least, greatest, total = math.inf, 0.0, 0.0
    for i in range(len(a)):
        subtotal = 0.0
        for j in range(len(b)):
            distance = apart(a, i, b, j)
            subtotal += distance
            if distance < least and less(distance, least, noise):
                least, nearest = distance, (i, j)
            if distance > greatest and less(greatest, distance, noise):
                greatest, farthest = distance, (i, j)
        total += subtotal
    return nearest, farthest, total / (len(a) * len(b))


def link(a: Floats, b: Floats, points: tuple[int, int] | None = None) -> Link:
    return Link(float(np.linalg.norm(a - b)), (a, b), points)


def nearest_pair(a: Floats, b: Floats) -> tuple[int, int]:
    """Positions in a and b of the two points that are nearest to each other."""
    return all_pairs(as_points(a), as_points(b), 0.0)[0]


def five_distances(
    first: ArrayLike, second: ArrayLike, *, representatives: int = 10, alpha: float = 0.3
) -> dict[str, Link]:
    """Each linkage's distance between two clusters, given as their points."""
    a, b = as_points(first), as_points(second)
    if a.shape[1] != b.shape[1]:
        raise InputError("data", "The two clusters must have the same columns.")
    points = np.vstack([a, b])
    noise = rounding_noise(points)
    C = single_points(
        points, "cure", check_whole("representatives", representatives), check_alpha(alpha), noise
    )
    loop.form(C, np.repeat([0, len(a)], [len(a), len(b)]).astype(np.int32))
    picks = [[C.first_pick[0]], [C.first_pick[len(a)]]]
    for rows in picks:
        while C.next_pick[rows[-1]] >= 0:
            rows.append(C.next_pick[rows[-1]])
    i, j = nearest_pair(C.spots[picks[0]], C.spots[picks[1]])
    p, q = int(picks[0][i]), int(picks[1][j])
    nearest, farthest, mean = all_pairs(a, b, noise)
    return {
        "centroid": link(C.centroids[0], C.centroids[len(a)]),
        "single": link(a[nearest[0]], b[nearest[1]], nearest),
        "average": Link(mean, None, None),
        "complete": link(a[farthest[0]], b[farthest[1]], farthest),
        "cure": link(C.spots[p], C.spots[q], (p, q - len(a))),
    }
