"""Line 3 of a merge: form w, pick its scattered points, and shrink them towards its centroid."""

from clusterwalk.fast.jit import bare_kernel, inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy.clusters import CENTROID, CURE, Clusters, join, uses_all_points
from clusterwalk.hierarchy.fast.farthest import (
    farthest_from_centroid,
    farthest_from_picks,
    shortlist_candidates,
)
from clusterwalk.hierarchy.geometry import NONE, Ids, point_distance


@single_use_kernel
def merge_and_represent(clusters: Clusters, u: int, v: int) -> int:
    """Merge u and v into w, work out w.rep, and return w."""
    shortlist_candidates(clusters, u, v)  # This only makes the picking faster.
    newcomers = as_int64(clusters.size[max(u, v)])
    w = join(clusters, u, v)
    represent(clusters, w, newcomers)
    return w


@single_use_kernel
def pick_scattered_points(clusters: Clusters, w: int) -> None:
    """Pick the point farthest from the centroid, and then each time the point farthest from those picked."""
    pick = farthest_from_centroid(clusters, w)
    clusters.first_pick[w] = pick
    for picked in range(1, min(clusters.most_picks, clusters.size[w])):
        following = farthest_from_picks(clusters, w, picked, pick)
        clusters.next_pick[pick] = following
        pick = following
    clusters.next_pick[pick] = NONE


@inner_kernel
def shrink(clusters: Clusters, w: int) -> None:
    """Place the representative of each picked point p at p + α(centroid − p)."""
    if uses_all_points(clusters.linkage):
        return  # These linkages measure between the points themselves.
    positions, radius = clusters.positions, 0.0
    row = as_int64(clusters.first_pick[w])
    while row != NONE:
        for axis in range(positions.shape[1]):
            p, centroid = clusters.points[row, axis], clusters.centroids[w, axis]
            shrunk = p + clusters.alpha * (centroid - p)
            positions[row, axis] = centroid if clusters.linkage == CENTROID else shrunk
        radius = max(radius, point_distance(positions, row, clusters.centroids, w))
        row = clusters.next_pick[row]
    clusters.radius[w] = radius


@inner_kernel
def represent(clusters: Clusters, w: int, newcomers: int) -> None:
    """Work out w.rep as the linkage defines it. `newcomers` points have just joined the cluster of row w."""
    if clusters.linkage == CURE:
        pick_scattered_points(clusters, w)
    elif clusters.linkage == CENTROID:
        clusters.first_pick[w], clusters.next_pick[w] = w, NONE
    else:
        # Every member is a representative. The list of members has changed only at w and at the newcomers.
        row = clusters.first_pick[w] = w
        for _ in range(newcomers + 1):
            following = as_int64(clusters.next_member[row])
            clusters.next_pick[row] = NONE if following == w else following
            row = following
    shrink(clusters, w)


@bare_kernel
def form_clusters(clusters: Clusters, owner: Ids) -> None:
    """Join single points into the starting clusters. `owner` names the cluster of each row."""
    for row in range(len(owner)):
        if owner[row] != row:
            join(clusters, as_int64(owner[row]), row)
    for row in range(len(owner)):
        if owner[row] == row and clusters.size[row] > 1:
            represent(clusters, row, clusters.size[row] - 1)
