"""A cache of the distances between all clusters, for single, average and complete linkage.

From about five columns on, the bounds of T and of the block index rule out little. It is then faster to
measure each pair of points once, and to combine two rows of distances at each merge. This is the
Lance–Williams update. A column is slow to reach in memory, so a row combines its own entries lazily, when it
is next read. If there is no room for a row for every point, rows of single points are evicted, and are
measured again when they are needed.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import bare_kernel, inner_kernel
from clusterwalk.fast.loops import as_int64, each, root
from clusterwalk.hierarchy.clusters import AVERAGE, LINKAGES
from clusterwalk.hierarchy.fast.measuring import combine
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import NONE, Ids, less
from clusterwalk.pauses import in_pieces

MOST_ENTRIES = 50_100_000  # That is 400 MB, which serves up to 10,000 points.
FEWEST_POINTS = 33  # With fewer points, the cache saves nothing.
FEWEST_COLUMNS = {"single": 5, "average": 5, "complete": 6}  # With fewer columns, the bounds are faster.
TILE = 256  # So many points are measured at a time, so that they stay in the processor's cache.
# The entries of `DistanceCache.counters`: the lengths of `ids`, `merges` and `free`, and the slot at which
# the search for a row to evict goes on.
CLUSTERS, MERGES, FREE, CLOCK_HAND = range(4)


class DistanceCache(NamedTuple):
    distances: Floats  # Indexed by slot and then by cluster. Average linkage keeps sums here, not means.
    # Indexed by cluster:
    slot: Ids  # Which row of `distances` is the cluster's, or NONE.
    merges_applied: Ids  # How many of `merges` that row has caught up with.
    weight: Floats  # The cluster's size for average linkage, by which sums are divided. Otherwise it is 1.
    evictable: Ids  # For each slot, the single point whose row it holds, or NONE.
    free: Ids  # A stack of unused slots.
    # These two are unsigned, which spares numba the check for a negative index.
    ids: NDArray[np.uint32]  # The clusters in ascending order.
    merges: NDArray[np.uint32]  # For each merge, the id that w kept and the id that ended.
    counters: Ids
    points: Floats
    columns: Floats  # The points again, with one axis in each row of the array.
    linkage: int


def cached_rows(n: int, d: int, linkage: str) -> int:
    """Return how many rows the cache has for such data, or 0 if there is to be no cache.

    It must have room for every cluster of two or more points, and for two single points besides.
    """
    rows = min(n, MOST_ENTRIES // n)
    return (
        rows
        if n >= FEWEST_POINTS and d >= FEWEST_COLUMNS.get(linkage, math.inf) and rows >= n // 2 + 2
        else 0
    )


def blank_cache(points: Floats, rows: int, linkage: int) -> DistanceCache:
    n = len(points)
    return DistanceCache(
        distances=np.empty((rows, n)),
        slot=np.where(np.arange(n) < rows, np.arange(n), NONE).astype(np.int32),
        merges_applied=np.zeros(n, np.int32),
        weight=np.ones(n),
        evictable=np.arange(rows, dtype=np.int32),
        free=np.empty(rows, np.int32),
        ids=np.arange(n, dtype=np.uint32),
        merges=np.empty((n, 2), np.uint32),
        counters=np.array([n, 0, 0, 0], np.int32),
        points=points,
        columns=points.T.copy(),
        linkage=linkage,
    )


NO_CACHE = blank_cache(np.empty((0, 0)), 0, NONE)


def filled_cache(points: Floats, owner: Ids, linkage: str) -> DistanceCache:
    """Return a cache for the clusters that `owner` names, or NO_CACHE if none would pay."""
    n, d = points.shape
    if not (rows := cached_rows(n, d, linkage)):
        return NO_CACHE
    cache = blank_cache(points, rows, LINKAGES.index(linkage))
    for first in range(0, n, TILE):
        tile = cache.columns[:, first : first + TILE].copy()
        for start, stop in in_pieces(0, rows, rows * tile.size):
            measure_tile(cache.distances[start:stop], points[start:stop], tile, first)
    if (owner != cache.ids).any():
        merge_members(cache, owner)
    return cache


@inner_kernel
def has_cache(cache: DistanceCache) -> bool:
    return len(cache.distances) > 0


@bare_kernel
def measure_tile(distances: Floats, points: Floats, columns: Floats, first: int) -> None:
    """Fill in every row's distances to the points of `columns`, which start at the point `first`."""
    for row in range(len(distances)):
        measure_row(points, row, columns, distances[row, first:])


