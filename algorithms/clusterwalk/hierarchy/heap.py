"""Q: a binary min-heap of clusters, ordered by d(u, u.mp) and then by id."""

from typing import Any, NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import inner_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy.geometry import NONE, Ids, beats, less


class Queue(NamedTuple):
    heap: Ids  # The ids of the clusters, with the head first.
    length: Ids  # An array of one number, because a kernel can change only arrays.
    # Indexed by cluster:
    place: Ids  # Where u is in `heap`.
    closest: Ids  # u.mp
    distance: Floats  # d(u, u.mp)
    runner_up_bound: Floats  # No cluster other than u.mp is nearer to u than this. It saves most searches.
    tolerance: float


def empty_queue(n: int, tolerance: float) -> Queue:
    heap, place, closest = np.full((3, n), NONE, np.int32)
    return Queue(heap, np.zeros(1, np.int32), place, closest, np.full(n, np.inf), np.zeros(n), tolerance)


@inner_kernel
def push(Q: Queue, cluster: int) -> None:
    Q.length[0] += 1
    sift(Q, cluster, Q.length[0] - 1)


@inner_kernel
def remove(Q: Queue, cluster: int) -> None:
    at, Q.place[cluster] = as_int64(Q.place[cluster]), NONE
    Q.length[0] -= 1
    if at < Q.length[0]:
        sift(Q, as_int64(Q.heap[Q.length[0]]), at)


@inner_kernel
def change_distance(Q: Queue, cluster: int, distance: float) -> None:
    Q.distance[cluster] = distance
    sift(Q, cluster, as_int64(Q.place[cluster]))


@inner_kernel
def sift(Q: Queue, cluster: int, at: int) -> None:
    """Put `cluster` into the free place `at`, and sift it up or down to where it belongs."""
    heap, distance, key = Q.heap, Q.distance, Q.distance[cluster]
    while at > 0:
        parent = as_int64(heap[(at - 1) // 2])
        if not beats(key, cluster, distance[parent], parent, Q.tolerance):
            break
        heap[at], Q.place[parent] = parent, at
        at = (at - 1) // 2
    while 2 * at + 1 < Q.length[0]:
        below = 2 * at + 1
        if below + 1 < Q.length[0]:
            left, right = as_int64(heap[below]), as_int64(heap[below + 1])
            below += int(beats(distance[right], right, distance[left], left, Q.tolerance))
        child = as_int64(heap[below])
        if not beats(distance[child], child, key, cluster, Q.tolerance):
            break
        heap[at], Q.place[child] = child, at
        at = below
    heap[at], Q.place[cluster] = cluster, at


def in_order(Q: Queue) -> Ids:
    """Return the clusters of Q, head first. Distances that tie share a rank, and go by id."""
    ids = Q.heap[: Q.length[0]]
    ids = ids[np.argsort(Q.distance[ids])]
    distances: Any = Q.distance[ids]
    ranks = np.cumsum(less(np.roll(distances, 1), distances, Q.tolerance))
    return ids[np.lexsort((ids, ranks, ids != Q.heap[0]))]
