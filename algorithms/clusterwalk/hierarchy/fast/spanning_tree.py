"""Single linkage of many objects without a matrix, by Prim's algorithm for the minimum spanning tree.

In the order in which Prim's algorithm reaches the objects, every single-linkage cluster is a run of
neighbours. The gap before an object is its distance to the tree when it was reached. So the merges close
these gaps, from the shortest to the longest.
"""

import numpy as np

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.distances import Space
from clusterwalk.fast.distance_kernels import EUCLIDEAN, PRECOMPUTED, WITHOUT_ROOT, CodedMetric, measure
from clusterwalk.fast.jit import bare_kernel, inner_kernel, kernel
from clusterwalk.fast.loops import as_int64, each, lesser
from clusterwalk.hierarchy.dendrogram import Dendrogram
from clusterwalk.hierarchy.fast.cluster_matrix import tolerance_for
from clusterwalk.hierarchy.geometry import tie_limit
from clusterwalk.pauses import in_pieces

# With fewer objects, the matrix is as quick.
_FEWEST_OBJECTS = 100


def is_quicker(space: Space, linkage: str) -> bool:
    return linkage == "single" and space.n >= _FEWEST_OBJECTS


def fill_in(dendrogram: Dendrogram) -> None:
    """Give the dendrogram the merges that the matrix would give, with ties settled in the same way."""
    space, n = dendrogram.space, dendrogram.space.n
    order, gaps = _prim_order(space)
    by_height = np.argsort(gaps)
    heights = gaps[by_height]
    limits = np.asarray(tie_limit(heights, tolerance_for(space)))  # type: ignore[arg-type]
    levels = np.cumsum(np.append(False, heights[1:] > limits[:-1]))  # Heights that tie share a level.
    closing = by_height[np.lexsort((by_height, levels))]

    pairs, runs = np.empty((n - 1, 2), np.intp), np.empty((n - 1, 3), np.intp)
    _close_gaps(closing, order.copy(), np.arange(n), pairs, runs)
    sizes = runs[:, 2] - runs[:, 0]

    # Where three or more clusters join at one level, the gaps do not say which of them touch each other.
    is_new_group = np.append(True, (np.diff(levels) != 0) | (np.diff(runs[:, 0]) != 0))
    edges = np.append(np.flatnonzero(is_new_group), n - 1)
    columns = np.empty((0 if space.metric == "precomputed" else len(space.columns), n))  # Working memory.
    read_only = frozen(columns.view())
    for group in np.flatnonzero(np.diff(edges) > 1).tolist():
        tied = slice(edges[group], edges[group + 1])
        limit = limits[levels.searchsorted(levels[tied.start], "right") - 1]
        _take_in_neighbours(
            space.coded_metric,
            space.columns,
            columns,
            read_only,
            order,
            runs[tied],
            limit,
            pairs[tied],
            sizes[tied],
        )

    wanted = np.lexsort((pairs[:, 0], levels))[: len(dendrogram.heights)]
    dendrogram.pairs[:], dendrogram.sizes[:] = pairs[wanted], sizes[wanted]
    dendrogram.heights[:] = heights[: len(wanted)]


def _prim_order(space: Space) -> tuple[Rows, Floats]:
    """Return the objects in the order in which they are reached, and the gap between each and the next."""
    code, n = space.coded_metric[0], space.n
    order, to_tree = np.arange(n), np.full(n, np.inf)
    columns = np.empty((0, n)) if code == PRECOMPUTED else space.columns.copy()
    read_only, scratch = frozen(columns.view()), (np.empty(n), np.empty(n))
    for piece in in_pieces(1, n, n * n * space.effort):
        _reach_all(space.coded_metric, space.columns, columns, read_only, order, to_tree, *scratch, *piece)
    return order, np.sqrt(to_tree[1:]) if code == EUCLIDEAN else to_tree[1:]


