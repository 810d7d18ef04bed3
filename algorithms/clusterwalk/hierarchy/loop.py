"""The lecture's loop: seven lines that merge the two closest clusters."""

import math
from typing import NamedTuple

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.closest import Roster, cluster_mp, enrol, find_closest, refresh_others, strike
from clusterwalk.hierarchy.clusters import (
    AVERAGE,
    CURE,
    SINGLE,
    Clusters,
    between,
    focus,
    join,
    represent,
    shrink,
)
from clusterwalk.hierarchy.geometry import NONE, Ids, inner, wide
from clusterwalk.hierarchy.heap import Queue, push, remove
from clusterwalk.hierarchy.kdtree import Tree, delete, insert, nearest, plant
from clusterwalk.jit import kernel


class Log(NamedTuple):
    """What each merge of a batch did."""

    pairs: Ids  # u and v.
    distances: Floats
    sizes: Ids
    change_counts: Ids
    centroids: Floats
    picks: Ids


@kernel
def merge(Q: Queue, T: Tree, C: Clusters, R: Roster, log: Log) -> None:
    """Merge as many times as the log has room for."""
    for i in range(len(log.distances)):
        u = wide(Q.heap[0])  # 1. u is the head of Q, and v = u.mp.
        v, distance = wide(Q.closest[u]), Q.distance[u]
        leave_queue(Q, R, u)  # 2. Both leave Q.
        leave_queue(Q, R, v)
        leave_tree(T, C, u)  # 4. u.rep and v.rep leave T. This comes first, as w.rep overwrites them.
        leave_tree(T, C, v)
        w = join(C, u, v)  # 3. w = u ∪ v, and w.rep.
        represent(C, w)
        if C.linkage == SINGLE and distance == 0 and C.size[v] == 1 and v != w:
            Q.clear[v] = math.inf  # v lies on a point of u, which can search for both from now on.
        find_closest(Q, T, C, R, w)  # 5. w.mp.
        changes = refresh_others(Q, T, C, R, u, v, w)  # 6. y.mp, for each other y.
        push(Q, w)  # 7. w enters Q, and w.rep enters T.
        enrol(R, C, w)
        enter_tree(T, C, w)
        log.pairs[i, 0], log.pairs[i, 1], log.distances[i], log.change_counts[i] = u, v, distance, changes
        log_cluster(log, i, C, w)


@inner
def leave_queue(Q: Queue, R: Roster, cluster: int) -> None:
    remove(Q, cluster)
    strike(R, cluster)


@inner
def leave_tree(T: Tree, C: Clusters, cluster: int) -> None:
    row = wide(C.first_pick[cluster])
    while row != NONE and C.linkage < SINGLE:  # Single linkage keeps every point in T throughout.
        delete(T, row)
        row = C.next_pick[row]


@inner
def enter_tree(T: Tree, C: Clusters, cluster: int) -> None:
    row = wide(C.first_pick[cluster])
    while row != NONE and C.linkage < SINGLE:
        insert(T, row)
        row = C.next_pick[row]


@inner
def log_cluster(log: Log, i: int, C: Clusters, w: int) -> None:
    log.sizes[i] = C.size[w]
    for axis in range(C.points.shape[1]):
        log.centroids[i, axis] = C.centroids[w, axis]
    row = C.first_pick[w]
    for position in range(min(C.most, C.size[w]) if C.linkage == CURE else 0):
        log.picks[i, position], row = row, C.next_pick[row]


@kernel
def form(C: Clusters, owner: Ids) -> None:
    """Turn single points into the clusters that `owner` names."""
    for row in range(len(owner)):
        if owner[row] != row:
            join(C, wide(owner[row]), row)
    for row in range(len(owner)):
        if owner[row] == row and C.size[row] > 1:
            represent(C, row)


@kernel
def index(T: Tree, C: Clusters, R: Roster) -> None:
    """Lay out the representatives, a balanced T and the roster afresh."""
    clusters = representatives = 0
    for cluster in range(len(C.owner)):
        if C.owner[cluster] == cluster:
            shrink(C, cluster)
            R.slot[cluster] = clusters
            enrol(R, C, cluster)
            R.bounds[clusters] = math.inf
            clusters += 1
            row = C.first_pick[cluster]
            while row != NONE:
                T.pending[representatives], row = row, C.next_pick[row]
                representatives += 1
    R.length[0] = clusters
    plant(T, representatives)


@kernel
def fill_queue(Q: Queue, T: Tree, C: Clusters, R: Roster) -> None:
    for i in range(R.length[0]):
        u = wide(R.ids[i])
        if C.linkage >= AVERAGE and R.length[0] < len(C.points):
            find_closest(Q, T, C, R, u)
        else:  # Between single points, all linkages agree.
            Q.closest[u], Q.distance[u] = cluster_mp(T, C, u, math.inf)
            Q.clear[u] = Q.distance[u]
        push(Q, u)


@kernel
def measure(C: Clusters, w: int, others: Ids, distances: Floats) -> None:
    """d(w, y) for each y of `others`."""
    focus(C, w)
    for i in range(len(others)):
        distances[i] = between(C, w, wide(others[i]), math.inf)


@kernel
def assign(T: Tree, points: Floats, clusters: Ids) -> None:
    """Give each point that has no cluster that of its nearest representative."""
    for row in range(len(points)):
        if clusters[row] == NONE:
            clusters[row] = nearest(T, points, row, wide(NONE), wide(NONE), math.inf)[0]