@inner_kernel
def measure_row(points: Floats, row: int, columns: Floats, out: Floats) -> None:
    squared_distances(points, row, columns, columns.shape[1], out)
    for j in each(columns.shape[1]):
        out[j] = root(out[j])


@bare_kernel
def merge_members(cache: DistanceCache, owner: Ids) -> None:
    """Merge the rows of single points into those of the starting clusters."""
    for row in range(len(owner)):
        if owner[row] != row:
            merge_rows(cache, as_int64(owner[row]), row)


@inner_kernel
def merge_rows(cache: DistanceCache, w: int, other: int) -> None:
    """Make the row of w hold the distances from w ∪ other, and free the row of `other`."""
    counters, ids = cache.counters, cache.ids
    kept, ended = cache.distances[fetch_row(cache, w, other)], cache.distances[fetch_row(cache, other, w)]
    for y in range(len(kept)):
        kept[y] = combine(cache.linkage, kept[y], ended[y]) + 0.0  # Adding 0.0 avoids a slow masked store.
    if cache.linkage == AVERAGE:
        cache.weight[w] += cache.weight[other]
    cache.evictable[cache.slot[w]] = cache.evictable[cache.slot[other]] = NONE
    cache.free[counters[FREE]] = cache.slot[other]
    cache.merges[counters[MERGES], 0], cache.merges[counters[MERGES], 1] = w, other
    counters[FREE] += 1
    counters[MERGES] += 1
    counters[CLUSTERS] -= 1
    for i in range(counters[CLUSTERS]):  # Delete `other` from the ascending ids.
        here, following = ids[i], ids[i + 1]
        ids[i] = here if here < other else following


@inner_kernel
def fetch_row(cache: DistanceCache, cluster: int, protected: int) -> int:
    """Bring a cluster's row up to date, and return its slot. The row of `protected` is not evicted."""
    if cache.slot[cluster] == NONE:
        load_row(cache, cluster, protected)
    row = cache.distances[cache.slot[cluster]]
    missed = cache.merges[cache.merges_applied[cluster] : cache.counters[MERGES]]
    for i in range(len(missed)):
        row[missed[i, 0]] = combine(cache.linkage, row[missed[i, 0]], row[missed[i, 1]])
    cache.merges_applied[cluster] = cache.counters[MERGES]
    return as_int64(cache.slot[cluster])


@inner_kernel
def load_row(cache: DistanceCache, point: int, protected: int) -> None:
    """Measure the row of a single point. If no slot is free, evict a row by the clock algorithm."""
    if cache.counters[FREE]:
        cache.counters[FREE] -= 1
        slot = as_int64(cache.free[cache.counters[FREE]])
    else:
        slot = as_int64(cache.counters[CLOCK_HAND])
        while cache.evictable[slot] == NONE or cache.evictable[slot] == protected:
            slot = (slot + 1) % len(cache.distances)
        cache.slot[cache.evictable[slot]], cache.counters[CLOCK_HAND] = NONE, slot
    cache.slot[point], cache.evictable[slot], cache.merges_applied[point] = slot, point, 0
    measure_row(cache.points, point, cache.columns, cache.distances[slot])


@inner_kernel
def cached_distance(cache: DistanceCache, w: int, y: int) -> float:
    """Return d(w, y). The row of w must have been fetched since the last merge."""
    return float(cache.distances[cache.slot[w], y] / (cache.weight[w] * cache.weight[y]))


@inner_kernel
def closest_in_cache(cache: DistanceCache, w: int, tolerance: float) -> tuple[int, float, float]:
    """Return the cluster that is closest to w, its distance, and the distance of the runner-up."""
    row, ids, weight = cache.distances[fetch_row(cache, w, w)], cache.ids, cache.weight
    found, best, runner_up, limit = as_int64(NONE), math.inf, math.inf, math.inf
    for i in range(cache.counters[CLUSTERS]):
        if row[ids[i]] < limit * weight[ids[i]] and ids[i] != w:
            distance = cached_distance(cache, w, as_int64(ids[i]))
            if less(distance, best, tolerance):
                found, best, runner_up = as_int64(ids[i]), distance, min(best, runner_up)
            else:
                runner_up = distance
            limit = runner_up * weight[w]
    return found, best, runner_up