@bare_kernel
def _reach_all(
    metric: CodedMetric,
    data: Floats,
    columns: Floats,
    read_only: Floats,
    order: Rows,
    to_tree: Floats,
    measured: Floats,
    scratch: Floats,
    first: int,
    stop: int,
) -> None:
    """Reach one object after another. Each moves to the front of `order`, `to_tree` and `columns`.

    One call fills the places from `first`, which is at least 1, to `stop`.
    `read_only` is a view of `columns`. Given a writable array, numba would compile `measure` a second time.
    """
    for reached in range(first, stop):
        waiting = to_tree[reached:]
        _measure_to_rest(metric, data, order[reached - 1], order, read_only, reached, measured, scratch)
        least, nearest = np.inf, reached
        for i in each(len(waiting)):
            waiting[i] = lesser(waiting[i], measured[i]) + 0.0
        for i in range(len(waiting)):
            if waiting[i] < least:
                least, nearest = waiting[i], reached + i
        order[reached], order[nearest] = order[nearest], order[reached]
        to_tree[reached], to_tree[nearest] = least, to_tree[reached]
        for j in range(len(columns)):
            columns[j, nearest] = columns[j, reached]


@bare_kernel
def _close_gaps(closing: Rows, ids: Rows, other_end: Rows, pairs: Rows, runs: Rows) -> None:
    """Join the two runs beside each gap. Record their ids, and their start, their border and their stop.

    `ids` has a run's id at its first place. `other_end` leads from either end of a run to the other.
    """
    for number in range(len(closing)):
        border = closing[number] + 1
        first, last = other_end[border - 1], other_end[border]
        other_end[first], other_end[last] = last, first
        pairs[number, 0], pairs[number, 1] = min(ids[first], ids[border]), max(ids[first], ids[border])
        ids[first] = pairs[number, 0]
        runs[number, 0], runs[number, 1], runs[number, 2] = first, border, last + 1


@kernel
def _take_in_neighbours(
    metric: CodedMetric,
    data: Floats,
    columns: Floats,
    read_only: Floats,
    order: Rows,
    runs: Rows,
    limit: float,
    pairs: Rows,
    sizes: Rows,
) -> None:
    """Rewrite the tied merges that join one group of clusters, in the order that the tie rule gives.

    The cluster with the lowest id takes in the others one by one, always the lowest that it touches.
    """
    count, start = len(runs) + 1, runs[0, 0]
    length = runs[-1, 2] - start
    borders, ids = np.empty(count + 1, np.intp), np.empty(count, np.intp)
    # The objects of the clusters that u does not touch yet are those from the place `near` on.
    rows, owners = np.empty(length, np.intp), np.empty(length, np.intp)
    measured, scratch, is_touched = np.empty(length), np.empty(length), np.empty(count, np.bool_)
    borders[0], newest = start, 0
    for cluster in range(count):
        borders[cluster + 1] = runs[cluster - 1, 2] if cluster else runs[0, 1]
        ids[cluster] = len(order)
        for place in range(borders[cluster], borders[cluster + 1]):
            rows[place - start], owners[place - start] = order[place], cluster
            ids[cluster] = min(ids[cluster], order[place])
            for j in range(len(columns)):
                columns[j, place - start] = data[j, order[place]]
        newest = cluster if ids[cluster] < ids[newest] else newest
    for cluster in range(count):
        is_touched[cluster] = cluster == newest

    u, near, size = ids[newest], as_int64(0), borders[newest + 1] - borders[newest]
    limit = limit * limit if metric[0] == EUCLIDEAN else limit
    for number in range(count - 1):
        for place in range(near, length):
            if is_touched[owners[place]]:
                rows[place], owners[place] = rows[near], owners[near]
                for j in range(len(columns)):
                    columns[j, place] = columns[j, near]
                near += 1
        for place in range(borders[newest], borders[newest + 1]):
            _measure_to_rest(metric, data, order[place], rows, read_only, near, measured, scratch)
            for i in range(length - near):
                if measured[i] <= limit:
                    is_touched[owners[near + i]] = True
        ids[newest] = len(order)  # No cluster has so high an id, so it is never taken again.
        for cluster in range(count):
            if is_touched[cluster] and ids[cluster] < ids[newest]:
                newest = cluster
        size += borders[newest + 1] - borders[newest]
        pairs[number, 0], pairs[number, 1], sizes[number] = u, ids[newest], size


@inner_kernel
def _measure_to_rest(
    metric: CodedMetric,
    data: Floats,
    row: int,
    rows: Rows,
    columns: Floats,
    start: int,
    out: Floats,
    scratch: Floats,
) -> None:
    """Measure from one object to `rows[start:]`, whose values are in `columns`. No square root is taken."""
    rest = rows[start:]
    if metric[0] == PRECOMPUTED:
        for i in each(len(rest)):
            out[i] = data[row, rest[i]]
    else:
        measure(metric, data, row, columns, start, out[: len(rest)], scratch, WITHOUT_ROOT)
