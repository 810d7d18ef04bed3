"""Fast ways to find the cluster that is closest to a given one."""

import math

from clusterwalk.fast.jit import inner_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy.clusters import Clusters
from clusterwalk.hierarchy.fast.block_index import BlockIndex, closest_in_blocks
from clusterwalk.hierarchy.fast.distance_cache import DistanceCache, closest_in_cache, has_cache
from clusterwalk.hierarchy.fast.saved_answers import SearchAnswer
from clusterwalk.hierarchy.geometry import NONE, beats, tie_limit
from clusterwalk.hierarchy.heap import Queue
from clusterwalk.hierarchy.kdtree import Tree, nearest

# A search in T looks this many times farther than it must. What it learns raises `Queue.runner_up_bound`,
# which saves later searches.
LOOK_AHEAD = 1.1


@inner_kernel
def scan_all_clusters(clusters: Clusters, blocks: BlockIndex, cache: DistanceCache, y: int) -> SearchAnswer:
    """Find the cluster that is closest to y, without T."""
    if has_cache(cache):
        return closest_in_cache(cache, y, clusters.tolerance)
    found, distance = closest_in_blocks(blocks, clusters, y)
    return found, distance, distance


@inner_kernel
def closest_by_single_linkage(Q: Queue, T: Tree, clusters: Clusters, w: int) -> SearchAnswer:
    """Find the cluster that is closest to w, by searching T around those of w's points that could win.

    Single linkage keeps `Q.runner_up_bound` for each point: no other cluster is nearer to the point than it.
    """
    bounds, tolerance, n = Q.runner_up_bound, clusters.tolerance, as_int64(len(clusters.points))
    row = likeliest = w
    for _ in range(clusters.size[w]):
        if bounds[row] < bounds[likeliest]:
            likeliest = row
        row = clusters.next_member[row]
    found, best, row = as_int64(NONE), math.inf, likeliest
    for _ in range(clusters.size[w]):
        limit = tie_limit(best, tolerance)
        if bounds[row] <= limit:
            # No cluster has the id n. As the rival it loses every tie, and it comes back if nothing is found.
            y, bounds[row] = nearest(T, clusters.positions, row, w, n, LOOK_AHEAD * limit)
            if y < n and beats(bounds[row], y, best, found, tolerance):
                found, best = y, bounds[row]
        row = clusters.next_member[row]
    return found, best, bounds[w]
