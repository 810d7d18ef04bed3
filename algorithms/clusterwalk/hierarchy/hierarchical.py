"""Agglomerative hierarchical clustering: the two closest clusters merge, again and again.

u, v      the two closest clusters; a cluster's id is its lowest row, so u < v
w         the cluster that u and v merge into; it keeps u's id
y         any other cluster
linkage   the rule that gives d(w, y) from the old rows of u and v

`hierarchical_steps` is the run, and `merge_closest` holds the lines that repeat, numbered as on the screen.
`linked_distance` is the only place where the linkages differ. A kernel is a function that numba can compile,
and `each` is its `range`.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from numpy.typing import ArrayLike

from clusterwalk.checks import check_choice, check_k
from clusterwalk.distances import Metric, Space, make_space
from clusterwalk.errors import InputError
from clusterwalk.fast.jit import bare_kernel, inlined_kernel
from clusterwalk.fast.loops import each, greater, lesser
from clusterwalk.hierarchy.dendrogram import (
    ON_COORDINATES,
    AllApart,
    Dendrogram,
    HierarchicalStep,
    MergingFinished,
    PairMerged,
)
from clusterwalk.hierarchy.fast import cluster_matrix, spanning_tree
from clusterwalk.hierarchy.fast.cluster_matrix import (
    ClusterMatrix,
    cell,
    closest_pair,
    clusters_around,
    count_new_lows,
    finish_merge,
    remove_cluster,
)

HIERARCHICAL_LINKAGES = ("single", "complete", "average", "centroid", "ward")
SINGLE, COMPLETE, AVERAGE, CENTROID, WARD = range(len(HIERARCHICAL_LINKAGES))


def hierarchical_steps(space: Space, k: int, linkage: str) -> Iterator[HierarchicalStep]:
    """Start with each object alone, and merge until k clusters are left."""
    dendrogram = Dendrogram.empty(space, linkage, space.n - k)
    yield AllApart(dendrogram, 0, cluster_matrix.nbytes_for(space.n))

    if spanning_tree.is_quicker(space, linkage):
        spanning_tree.fill_in(dendrogram)
        yield from (PairMerged(dendrogram, number + 1) for number in range(space.n - k))
    else:
        # 1. Make each object a cluster, and fill in the matrix of their distances.
        matrix = cluster_matrix.between_objects(dendrogram)
        # 5. Repeat from line 2 until k clusters are left.
        for batch in cluster_matrix.batches(space.n, k):
            merge_closest(matrix, HIERARCHICAL_LINKAGES.index(linkage), batch.start, batch.stop)
            yield from (PairMerged(dendrogram, number + 1) for number in batch)
    yield MergingFinished(dendrogram, space.n - k)


@bare_kernel
def merge_closest(matrix: ClusterMatrix, linkage: int, first: int, stop: int) -> None:
    """Make the merges that are numbered from `first` up to `stop`."""
    d, sizes, ids = matrix.distances, matrix.sizes, matrix.ids
    for number in range(first, stop):
        count = len(ids) - number
        # 2. Find the two closest clusters, u and v. A tie goes to the pair with the lowest ids.
        u, v = closest_pair(matrix, count)
        a, b, between = sizes[u], sizes[v], d[cell(matrix, u, v)]
        # 3. Merge them into w, which takes u's row.
        remove_cluster(matrix, count, v)
        # 4. Work out w's distance to each other cluster y, from the rows of u and v.
        new_lows = 0
        for others in clusters_around(matrix, count - 1, u):
            are_earlier = len(others) > 0 and others[0] < u
            for i in each(len(others)):
                y = others[i]
                in_row_u, to_v = cell(matrix, u, y), d[cell(matrix, v, y)]
                to_w = d[in_row_u] = linked_distance(linkage, d[in_row_u], to_v, between, a, b, sizes[y])
                if are_earlier:
                    new_lows += count_new_lows(matrix, y, to_w)
        finish_merge(matrix, number, u, v, between, new_lows)


@inlined_kernel
def linked_distance(
    linkage: int, to_u: float, to_v: float, between: float, a: float, b: float, c: float
) -> Any:
    """Return d(w, y) from d(u, y), d(v, y) and d(u, v), by the formulas of Lance and Williams.

    The sizes of u, v and y are a, b and c. For centroid and Ward linkage, all the distances are squared.
    """
    if linkage == SINGLE:
        return lesser(to_u, to_v)
    if linkage == COMPLETE:
        return greater(to_u, to_v)
    if linkage == AVERAGE:
        return (a * to_u + b * to_v) / (a + b)
    if linkage == CENTROID:
        return (a * to_u + b * to_v - a * b / (a + b) * between) / (a + b)
    return ((a + c) * to_u + (b + c) * to_v - c * between) / (a + b + c)


def hierarchical(
    data: ArrayLike,
    k: int = 1,
    *,
    linkage: str = "average",
    metric: Metric = "euclidean",
    p: float = 2.0,
    categorical: Iterable[int] | None = None,
) -> Iterator[HierarchicalStep]:
    """Merge the two closest clusters until k remain, and yield each step.

    The arguments are checked at the call, before the first step is asked for.
    """
    linkage = check_choice("linkage", linkage, HIERARCHICAL_LINKAGES)
    if linkage in ON_COORDINATES and metric != "euclidean":
        raise InputError(
            "linkage",
            "Centroid and Ward linkage work with each cluster's mean, so they need coordinates and the "
            "Euclidean distance. Single, complete and average linkage work with any distance.",
        )
    space = make_space(data, metric, p, categorical)
    return hierarchical_steps(space, check_k(k, space.n), linkage)
