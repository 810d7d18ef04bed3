"""The clusters of a run: which points belong to each, and which of them represent it."""

from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import inner_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy.fast.scratch import Scratch, new_scratch
from clusterwalk.hierarchy.geometry import NONE, Ids

# A linkage is a way to measure the distance between two clusters. Kernels know it by its position here.
LINKAGES = ("cure", "centroid", "single", "average", "complete")
CURE, CENTROID, SINGLE, AVERAGE, COMPLETE = range(len(LINKAGES))


class Clusters(NamedTuple):
    """All clusters, as arrays. A cluster's id is its lowest row, so ids and rows index arrays alike.

    A representative is known by the row of the point that was picked for it.
    """

    # Indexed by row:
    points: Floats
    owner: Ids  # The cluster that the point belongs to.
    next_member: Ids  # The members of a cluster form a circular linked list.
    next_pick: Ids  # Its representatives form a linked list, in the order picked, that ends with NONE.
    positions: Floats  # Where the representative lies, once it has moved towards the centroid.
    # Indexed by cluster:
    first_pick: Ids
    size: Ids
    centroids: Floats
    radius: Floats  # The distance from the centroid to the farthest representative, for CURE's own linkage.
    # The same for all clusters:
    linkage: int
    most_picks: int  # N
    alpha: float
    tolerance: float  # See `tie_tolerance`.
    scratch: Scratch


def single_points(points: Floats, linkage: str, most_picks: int, alpha: float, tolerance: float) -> Clusters:
    """Make each point a cluster that represents itself."""
    n, d = points.shape
    most_picks = min(most_picks, n)
    rows = np.arange(n, dtype=np.int32)
    return Clusters(
        points=points,
        owner=rows.copy(),
        next_member=rows.copy(),
        next_pick=np.full(n, NONE, np.int32),
        positions=points.copy(),
        first_pick=rows,
        size=np.ones(n, np.int32),
        centroids=points.copy(),
        radius=np.zeros(n),
        linkage=LINKAGES.index(linkage),
        most_picks=most_picks,
        alpha=alpha,
        tolerance=tolerance,
        scratch=new_scratch(n, d),
    )


@inner_kernel
def uses_all_points(linkage: int) -> bool:
    """Return whether every point of a cluster represents it, as in single, average and complete linkage."""
    return linkage >= SINGLE


@inner_kernel
def uses_tree(linkage: int) -> bool:
    """Return whether the nearest representative decides the distance, so that T can find a cluster."""
    return linkage < AVERAGE


@inner_kernel
def join(clusters: Clusters, u: int, v: int) -> int:
    """Put the points of u and v into one cluster w, update its centroid, and return its id."""
    size, centroids, next_member = clusters.size, clusters.centroids, clusters.next_member
    w, other = min(u, v), max(u, v)
    row = other
    for _ in range(size[other]):
        clusters.owner[row], row = w, next_member[row]
    # Exchanging two links splices the two circular lists. The members of `other` now come straight after w.
    next_member[u], next_member[v] = next_member[v], next_member[u]
    size[w] += size[other]
    for axis in range(centroids.shape[1]):
        # Unlike a weighted sum, a shift keeps the centroid of equal points exactly on those points.
        centroids[w, axis] += (centroids[other, axis] - centroids[w, axis]) * size[other] / size[w]
    return w


@inner_kernel
def list_members(next_member: Ids, cluster: int, out: Ids) -> int:
    """Write the rows of a cluster's members into `out`, and return how many there are."""
    out[0], count, row = cluster, 1, as_int64(next_member[cluster])
    while row != cluster:
        out[count], count, row = row, count + 1, as_int64(next_member[row])
    return count
