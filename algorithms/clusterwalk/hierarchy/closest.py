"""Lines 5 and 6 of the loop: which cluster is closest to w, and to each of the others."""

import math
from typing import NamedTuple

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.clusters import AVERAGE, SINGLE, Clusters, between
from clusterwalk.hierarchy.geometry import NONE, Ids, beats, less, tie_limit, wide
from clusterwalk.hierarchy.heap import Queue, reprice
from clusterwalk.hierarchy.kdtree import Tree, nearest
from clusterwalk.hierarchy.roster import BLOCK, Roster, bound_blocks, bound_clusters, extend_reach, scan
from clusterwalk.jit import inner_kernel

RULES = ("3.2.1", "3.2.2", "3.3.1")
SEARCHED, KEPT_UP, WON_OVER = range(3)
# A search looks this much farther than it must. What it learns goes into `Queue.clear`.
FORESIGHT = 1.1


class Changes(NamedTuple):
    """The rows of Q to which a rule applied in the last merge."""

    clusters: Ids
    rules: Ids
    to_w: Floats


@inner_kernel
def cluster_mp(T: Tree, C: Clusters, y: int, radius: float) -> tuple[int, float]:
    """The nearest other cluster with a representative strictly within `radius` of one of y's, or NONE."""
    found, row = wide(NONE), wide(C.first_pick[y])
    while row != NONE:
        found, radius = nearest(T, C.spots, row, y, found, radius)
        row = C.next_pick[row]
    return found, radius


@inner_kernel
def nearest_outsider(T: Tree, C: Clusters, Q: Queue, w: int) -> tuple[int, float]:
    """w.mp for single linkage, where `Q.clear` says for each point how far away all other clusters are."""
    found, best = wide(NONE), math.inf
    row = likeliest = w
    for _ in range(C.size[w]):
        if Q.clear[row] < Q.clear[likeliest]:
            likeliest = row
        row = C.next_member[row]
    row = likeliest
    for _ in range(C.size[w]):
        limit = tie_limit(best, C.noise)
        if Q.clear[row] <= limit:
            y, Q.clear[row] = nearest(T, C.spots, row, w, wide(len(C.points)), FORESIGHT * limit)
            if y < len(C.points) and beats(Q.clear[row], y, best, found, C.noise):
                found, best = y, Q.clear[row]
        row = C.next_member[row]
    return found, best


@inner_kernel
def find_closest(Q: Queue, T: Tree, C: Clusters, R: Roster, w: int) -> None:
    """Rule 3.1: w.mp is the nearest y of all."""
    if C.linkage == SINGLE and Q.length[0] > 0:
        Q.closest[w], Q.distance[w] = nearest_outsider(T, C, Q, w)
        bound_blocks(R, C, w)
    else:
        Q.closest[w], Q.distance[w] = scan(R, C, w)
        Q.clear[w] = Q.distance[w]
    extend_reach(R, w, Q.distance[w])


@inner_kernel
def list_changes(Q: Queue, C: Clusters, R: Roster, changes: Changes, u: int, v: int, spill: float) -> int:
    """List each y to which a rule applies, with the rule and d(y, w). Returns how many there are.

    The bounds from w are at most `spill` above those from u and from v.
    """
    w, count = min(u, v), 0
    # The other linkages never put w nearer to y than the nearer of u and v was.
    can_win_over = C.linkage < SINGLE
    for block in range(R.blocks[0]):
        if R.block_bounds[block] > tie_limit(R.reach[block] + spill, C.noise):
            continue
        if can_win_over:
            bound_clusters(R, C, w, block)
        for place in range(BLOCK):
            y = wide(R.ids[block, place])
            lost_closest = Q.closest[y] == u or Q.closest[y] == v
            in_reach = can_win_over and R.bounds[block, place] < Q.clear[y]
            if not (lost_closest or in_reach) or R.radius[block, place] < 0:
                continue
            limit = math.inf if lost_closest else Q.clear[y]
            to_w = Q.distance[y] if C.linkage == SINGLE else between(C, w, y, limit)
            if lost_closest:
                rule = SEARCHED if less(Q.distance[y], to_w, C.noise) else KEPT_UP
            elif less(to_w, Q.distance[y], C.noise):
                rule, Q.clear[y] = WON_OVER, Q.distance[y]
            else:
                Q.clear[y] = min(Q.clear[y], to_w)
                continue
            changes.clusters[count], changes.rules[count], changes.to_w[count] = y, rule, to_w
            count += 1
    return count


@inner_kernel
def apply_changes(Q: Queue, T: Tree, C: Clusters, R: Roster, changes: Changes, count: int, w: int) -> None:
    """Rules 3.2 and 3.3. Each y that they name takes w, unless its search finds a nearer cluster."""
    for i in range(count):
        y, closest, distance = wide(changes.clusters[i]), w, changes.to_w[i]
        if changes.rules[i] == SEARCHED and less(Q.clear[y], distance, C.noise):
            if C.linkage >= AVERAGE:
                z, Q.clear[y] = scan(R, C, y)
            else:
                z, Q.clear[y] = cluster_mp(T, C, y, FORESIGHT * distance)
            if less(Q.clear[y], distance, C.noise):
                closest, distance = z, Q.clear[y]
            extend_reach(R, y, distance if C.linkage >= AVERAGE else Q.clear[y])
        elif distance > Q.distance[y]:
            extend_reach(R, y, distance)
        Q.closest[y] = closest
        if distance != Q.distance[y]:
            reprice(Q, y, distance)
