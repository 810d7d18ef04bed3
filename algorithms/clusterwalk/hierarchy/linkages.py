"""The lecture's five distances between two clusters, with the points that attain them."""

import math
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats
from clusterwalk.checks import as_points, check_whole
from clusterwalk.errors import InputError
from clusterwalk.hierarchy import loop
from clusterwalk.hierarchy.algorithm import check_alpha
from clusterwalk.hierarchy.clusters import single_points
from clusterwalk.hierarchy.geometry import apart, less, rounding_noise
from clusterwalk.jit import bare_kernel, soonest


class Link(NamedTuple):
    """One distance. The average has no ends; a centroid comes from no one point."""

    distance: float
    ends: tuple[Floats, Floats] | None
    points: tuple[int, int] | None  # Positions in the two clusters of the points behind the ends.


@bare_kernel
def all_pairs(a: Floats, b: Floats) -> tuple[tuple[int, int], tuple[int, int], float]:
    """The nearest pair, the farthest pair, and the mean distance."""
    nearest = farthest = (0, 0)
    least, greatest, total = math.inf, 0.0, 0.0
    for i in range(len(a)):
        subtotal = 0.0
        for j in range(len(b)):
            distance = apart(a, i, b, j)
            subtotal += distance
            if less(distance, least, 0.0):
                least, nearest = distance, (i, j)
            if less(greatest, distance, 0.0):
                greatest, farthest = distance, (i, j)
        total += subtotal
    return nearest, farthest, total / (len(a) * len(b))


def link_between(a: Floats, b: Floats, linkage: str) -> Link:
    """The distance between two clusters, given as their representatives."""
    nearest, farthest, mean = soonest(all_pairs, len(a) + len(b))(np.array(a), np.array(b))
    if linkage == "average":
        return Link(mean, None, None)
    i, j = farthest if linkage == "complete" else nearest
    return Link(float(np.linalg.norm(a[i] - b[j])), (a[i], b[j]), (i, j))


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
    soonest(loop.form, len(points))(C, np.repeat([0, len(a)], [len(a), len(b)]).astype(np.int32))
    picks = [[C.first_pick[0]], [C.first_pick[len(a)]]]
    for rows in picks:
        while C.next_pick[rows[-1]] >= 0:
            rows.append(C.next_pick[rows[-1]])
    links = {
        "centroid": link_between(C.centroids[[0]], C.centroids[[len(a)]], "centroid")._replace(points=None),
        **{linkage: link_between(a, b, linkage) for linkage in ("single", "average", "complete")},
    }
    link = link_between(C.spots[picks[0]], C.spots[picks[1]], "cure")
    i, j = cast(tuple[int, int], link.points)
    return links | {"cure": link._replace(points=(int(picks[0][i]), int(picks[1][j]) - len(a)))}
