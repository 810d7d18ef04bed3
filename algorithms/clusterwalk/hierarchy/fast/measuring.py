"""The distance between two clusters under each linkage, with early exits for a cluster that is too far."""

import math

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import bare_kernel, inlined_kernel, inner_kernel
from clusterwalk.fast.loops import as_int64, each, how_many, root
from clusterwalk.hierarchy.clusters import AVERAGE, CURE, SINGLE, Clusters, list_members, uses_all_points
from clusterwalk.hierarchy.fast.scratch import LOADED, load_coordinates
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import NONE, Ids, point_distance, squared_distance


@inlined_kernel
def cluster_distance(clusters: Clusters, w: int, y: int, limit: float) -> float:
    """Return d(w, y), after `measure_from(w)`. If it is above `limit`, any such number may be returned."""
    if uses_all_points(clusters.linkage):
        return distance_over_all_pairs(clusters, y, limit)
    return distance_between_representatives(clusters, w, y, limit)


@bare_kernel
def distances_to_others(clusters: Clusters, w: int, others: Ids, distances: Floats) -> None:
    """Write d(w, y) into `distances` for each y of `others`."""
    measure_from(clusters, w)
    for i in range(len(others)):
        distances[i] = cluster_distance(clusters, w, as_int64(others[i]), math.inf)


@inlined_kernel
def distance_between_representatives(clusters: Clusters, w: int, y: int, limit: float) -> float:
    """Return the least distance from w.rep to y.rep. If it is above `limit`, infinity may be returned."""
    many_pairs = clusters.linkage == CURE and min(clusters.most_picks, clusters.size[w], clusters.size[y]) > 2
    # The small margin keeps rounding from ruling out a tie.
    if many_pairs and projected_gap(clusters, w, y) > 1.000001 * limit:
        return math.inf
    least, row = math.inf, as_int64(clusters.first_pick[y])
    while row != NONE:
        other = as_int64(clusters.first_pick[w])
        while other != NONE and least > 0:
            least = min(least, squared_distance(clusters.positions, row, clusters.positions, other))
            other = clusters.next_pick[other]
        row = clusters.next_pick[row]
    return math.sqrt(least)


@inner_kernel
def projected_gap(clusters: Clusters, w: int, y: int) -> float:
    """Return a lower bound on d(w, y): the gap between w.rep and y.rep along the line of the centroids."""
    centroids, gap = clusters.centroids, 0.0
    for cluster, other in ((w, y), (y, w)):
        foremost, row = -math.inf, as_int64(clusters.first_pick[cluster])
        while row != NONE:
            along = 0.0
            for axis in range(centroids.shape[1]):
                centre = centroids[cluster, axis]
                along += (clusters.positions[row, axis] - centre) * (centroids[other, axis] - centre)
            foremost, row = max(foremost, along), as_int64(clusters.next_pick[row])
        gap -= foremost
    span = point_distance(centroids, w, centroids, y)
    return span + gap / span if span > 0 else 0.0


@inner_kernel
def measure_from(clusters: Clusters, w: int) -> None:
    """Load the points of w into the scratch space, if the linkage measures from all of them."""
    if uses_all_points(clusters.linkage):
        scratch, points = clusters.scratch, clusters.points
        count = list_members(clusters.next_member, w, scratch.rows)
        load_coordinates(scratch, points, count)
        for i in range(count):
            if squared_distance(points, w, points, as_int64(scratch.rows[i])) > 0:
                return
        scratch.counters[LOADED] = 1  # All the points are equal, so one can stand for them.


@inner_kernel
def distance_over_all_pairs(clusters: Clusters, y: int, limit: float) -> float:
    """Return the least, the mean or the greatest distance from y's points to those of `measure_from`.

    Complete linkage stops as soon as one distance is above `limit`.
    """
    scratch, points = clusters.scratch, clusters.points
    count, squares, sums = as_int64(scratch.counters[LOADED]), scratch.squares, scratch.running
    # Single linkage negates the squares, so that it too can look for the greatest.
    sign, greatest, row = -1.0 if clusters.linkage == SINGLE else 1.0, -math.inf, y
    for member in range(clusters.size[y]):
        if count >= 8:
            squared_distances(points, row, scratch.columns, count, squares)
        else:
            for i in range(count):
                squares[i] = squared_distance(points, row, points, as_int64(scratch.rows[i]))
        if clusters.linkage == AVERAGE:
            for i in each(count):
                sums[i] = (sums[i] if member else 0.0) + root(squares[i])
        else:
            greater = 0  # The compiler vectorises a count, but not a running maximum. So count first.
            for i in each(count):
                greater += how_many(sign * squares[i] > greatest)
            for i in range(count if greater else 0):
                greatest = max(greatest, sign * squares[i])
            if greatest > limit * limit:
                break
        row = clusters.next_member[row]
    if clusters.linkage != AVERAGE:
        return math.sqrt(abs(greatest))
    total = 0.0
    for i in range(count):
        total += sums[i]
    return float(total / count / clusters.size[y])


@inlined_kernel
def combine(linkage: int, a: float, b: float) -> float:
    """Combine the results for two sets of pairs: the least distance, the sum, or the greatest distance."""
    return a + b if linkage == AVERAGE else min(a, b) if linkage == SINGLE else max(a, b)


@inlined_kernel
def distance_with_newcomers(
    clusters: Clusters, y: int, former: int, distance: float, newcomers: int
) -> float:
    """Return d(y, former) now that `newcomers` points have joined `former`. It was `distance` before."""
    points, size, row = clusters.points, as_int64(clusters.size[clusters.owner[former]]), y
    if clusters.linkage == AVERAGE:
        distance *= (size - newcomers) * as_int64(clusters.size[y])
    for _ in range(clusters.size[y]):
        other = former
        for _ in range(newcomers):  # `join` has put them straight after `former` in the list of members.
            other = as_int64(clusters.next_member[other])
            distance = combine(clusters.linkage, distance, point_distance(points, row, points, other))
        row = as_int64(clusters.next_member[row])
    return float(distance / (size * as_int64(clusters.size[y]))) if clusters.linkage == AVERAGE else distance
