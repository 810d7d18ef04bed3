"""The matrix of distances between clusters, stored so that its lowest cell is found without a search.

Only the cells above the diagonal are stored, row after row. Each row has a lower bound on its cells, and a
tournament tree gives the lowest bound. A row is searched again only when its bound wins and is out of date.
This is the lazy scheme of Müllner's generic algorithm (2011).
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.distances import Space
from clusterwalk.fast.jit import bare_kernel, inlined_kernel, inner_kernel
from clusterwalk.fast.loops import greater, how_many, lesser
from clusterwalk.hierarchy.dendrogram import ON_COORDINATES, Dendrogram
from clusterwalk.hierarchy.geometry import tie_limit, tie_tolerance

# One call of a kernel changes about this many cells, which takes some milliseconds.
_CELLS_IN_A_BATCH = 1_000_000
# This many distances fit the processor's cache.
_CELLS_IN_A_BAND = 60_000
# Under these metrics a distance is in the data's own unit, so it has the rounding error of the coordinates.
_IN_THE_UNIT_OF_THE_DATA = ("euclidean", "manhattan", "minkowski", "chebyshev")


class ClusterMatrix(NamedTuple):
    distances: Floats  # They are squared if `is_squared`.
    row_starts: Rows  # The cell of x < y is at row_starts[x] + y.
    ids: Rows  # It begins with the clusters that are left, in ascending order.
    sizes: Floats  # 0 for a cluster that is gone.
    bounds: Floats  # The tournament tree. The second half holds each row's lower bound.
    nearest: Rows  # The column in which a row last had a cell equal to its bound.
    is_squared: bool
    tolerance: float
    # These are the dendrogram's arrays.
    pairs: Rows
    heights: Floats
    merged_sizes: Rows


def nbytes_for(n: int) -> int:
    return 4 * n * n + 100 * n


def tolerance_for(space: Space) -> float:
    """Return the rounding error that even the shortest distance between these objects can have."""
    return tie_tolerance(space.columns.T) if space.metric in _IN_THE_UNIT_OF_THE_DATA else 0.0


def batches(n: int, k: int) -> Iterator[range]:
    """Split the merges into batches, between which the caller can pause or stop the run."""
    length = max(1, _CELLS_IN_A_BATCH // n)
    return (range(start, min(start + length, n - k)) for start in range(0, n - k, length))


def between_objects(dendrogram: Dendrogram) -> ClusterMatrix:
    """Return the matrix in which each object is a cluster."""
    space, is_squared = dendrogram.space, dendrogram.linkage in ON_COORDINATES
    n, rows = space.n, np.arange(space.n)
    matrix = ClusterMatrix(
        distances=np.empty(n * (n - 1) // 2),
        row_starts=rows * (2 * n - rows - 3) // 2 - 1,
        ids=rows.copy(),
        sizes=np.ones(n),
        bounds=np.full(2 << (n - 1).bit_length(), np.inf),
        nearest=rows.copy(),
        is_squared=is_squared,
        tolerance=tolerance_for(space),
        pairs=dendrogram.pairs,
        heights=dendrogram.heights,
        merged_sizes=dendrogram.sizes,
    )
    if is_squared:
        space = replace(space, metric="sqeuclidean")
    start = 0
    if space.metric == "precomputed":
        _store_rows(matrix, start, space.columns)
        return matrix
    while start < n:
        stop = min(n, start + max(16, _CELLS_IN_A_BAND // (n - start)))
        _store_rows(matrix, start, frozen(space.between(rows[start:stop], rows[start:])))
        start = stop
    return matrix


@bare_kernel
def _store_rows(matrix: ClusterMatrix, start: int, table: Floats) -> None:
    """Copy the upper triangle of a table whose rows and columns both begin at the object `start`."""
    for i in range(len(table)):
        x, given = start + i, table[i, i + 1 :]
        cells = matrix.distances[matrix.row_starts[x] + x + 1 :]
        least = np.inf
        for j in range(len(given)):
            cells[j] = given[j]
            if given[j] < least:
                least, matrix.nearest[x] = given[j], x + 1 + j
        _set_bound(matrix.bounds, x, least)


@inlined_kernel
def cell(matrix: ClusterMatrix, x: int, y: int) -> int:
    """Return where the distance between two different clusters is stored."""
    place: int = matrix.row_starts[lesser(x, y)] + greater(x, y)
    return place


@inner_kernel
def closest_pair(matrix: ClusterMatrix, count: int) -> tuple[int, int]:
    """Return the pair with the lowest ids among those that tie for the least distance."""
    bounds = matrix.bounds
    while _refresh_if_stale(matrix, count, _first_row_within(bounds, bounds[1])):
        pass
    limit = tie_limit(_unsquared(matrix, bounds[1]), matrix.tolerance)
    limit = max(limit * limit if matrix.is_squared else limit, bounds[1])
    while _refresh_if_stale(matrix, count, _first_row_within(bounds, limit)):
        pass
    u = _first_row_within(bounds, limit)
    place = _place_of(matrix.ids, count, u) + 1
    while matrix.distances[matrix.row_starts[u] + matrix.ids[place]] > limit:
        place += 1
    return u, matrix.ids[place]


@inner_kernel
def remove_cluster(matrix: ClusterMatrix, count: int, v: int) -> None:
    """Take v out of the list of clusters. Its cells can still be read."""
    later = matrix.ids[_place_of(matrix.ids, count, v) : count]
    for place in range(len(later) - 1):
        later[place] = later[place + 1]
    _set_bound(matrix.bounds, v, np.inf)


@inlined_kernel
def clusters_around(matrix: ClusterMatrix, count: int, w: int) -> tuple[Rows, Rows]:
    """Return the ids before w, whose rows each hold a cell of w, and the ids after it."""
    place = _place_of(matrix.ids, count, w)
    return matrix.ids[:place], matrix.ids[place + 1 : count]


@inlined_kernel
def count_new_lows(matrix: ClusterMatrix, y: int, distance: float) -> int:
    """Return 1 if a new distance reaches the bound of y's row, which `finish_merge` must then lower."""
    count: int = how_many(distance <= matrix.bounds[len(matrix.bounds) // 2 + y])
    return count


@inner_kernel
def finish_merge(matrix: ClusterMatrix, number: int, u: int, v: int, between: float, new_lows: int) -> None:
    """Give the new cluster its size, make all bounds true again, and add the merge to the dendrogram."""
    place = 0
    while new_lows:
        y = matrix.ids[place]
        distance = matrix.distances[matrix.row_starts[y] + u]
        if distance <= matrix.bounds[len(matrix.bounds) // 2 + y]:
            matrix.nearest[y], new_lows = u, new_lows - 1
            _set_bound(matrix.bounds, y, distance)
        place += 1
    matrix.sizes[u], matrix.sizes[v] = matrix.sizes[u] + matrix.sizes[v], 0.0
    _search_row(matrix, len(matrix.ids) - number - 1, u)
    matrix.pairs[number, 0], matrix.pairs[number, 1] = u, v
    matrix.heights[number], matrix.merged_sizes[number] = _unsquared(matrix, between), matrix.sizes[u]


@inner_kernel
def _unsquared(matrix: ClusterMatrix, stored: float) -> float:
    return math.sqrt(max(stored, 0.0)) if matrix.is_squared else stored


@inner_kernel
def _refresh_if_stale(matrix: ClusterMatrix, count: int, x: int) -> bool:
    """Search row x again if no cell is known to equal its bound. Return whether it was searched."""
    y, bound = matrix.nearest[x], matrix.bounds[len(matrix.bounds) // 2 + x]
    if matrix.sizes[y] > 0 and matrix.distances[matrix.row_starts[x] + y] == bound:
        return False
    _search_row(matrix, count, x)
    return True


@inner_kernel
def _search_row(matrix: ClusterMatrix, count: int, x: int) -> None:
    """Make the bound of row x equal to its lowest cell."""
    later, start = matrix.ids[_place_of(matrix.ids, count, x) + 1 : count], matrix.row_starts[x]
    least = np.inf
    for place in range(len(later)):
        distance = matrix.distances[start + later[place]]
        if distance < least:
            least, matrix.nearest[x] = distance, later[place]
    _set_bound(matrix.bounds, x, least)


@inner_kernel
def _place_of(ids: Rows, count: int, cluster: int) -> int:
    """Find a cluster among the first `count` ids, by binary search."""
    low, high = 0, count
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ids[middle] < cluster else (low, middle)
    return low


@inner_kernel
def _set_bound(bounds: Floats, x: int, bound: float) -> None:
    node = len(bounds) // 2 + x
    bounds[node] = bound
    while node > 1:
        node //= 2
        bounds[node] = min(bounds[2 * node], bounds[2 * node + 1])


@inner_kernel
def _first_row_within(bounds: Floats, limit: float) -> int:
    """Return the lowest row whose bound is at most `limit`."""
    node, leaves = 1, len(bounds) // 2
    while node < leaves:
        node = 2 * node if bounds[2 * node] <= limit else 2 * node + 1
    return node - leaves
