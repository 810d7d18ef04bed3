"""The structures that make a merge's searches fast, as one record, and the upkeep that they need."""

import math
from typing import NamedTuple

from clusterwalk.fast.jit import bare_kernel, inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy import kdtree
from clusterwalk.hierarchy.clusters import SINGLE, Clusters, uses_all_points
from clusterwalk.hierarchy.fast import block_index
from clusterwalk.hierarchy.fast.block_index import BlockIndex
from clusterwalk.hierarchy.fast.distance_cache import NO_CACHE, DistanceCache, has_cache, merge_rows
from clusterwalk.hierarchy.fast.saved_answers import SavedAnswers, can_save_a_merge, for_saving
from clusterwalk.hierarchy.geometry import NONE, point_distance
from clusterwalk.hierarchy.heap import Queue
from clusterwalk.hierarchy.kdtree import Tree
from clusterwalk.hierarchy.records import Affected, MergeRecords, none_affected
from clusterwalk.hierarchy.representatives import shrink


class Shortcuts(NamedTuple):
    blocks: BlockIndex  # It rules out far clusters without measuring them.
    affected: Affected  # It spares line 6 the clusters that the merge cannot affect.
    cache: DistanceCache  # It keeps distances between clusters where the bounds rule out little.
    saved: SavedAnswers  # It spares a replay the slow searches.


def empty_shortcuts(n: int, d: int) -> Shortcuts:
    return Shortcuts(block_index.empty_index(n, d), none_affected(n), NO_CACHE, for_saving())


@inner_kernel
def batch_has_room(records: MergeRecords, Q: Queue, clusters: Clusters, saved: SavedAnswers) -> bool:
    """Return whether one more merge fits into the records, and the answers of its searches into `saved`."""
    if records.length[0] == len(records.distances):
        return False
    return not uses_all_points(clusters.linkage) or can_save_a_merge(saved, as_int64(Q.length[0]))


@single_use_kernel
def forget_pair(Q: Queue, clusters: Clusters, shortcuts: Shortcuts, u: int, v: int) -> None:
    """Bring the shortcuts up to date for u and v, which are about to merge."""
    blocks, size, radius = shortcuts.blocks, clusters.size, clusters.radius
    block_index.remove(blocks, u)
    block_index.remove(blocks, v)
    # The new centroid divides the line between the two old ones in the ratio of their sizes.
    share = point_distance(clusters.centroids, u, clusters.centroids, v) / (size[u] + size[v])
    blocks.merged_radius[0] = max(share * size[v] + radius[u], share * size[u] + radius[v])
    if has_cache(shortcuts.cache):
        merge_rows(shortcuts.cache, min(u, v), max(u, v))
    if clusters.linkage == SINGLE and Q.distance[u] == 0 and size[v] == 1 and v > u:
        # v lies exactly on a point of u. Searches around that point will do for both.
        Q.runner_up_bound[v] = math.inf


@bare_kernel
def rebuild_indexes(Q: Queue, T: Tree, clusters: Clusters, blocks: BlockIndex, with_tree: bool) -> None:
    """Place all representatives again, and refill the cleared block index. Also rebalance T if asked to."""
    count = as_int64(0)
    for cluster in range(len(clusters.owner)):
        if clusters.linkage == SINGLE:  # No merge changes the order of the rows, so T is always the same.
            T.pending[count], count = cluster, count + 1
        elif clusters.owner[cluster] == cluster:
            shrink(clusters, cluster)
            row = clusters.first_pick[cluster]
            while row != NONE:
                T.pending[count], count, row = row, count + 1, clusters.next_pick[row]
    if with_tree:
        kdtree.build(T, clusters, count)
    slot = 0
    for i in range(count):  # Building T has put neighbours next to each other, so they share a block.
        cluster = as_int64(clusters.owner[T.pending[i]])
        if clusters.first_pick[cluster] == T.pending[i]:
            blocks.slot[cluster], slot = slot, slot + 1
            block_index.add(blocks, clusters, cluster)
            if Q.length[0]:
                block_index.extend_reach(
                    blocks, cluster, max(Q.distance[cluster], Q.runner_up_bound[cluster])
                )
