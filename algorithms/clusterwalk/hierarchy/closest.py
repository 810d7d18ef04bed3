"""Lines 5 and 6 of the loop: which cluster is closest to w, and to each of the others.

No linkage puts two clusters nearer than their centroids, less the radii of their representatives.
That bound is quick to work out for all of Q, and leaves few distances to measure.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.clusters import AVERAGE, SINGLE, Clusters, between, focus
from clusterwalk.hierarchy.geometry import NONE, Ids, beats, inner, less, squared_to_many, tie_limit, wide
from clusterwalk.hierarchy.heap import Queue, set_closest
from clusterwalk.hierarchy.kdtree import Tree, nearest

RULES = ("3.2.1", "3.2.2", "3.3.1")
SEARCHED, KEPT_UP, WON_OVER = range(3)
# A search looks this much farther than it must. What it learns goes into `Queue.clear`.
FORESIGHT = 1.1


class Roster(NamedTuple):
    """The clusters side by side, for scanning, and the rows of Q that the last merge changed."""

    length: Ids  # One number.
    ids: Ids
    slot: Ids  # By cluster.
    centres: Floats  # One axis a row.
    radius: Floats  # −∞ once a cluster has left.
    bounds: Floats  # Scratch.
    changed: Ids
    rules: Ids
    to_w: Floats


def empty_roster(n: int, d: int) -> Roster:
    ids, slot, changed, rules = np.empty((4, n), np.int32)
    radius, bounds, to_w = np.empty((3, n))
    return Roster(np.zeros(1, np.int32), ids, slot, np.empty((d, n)), radius, bounds, changed, rules, to_w)


@inner
def enrol(R: Roster, C: Clusters, cluster: int) -> None:
    slot = R.slot[cluster]
    R.ids[slot], R.radius[slot] = cluster, C.radius[cluster]
    for axis in range(C.points.shape[1]):
        R.centres[axis, slot] = C.centroids[cluster, axis]


@inner
def strike(R: Roster, cluster: int) -> None:
    R.radius[R.slot[cluster]] = -math.inf


@inner
def scan(R: Roster, C: Clusters, w: int) -> tuple[int, float]:
    """The cluster of the roster that is closest to w, and how far. Leaves a bound on each in `R.bounds`."""
    count, bounds, radius = wide(R.length[0]), R.bounds, C.radius[w]
    squared_to_many(C.centroids, w, R.centres, count, bounds)
    for i in range(count):
        bounds[i] = math.sqrt(bounds[i]) - R.radius[i] - radius
    bounds[R.slot[w]] = math.inf
    likeliest, least = 0, math.inf
    for i in range(count):
        if bounds[i] < least:
            likeliest, least = i, bounds[i]
    if least == math.inf:
        return wide(NONE), math.inf
    focus(C, w)
    found = wide(R.ids[likeliest])
    best = between(C, w, found, math.inf)
    limit = tie_limit(best, C.noise)
    for i in range(count):
        if bounds[i] <= limit and i != likeliest:
            y = wide(R.ids[i])
            if not beats(bounds[i], y, best, found, C.noise):
                continue
            distance = between(C, w, y, limit)
            if beats(distance, y, best, found, C.noise):
                found, best, limit = y, distance, tie_limit(distance, C.noise)
    return found, best


@inner
def cluster_mp(T: Tree, C: Clusters, y: int, radius: float) -> tuple[int, float]:
    """The nearest other cluster with a representative strictly within `radius` of one of y's, or NONE."""
    found, row = wide(NONE), wide(C.first_pick[y])
    while row != NONE:
        found, radius = nearest(T, C.spots, row, y, found, radius)
        row = C.next_pick[row]
    return found, radius


@inner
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


@inner
def find_closest(Q: Queue, T: Tree, C: Clusters, R: Roster, w: int) -> None:
    """Rule 3.1: w.mp is the nearest y of all."""
    if C.size[w] == len(C.points):
        Q.closest[w], Q.distance[w] = NONE, math.inf
    elif C.linkage == SINGLE:
        Q.closest[w], Q.distance[w] = nearest_outsider(T, C, Q, w)
    else:
        Q.closest[w], Q.distance[w] = scan(R, C, w)
        Q.clear[w] = Q.distance[w]


@inner
def list_changes(Q: Queue, C: Clusters, R: Roster, u: int, v: int, w: int) -> int:
    """List each y to which a rule applies, with the rule and d(y, w). Returns how many there are."""
    count = 0
    for i in range(R.length[0]):
        y = wide(R.ids[i])
        lost_closest = Q.closest[y] == u or Q.closest[y] == v
        if not (lost_closest or R.bounds[i] < Q.clear[y]) or Q.place[y] == NONE:
            continue
        if C.linkage == SINGLE:  # w is as near as the nearer of its halves, and no nearer.
            to_w = Q.distance[y]
        else:
            to_w = between(C, w, y, math.inf if lost_closest else Q.clear[y])
        if lost_closest:
            rule = SEARCHED if less(Q.distance[y], to_w, C.noise) else KEPT_UP
        elif less(to_w, Q.distance[y], C.noise):
            rule, Q.clear[y] = WON_OVER, Q.distance[y]
        else:
            if C.linkage != SINGLE:
                Q.clear[y] = min(Q.clear[y], to_w)
            continue
        R.changed[count], R.rules[count], R.to_w[count] = y, rule, to_w
        count += 1
    return count


@inner
def refresh_others(Q: Queue, T: Tree, C: Clusters, R: Roster, u: int, v: int, w: int) -> int:
    """Rules 3.2 and 3.3. Each y that they name takes w, unless its search finds a nearer cluster."""
    count = list_changes(Q, C, R, u, v, w)
    for i in range(count):
        y, closest, distance = wide(R.changed[i]), w, R.to_w[i]
        if R.rules[i] == SEARCHED and less(Q.clear[y], distance, C.noise):
            if C.linkage >= AVERAGE:
                z, Q.clear[y] = scan(R, C, y)
            else:
                z, Q.clear[y] = cluster_mp(T, C, y, FORESIGHT * distance)
            if less(Q.clear[y], distance, C.noise):
                closest, distance = z, Q.clear[y]
        set_closest(Q, y, closest, distance)
    return count
