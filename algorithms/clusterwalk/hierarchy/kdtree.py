"""T: a kd-tree of representatives, each known by the row of the point that it came from.

A leaf keeps a few representatives in its bucket. When the bucket overflows, the leaf is cut in two at the
median of its widest axis. When the bucket empties, the leaf's sibling takes the place of their parent.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import bare_kernel, inlined_kernel, inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy.clusters import Clusters, uses_all_points
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import NONE, Ids, beats, tie_limit

# The columns of `Tree.nodes`. The axis of a leaf is NONE. A node that is still to be built finds its COUNT
# rows in `Tree.pending`, from START on.
AXIS, LEFT, RIGHT, PARENT, BUCKET, START, COUNT = range(7)
# The entries of `Tree.counters`: which node is the root, and how many nodes and buckets are in use.
ROOT, NODES, BUCKETS = range(3)


class Tree(NamedTuple):
    # Indexed by row:
    positions: Floats  # The same array as `Clusters.positions`.
    owner: Ids  # The same array as `Clusters.owner`.
    leaf_of: Ids  # A deletion goes by row, so it never takes another representative at the same position.
    # T's own copy of each cluster's list of representatives. Line 4 needs it after line 3 has picked anew.
    first_pick: Ids
    next_pick: Ids
    # Indexed by node:
    nodes: Ids
    cut: Floats  # Where the node divides its axis.
    box: Floats  # The low and the high corner of a box around all that lies below the node.
    # Indexed by bucket:
    rows: Ids
    columns: Floats  # The positions of those rows, with one axis in each row of the array.
    counters: Ids
    pending: Ids  # Scratch space for the rows that are being divided, or the nodes still to be searched.
    squares: Floats  # Scratch space for the squared distances to one bucket.
    tolerance: float


def empty_tree(clusters: Clusters, insertions: int) -> Tree:
    """Make a tree with room for every row, and for so many insertions after each `build`."""
    n, d = clusters.points.shape
    # Small buckets make a tree that is worth drawing, and large buckets make a fast one.
    capacity = 2 if n <= 32 else 8 if n <= 400 else 16 if d <= 3 else 64
    buckets = (3 * n + 2 * insertions) // ((capacity + 1) // 2) + 3
    nodes = 2 * buckets
    return Tree(
        positions=clusters.positions,
        owner=clusters.owner,
        leaf_of=np.empty(n, np.int32),
        first_pick=np.full(n, NONE, np.int32),
        next_pick=np.full(n, NONE, np.int32),
        nodes=np.empty((nodes, 7), np.int32),
        cut=np.zeros(nodes),
        box=np.empty((nodes, 2, d)),
        rows=np.empty((buckets, capacity), np.int32),
        columns=np.empty((buckets, d, capacity)),
        counters=np.zeros(3, np.int32),
        pending=np.empty(n + nodes, np.int32),
        squares=np.empty(capacity),
        tolerance=clusters.tolerance,
    )


@inner_kernel
def drop_from_tree(T: Tree, u: int, v: int) -> None:
    """Line 4: delete the representatives that u and v had when they were put into T."""
    for cluster in (u, v):
        row = as_int64(T.first_pick[cluster])
        while row != NONE:
            delete(T, row)
            row = T.next_pick[row]


@inner_kernel
def put_into_tree(T: Tree, clusters: Clusters, w: int) -> None:
    """Line 7: insert the representatives of w."""
    if uses_all_points(clusters.linkage):
        return  # Every point stays in T throughout. T keeps no lists then, so line 4 deletes nothing.
    row = T.first_pick[w] = as_int64(clusters.first_pick[w])
    while row != NONE:
        insert(T, row)
        T.next_pick[row] = clusters.next_pick[row]
        row = clusters.next_pick[row]


@inlined_kernel
def nearest(T: Tree, points: Floats, row: int, skip: int, found: int, best: float) -> tuple[int, float]:
    """Find the representative nearest to points[row], outside the cluster `skip`.

    Return its cluster and its distance. If it does not beat the cluster `found` at the distance `best`,
    return those two. The search is depth-first, and skips each node whose box is too far away.
    """
    stack, depth = T.pending, 1
    stack[0] = T.counters[ROOT]
    squared_limit = tie_limit(best, T.tolerance) ** 2
    while depth:
        depth -= 1
        node = stack[depth]
        squared_to_box = 0.0
        for axis in range(points.shape[1]):
            value = points[row, axis]
            gap = value - min(max(value, T.box[node, 0, axis]), T.box[node, 1, axis])
            squared_to_box += gap * gap
        if squared_to_box > squared_limit:
            continue
        if T.nodes[node, AXIS] != NONE:
            # The child on the point's own side goes on top of the stack, so that it is searched first.
            on_left = int(points[row, T.nodes[node, AXIS]] < T.cut[node])
            stack[depth + on_left], stack[depth + 1 - on_left] = T.nodes[node, LEFT], T.nodes[node, RIGHT]
            depth += 2
            continue
        bucket, count = T.nodes[node, BUCKET], as_int64(T.nodes[node, COUNT])
        squared_distances(points, row, T.columns[bucket], count, T.squares)
        for slot in range(count):
            if T.squares[slot] <= squared_limit:
                cluster, distance = as_int64(T.owner[T.rows[bucket, slot]]), math.sqrt(T.squares[slot])
                nearer = cluster == found and distance < best
                if cluster != skip and (nearer or beats(distance, cluster, best, found, T.tolerance)):
                    found, best = cluster, distance
                    squared_limit = tie_limit(best, T.tolerance) ** 2
    return found, best


@bare_kernel
def assign_to_nearest(T: Tree, points: Floats, owner: Ids) -> None:
    """Give each point whose `owner` is NONE the cluster of its nearest representative."""
    for row in range(len(points)):
        if owner[row] == NONE:
            owner[row] = nearest(T, points, row, as_int64(NONE), as_int64(NONE), math.inf)[0]


@inner_kernel
def insert(T: Tree, row: int) -> None:
    node = as_int64(T.counters[ROOT])
    while True:
        for axis in range(T.positions.shape[1]):
            T.box[node, 0, axis] = min(T.box[node, 0, axis], T.positions[row, axis])
            T.box[node, 1, axis] = max(T.box[node, 1, axis], T.positions[row, axis])
        if T.nodes[node, AXIS] == NONE:
            break
        node = T.nodes[node, LEFT if T.positions[row, T.nodes[node, AXIS]] < T.cut[node] else RIGHT]
    count = as_int64(T.nodes[node, COUNT])
    T.nodes[node, COUNT] += 1
    if count < T.rows.shape[1]:
        put_into_bucket(T, node, count, row)
        return
    # The bucket is full, so the leaf is cut in two.
    for slot in range(count):
        T.pending[slot] = T.rows[T.nodes[node, BUCKET], slot]
    T.pending[count], T.nodes[node, START] = row, 0
    build_subtree(T, node)


@inner_kernel
def delete(T: Tree, row: int) -> None:
    leaf = as_int64(T.leaf_of[row])
    bucket, last, parent = T.nodes[leaf, BUCKET], T.nodes[leaf, COUNT] - 1, T.nodes[leaf, PARENT]
    T.nodes[leaf, COUNT] = last
    for slot in range(last):
        if T.rows[bucket, slot] == row:
            put_into_bucket(T, leaf, slot, as_int64(T.rows[bucket, last]))
            break
    if last == 0 and parent != NONE:
        sibling = T.nodes[parent, LEFT] + T.nodes[parent, RIGHT] - leaf
        above = T.nodes[sibling, PARENT] = T.nodes[parent, PARENT]
        if above == NONE:
            T.counters[ROOT] = sibling
        else:
            T.nodes[above, LEFT if T.nodes[above, LEFT] == parent else RIGHT] = sibling


@single_use_kernel
def build(T: Tree, clusters: Clusters, count: int) -> None:
    """Build a balanced tree of the first `count` rows of `T.pending`, which it reorders leaf by leaf."""
    if not uses_all_points(clusters.linkage):
        for row in range(len(T.first_pick)):
            T.first_pick[row], T.next_pick[row] = clusters.first_pick[row], clusters.next_pick[row]
    T.counters[ROOT] = T.counters[NODES] = T.counters[BUCKETS] = 0
    build_subtree(T, add_node(T, as_int64(NONE), as_int64(0), count))


@inner_kernel
def build_subtree(T: Tree, node: int) -> None:
    """Turn `node` into a balanced subtree of its rows in `T.pending`, one level after another."""
    rows, positions = T.pending, T.positions
    next_node = as_int64(T.counters[NODES])
    while True:
        start, count = as_int64(T.nodes[node, START]), as_int64(T.nodes[node, COUNT])
        parent, widest, width = T.nodes[node, PARENT], 0, -1.0
        for axis in range(positions.shape[1]):
            low, high = math.inf, -math.inf
            for i in range(start, start + count):
                low, high = min(low, positions[rows[i], axis]), max(high, positions[rows[i], axis])
            T.box[node, 0, axis], T.box[node, 1, axis] = low, high
            # The parent's axis counts half, so that the cuts tend to alternate between the axes.
            extent = (high - low) / (2 if parent != NONE and T.nodes[parent, AXIS] == axis else 1)
            if extent > width:
                widest, width = axis, extent
        if count <= T.rows.shape[1]:
            T.nodes[node, AXIS], T.nodes[node, BUCKET] = NONE, T.counters[BUCKETS]
            T.counters[BUCKETS] += 1
            for slot in range(count):
                put_into_bucket(T, node, slot, as_int64(rows[start + slot]))
        else:
            middle = start + count // 2
            quickselect(rows, positions, widest, start, start + count - 1, middle)
            left_edge = -math.inf
            for i in range(start, middle):
                left_edge = max(left_edge, positions[rows[i], widest])
            T.nodes[node, AXIS], T.cut[node] = widest, (left_edge + positions[rows[middle], widest]) / 2
            T.nodes[node, LEFT] = add_node(T, node, start, middle - start)
            T.nodes[node, RIGHT] = add_node(T, node, middle, start + count - middle)
        if next_node == T.counters[NODES]:
            return
        node, next_node = next_node, next_node + 1


@inner_kernel
def add_node(T: Tree, parent: int, start: int, count: int) -> int:
    node = as_int64(T.counters[NODES])
    T.counters[NODES] += 1
    T.nodes[node, PARENT], T.nodes[node, START], T.nodes[node, COUNT] = parent, start, count
    return node


@inlined_kernel
def put_into_bucket(T: Tree, leaf: int, slot: int, row: int) -> None:
    bucket = T.nodes[leaf, BUCKET]
    T.rows[bucket, slot], T.leaf_of[row] = row, leaf
    for axis in range(T.positions.shape[1]):
        T.columns[bucket, axis, slot] = T.positions[row, axis]


@inner_kernel
def quickselect(rows: Ids, positions: Floats, axis: int, low: int, high: int, middle: int) -> None:
    """Reorder rows[low..high] along an axis, with the smaller before `middle` and the larger after it."""
    while low < high:
        pivot, i, j = positions[rows[middle], axis], low, high
        while i <= j:
            while positions[rows[i], axis] < pivot:
                i += 1
            while positions[rows[j], axis] > pivot:
                j -= 1
            if i <= j:
                rows[i], rows[j] = rows[j], rows[i]
                i, j = i + 1, j - 1
        if j < middle:
            low = i
        if middle < i:
            high = j
