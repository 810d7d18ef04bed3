"""An index of the clusters in Q that lets a search skip most of them, by branch and bound.

Under every linkage, two clusters are at least as far apart as their centroids, minus their two radii. The
index keeps neighbouring clusters together in blocks. That lower bound rules out whole blocks first, and then
most clusters of the remaining blocks. Only what is left has to be measured exactly.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import inlined_kernel, inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64, each, greater, how_many, lesser, root
from clusterwalk.hierarchy.clusters import CURE, Clusters
from clusterwalk.hierarchy.fast.measuring import cluster_distance, measure_from
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import NONE, Ids, beats, tie_limit

BLOCK = 64  # The number of places in a block.
LOW, HIGH = range(2)  # The corners of a box.
NO_BOUNDS, FROM_CENTROID, FROM_REPRESENTATIVES = range(3)  # The values of `BlockIndex.bound_kind`.
# Measuring this many clusters one by one takes as long as tightening the bounds of a whole block.
WORTH_TIGHTENING = 10


class BlockIndex(NamedTuple):
    """The bounds in it are lower bounds on the distance from the cluster that was searched for last."""

    length: Ids  # An array of one number: how many blocks are in use.
    slot: Ids  # For each cluster, its block times BLOCK, plus its place in the block.
    # Indexed by block, and then by place:
    ids: Ids
    centroids: Floats
    radius: Floats  # It is −∞ for an empty place, which makes that place's bound infinite.
    bounds: Floats
    # Indexed by block:
    bound_kind: Ids  # What the block's `bounds` were measured from.
    block_bounds: Floats  # One bound for all clusters of the block.
    box: Floats  # A box around the centroids. Its indices are the corner, the axis and the block.
    largest_radius: Floats
    reach: Floats  # A cluster that is farther away than this cannot change Q for any cluster of the block.
    # How far from the centroid of w a representative of u or of v could lie, in the latest merge.
    merged_radius: Floats
    squares: Floats  # Scratch space.


def empty_index(n: int, d: int) -> BlockIndex:
    count = n // BLOCK + 1
    return BlockIndex(
        length=np.zeros(1, np.int32),
        slot=np.empty(n, np.int32),
        ids=np.zeros((count, BLOCK), np.int32),
        centroids=np.zeros((count, d, BLOCK)),
        radius=np.empty((count, BLOCK)),
        bounds=np.empty((count, BLOCK)),
        bound_kind=np.zeros(count, np.int32),
        block_bounds=np.zeros(count),
        box=np.empty((2, d, count)),
        largest_radius=np.empty(count),
        reach=np.empty(count),
        merged_radius=np.zeros(1),
        squares=np.empty(BLOCK),
    )


def clear(blocks: BlockIndex, cluster_count: int) -> None:
    """Empty the index, and keep enough blocks in use for so many clusters."""
    blocks.length[0] = (cluster_count + BLOCK - 1) // BLOCK
    blocks.box[LOW], blocks.box[HIGH] = np.inf, -np.inf
    blocks.radius[:], blocks.largest_radius[:], blocks.reach[:] = -np.inf, 0, 0


@inner_kernel
def add(blocks: BlockIndex, clusters: Clusters, cluster: int) -> None:
    block, place = blocks.slot[cluster] // BLOCK, blocks.slot[cluster] % BLOCK
    blocks.ids[block, place], blocks.radius[block, place] = cluster, clusters.radius[cluster]
    blocks.largest_radius[block] = max(blocks.largest_radius[block], clusters.radius[cluster])
    for axis in range(clusters.points.shape[1]):
        value = blocks.centroids[block, axis, place] = clusters.centroids[cluster, axis]
        blocks.box[LOW, axis, block] = min(blocks.box[LOW, axis, block], value)
        blocks.box[HIGH, axis, block] = max(blocks.box[HIGH, axis, block], value)


@inner_kernel
def remove(blocks: BlockIndex, cluster: int) -> None:
    blocks.radius[blocks.slot[cluster] // BLOCK, blocks.slot[cluster] % BLOCK] = -math.inf


@inlined_kernel
def extend_reach(blocks: BlockIndex, cluster: int, reach: float) -> None:
    """Note that a new cluster within `reach` of this one could change its row of Q."""
    block = blocks.slot[cluster] // BLOCK
    blocks.reach[block] = max(blocks.reach[block], reach)


@single_use_kernel
def closest_in_blocks(blocks: BlockIndex, clusters: Clusters, w: int) -> tuple[int, float]:
    """Return the cluster that is closest to w, and its distance.

    The bounds from w stay in the index and its points stay loaded, so that line 6 can use both.
    """
    measure_from(clusters, w)
    bound_blocks(blocks, clusters, w)
    found, best, limit = as_int64(NONE), math.inf, math.inf
    # An early find of a near cluster rules out the most. So start at the least bound in w's own block.
    block = as_int64(blocks.slot[w] // BLOCK)
    for _ in range(blocks.length[0]):
        if blocks.block_bounds[block] <= limit:
            bound_clusters(blocks, clusters, w, block)
            bounds, first, candidates = blocks.bounds[block], 0, 0
            if found == NONE:
                for place in range(BLOCK):
                    first = place if bounds[place] < bounds[first] else first
            elif can_tighten(blocks, clusters, w, block):
                for i in each(BLOCK):
                    candidates += how_many(bounds[i] <= limit)
                if candidates >= WORTH_TIGHTENING:
                    tighten_bounds(blocks, clusters, w, block)
            for turn in range(BLOCK):
                place = (first + turn) & (BLOCK - 1)
                if bounds[place] <= limit and bounds[place] < math.inf:
                    y = as_int64(blocks.ids[block, place])
                    if beats(bounds[place], y, best, found, clusters.tolerance):
                        distance = cluster_distance(clusters, w, y, limit)
                        if beats(distance, y, best, found, clusters.tolerance):
                            found, best, limit = y, distance, tie_limit(distance, clusters.tolerance)
        block = block + 1 if block + 1 < blocks.length[0] else 0
    return found, best


@inner_kernel
def bound_blocks(blocks: BlockIndex, clusters: Clusters, w: int) -> None:
    """Bound the distance from w to each block as a whole."""
    count, bounds, radius = blocks.length[0], blocks.block_bounds, clusters.radius[w]
    for block in each(count):
        bounds[block], blocks.bound_kind[block] = 0.0, NO_BOUNDS
    for axis in range(clusters.points.shape[1]):
        value = clusters.centroids[w, axis]
        for block in each(count):
            gap = value - lesser(greater(value, blocks.box[LOW, axis, block]), blocks.box[HIGH, axis, block])
            bounds[block] += gap * gap
    for block in each(count):
        bounds[block] = root(bounds[block]) - blocks.largest_radius[block] - radius


@inlined_kernel
def bound_clusters(blocks: BlockIndex, clusters: Clusters, w: int, block: int) -> None:
    """Bound the distance from w to each cluster of one block, unless that has been done already."""
    if blocks.bound_kind[block] == NO_BOUNDS:
        blocks.bound_kind[block], bounds, radius = FROM_CENTROID, blocks.bounds[block], clusters.radius[w]
        squared_distances(clusters.centroids, w, blocks.centroids[block], len(bounds), bounds)
        for place in each(len(bounds)):
            bounds[place] = root(bounds[place]) - blocks.radius[block, place] - radius
        if blocks.slot[w] // BLOCK == block:
            bounds[blocks.slot[w] % BLOCK] = math.inf


@inlined_kernel
def can_tighten(blocks: BlockIndex, clusters: Clusters, w: int, block: int) -> bool:
    return bool(
        clusters.linkage == CURE and clusters.radius[w] > 0 and blocks.bound_kind[block] == FROM_CENTROID
    )


@inner_kernel
def tighten_bounds(blocks: BlockIndex, clusters: Clusters, w: int, block: int) -> None:
    """Bound a block's clusters again, from each representative of w instead of from its centroid.

    This pays in many dimensions, where the first bounds rule out little. For a cluster whose radius is 0, the
    new bound is the exact distance.
    """
    blocks.bound_kind[block] = FROM_REPRESENTATIVES
    bounds, squares, row = blocks.bounds[block], blocks.squares, as_int64(clusters.first_pick[w])
    for place in each(BLOCK):
        bounds[place] = math.inf
    while row != NONE:
        squared_distances(clusters.positions, row, blocks.centroids[block], len(bounds), squares)
        for place in each(BLOCK):
            bounds[place] = lesser(bounds[place], squares[place]) + 0.0  # The 0.0 avoids a slow masked store.
        row = as_int64(clusters.next_pick[row])
    for place in each(BLOCK):
        bounds[place] = root(bounds[place]) - blocks.radius[block, place]
    if blocks.slot[w] // BLOCK == block:
        bounds[blocks.slot[w] % BLOCK] = math.inf
