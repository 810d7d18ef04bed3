"""What a merge does to Q: finding each cluster's closest cluster, u.mp, and keeping it up to date."""

import math

from clusterwalk.fast.jit import bare_kernel, inlined_kernel, inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy import heap
from clusterwalk.hierarchy.clusters import SINGLE, Clusters, uses_all_points, uses_tree
from clusterwalk.hierarchy.fast import block_index
from clusterwalk.hierarchy.fast.block_index import BlockIndex, extend_reach
from clusterwalk.hierarchy.fast.distance_cache import has_cache
from clusterwalk.hierarchy.fast.saved_answers import NO_ANSWER, save_or_recall_search
from clusterwalk.hierarchy.fast.searches import LOOK_AHEAD, closest_by_single_linkage, scan_all_clusters
from clusterwalk.hierarchy.fast.shortcuts import Shortcuts, forget_pair
from clusterwalk.hierarchy.geometry import NONE, less
from clusterwalk.hierarchy.heap import Queue
from clusterwalk.hierarchy.kdtree import Tree, nearest


@inner_kernel
def closest_pair(Q: Queue) -> tuple[int, int, float]:
    """Line 1: return u, which is the head of Q, together with u.mp and d(u, u.mp)."""
    u = as_int64(Q.heap[0])
    return u, as_int64(Q.closest[u]), Q.distance[u]


@single_use_kernel
def take_out_of_queue(Q: Queue, clusters: Clusters, shortcuts: Shortcuts, u: int, v: int) -> None:
    """Line 2: remove u and v from Q, so that no search finds them any more."""
    for cluster in (u, v):
        heap.remove(Q, cluster)
        Q.closest[cluster] = NONE
    forget_pair(Q, clusters, shortcuts, u, v)


@single_use_kernel
def find_closest(Q: Queue, T: Tree, clusters: Clusters, shortcuts: Shortcuts, w: int) -> None:
    """Line 5: set w.mp to the nearest of all the other clusters."""
    if shortcuts.saved.replaying:
        answer = NO_ANSWER
    elif clusters.linkage == SINGLE and not has_cache(shortcuts.cache) and Q.length[0] > 0:
        answer = closest_by_single_linkage(Q, T, clusters, w)
    else:
        answer = scan_all_clusters(clusters, shortcuts.blocks, shortcuts.cache, w)
    if uses_all_points(clusters.linkage):
        answer = save_or_recall_search(shortcuts.saved, answer)
    Q.closest[w], Q.distance[w], Q.runner_up_bound[w] = answer
    extend_reach(shortcuts.blocks, w, Q.distance[w])


@inner_kernel
def cluster_mp(T: Tree, clusters: Clusters, y: int, radius: float) -> tuple[int, float]:
    """Search T around each representative of y, as the lecture's Cluster_mp does.

    Return the nearest other cluster that is strictly within `radius`, and its distance. If there is none,
    return NONE and the radius.
    """
    found, row = as_int64(NONE), as_int64(clusters.first_pick[y])
    while row != NONE:
        found, radius = nearest(T, clusters.positions, row, y, found, radius)
        row = clusters.next_pick[row]
    return found, radius


@single_use_kernel
def search_within(
    Q: Queue, T: Tree, clusters: Clusters, shortcuts: Shortcuts, y: int, w: int, to_w: float
) -> tuple[int, float]:
    """Rule 3.2.1: return the cluster closest to y and its distance. It is w unless another is nearer."""
    if not less(Q.runner_up_bound[y], to_w, Q.tolerance):
        return w, to_w  # An earlier search has already shown that no other cluster is that near.
    if uses_tree(clusters.linkage):
        found, distance = cluster_mp(T, clusters, y, LOOK_AHEAD * to_w)
        runner_up = distance
    else:
        saved, blocks, cache = shortcuts.saved, shortcuts.blocks, shortcuts.cache
        answer = NO_ANSWER if saved.replaying else scan_all_clusters(clusters, blocks, cache, y)
        found, distance, runner_up = save_or_recall_search(saved, answer)
    closest, least = (found, distance) if found != w and less(distance, to_w, Q.tolerance) else (w, to_w)
    Q.runner_up_bound[y] = runner_up if found == closest else distance
    extend_reach(shortcuts.blocks, y, Q.runner_up_bound[y])
    return closest, least


@inlined_kernel
def set_closest(Q: Queue, blocks: BlockIndex, y: int, closest: int, distance: float) -> None:
    """Set y.mp and d(y, y.mp), and move y to its new place in Q."""
    Q.closest[y] = closest
    if distance != Q.distance[y]:
        heap.change_distance(Q, y, distance)
        extend_reach(blocks, y, distance)


@single_use_kernel
def put_into_queue(Q: Queue, clusters: Clusters, blocks: BlockIndex, w: int) -> None:
    """Line 7: add w to Q, so that later searches find it."""
    heap.push(Q, w)
    block_index.add(blocks, clusters, w)


@bare_kernel
def fill_queue(Q: Queue, T: Tree, clusters: Clusters, shortcuts: Shortcuts, first: int, stop: int) -> None:
    """Find u.mp for each starting cluster u from `first` to `stop`, and put u into Q."""
    blocks, cache = shortcuts.blocks, shortcuts.cache
    for u in range(first, stop):
        if clusters.owner[u] == u:
            if uses_tree(clusters.linkage) and not has_cache(cache):
                Q.closest[u], Q.distance[u] = cluster_mp(T, clusters, u, math.inf)
                Q.runner_up_bound[u] = Q.distance[u]
            else:
                answer = scan_all_clusters(clusters, blocks, cache, u)
                Q.closest[u], Q.distance[u], Q.runner_up_bound[u] = answer
            extend_reach(blocks, u, Q.distance[u])
            heap.push(Q, u)
