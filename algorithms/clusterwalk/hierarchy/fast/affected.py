"""Finding the few clusters that line 6 has to look at, so that it need not measure d(y, w) for every y."""

import math

from clusterwalk.fast.jit import inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64, each, how_many
from clusterwalk.hierarchy.clusters import SINGLE, Clusters, uses_all_points
from clusterwalk.hierarchy.fast.block_index import (
    BLOCK,
    FROM_REPRESENTATIVES,
    WORTH_TIGHTENING,
    BlockIndex,
    bound_clusters,
    can_tighten,
    tighten_bounds,
)
from clusterwalk.hierarchy.fast.distance_cache import cached_distance, has_cache
from clusterwalk.hierarchy.fast.measuring import (
    distance_between_representatives,
    distance_over_all_pairs,
    distance_with_newcomers,
)
from clusterwalk.hierarchy.fast.saved_answers import save_or_recall
from clusterwalk.hierarchy.fast.shortcuts import Shortcuts
from clusterwalk.hierarchy.geometry import NONE, tie_limit
from clusterwalk.hierarchy.heap import Queue
from clusterwalk.hierarchy.records import Affected

# A distance over at most this many new pairs of points is not saved for a replay, which measures it again.
# A run can ask for n² such distances, and they would take too much memory.
FEW_PAIRS = 4


@single_use_kernel
def list_affected(Q: Queue, clusters: Clusters, shortcuts: Shortcuts, u: int, v: int) -> int:
    """List each y to which a rule may apply in `shortcuts.affected`, with d(y, w). Return their number.

    It uses the bounds from w that line 5 has left behind, so no other search may come between the two.
    """
    if uses_all_points(clusters.linkage):
        # These linkages never put w nearer to y than the nearer of u and v was, so rule 3.3.1 cannot apply.
        count = list_those_closest_to_pair(Q, clusters, shortcuts, u, v)
    else:
        count = list_those_near_w(Q, clusters, shortcuts.blocks, shortcuts.affected, u, v)
    shortcuts.affected.length[0] = count
    return count


@inner_kernel
def list_those_near_w(
    Q: Queue, clusters: Clusters, blocks: BlockIndex, affected: Affected, u: int, v: int
) -> int:
    """List each y whose y.mp was u or v, and each y to which w is nearer than its runner-up bound."""
    w, count, runner_up = min(u, v), 0, Q.runner_up_bound
    for block in range(as_int64(blocks.length[0])):
        # A block's bound from w is at most `merged_radius` above its distance from u or from v.
        if blocks.block_bounds[block] > tie_limit(blocks.reach[block] + blocks.merged_radius[0], Q.tolerance):
            continue
        bound_clusters(blocks, clusters, w, block)
        if can_tighten(blocks, clusters, w, block):
            candidates = 0
            for i in each(BLOCK):
                candidates += how_many(blocks.bounds[block, i] < runner_up[blocks.ids[block, i]])
            if candidates >= WORTH_TIGHTENING:
                tighten_bounds(blocks, clusters, w, block)
        exact_from_w = clusters.radius[w] == 0 or blocks.bound_kind[block] == FROM_REPRESENTATIVES
        for place in range(BLOCK):
            y, to_w = as_int64(blocks.ids[block, place]), blocks.bounds[block, place]
            lost_closest = Q.closest[y] == u or Q.closest[y] == v
            if not (lost_closest or to_w < runner_up[y]) or blocks.radius[block, place] < 0:
                continue
            if not exact_from_w or blocks.radius[block, place] > 0:  # Otherwise the bound is d(y, w) itself.
                limit = math.inf if lost_closest else runner_up[y]
                to_w = distance_between_representatives(clusters, w, y, limit)
            if not lost_closest:
                # Whichever of w and y.mp is farther from y may be its new runner-up.
                runner_up[y] = min(runner_up[y], max(to_w, Q.distance[y]))
            affected.clusters[count], affected.to_w[count], affected.rules[count] = y, to_w, NONE
            count += 1
    return count


@inner_kernel
def list_those_closest_to_pair(Q: Queue, clusters: Clusters, shortcuts: Shortcuts, u: int, v: int) -> int:
    """List each y whose y.mp was u or v."""
    affected, count = shortcuts.affected, 0
    for first in range(0, len(Q.closest), BLOCK):
        closest, matches = Q.closest[first : first + BLOCK], 0
        for i in each(len(closest)):  # The compiler vectorises this count, and it is usually 0.
            matches += how_many((closest[i] == u) | (closest[i] == v))
        for y in range(first, first + len(closest) if matches else first):
            if Q.closest[y] == u or Q.closest[y] == v:
                to_w = distance_to_merged(Q, clusters, shortcuts, y, min(u, v), max(u, v))
                affected.clusters[count], affected.to_w[count], affected.rules[count] = y, to_w, NONE
                count += 1
    return count


@single_use_kernel
def distance_to_merged(
    Q: Queue, clusters: Clusters, shortcuts: Shortcuts, y: int, w: int, other: int
) -> float:
    """Return d(y, w) over all their points. `other` has just merged into w, and y.mp was one of the two."""
    if clusters.linkage == SINGLE:
        return float(Q.distance[y])
    former, size = as_int64(Q.closest[y]), clusters.size
    newcomers = as_int64(size[other] if former == w else size[w] - size[other])
    if newcomers * as_int64(size[y]) <= FEW_PAIRS:
        return distance_with_newcomers(clusters, y, former, Q.distance[y], newcomers)
    if shortcuts.saved.replaying:
        distance = math.nan
    elif has_cache(shortcuts.cache):
        distance = cached_distance(shortcuts.cache, w, y)
    else:
        distance = distance_over_all_pairs(clusters, y, math.inf)
    return save_or_recall(shortcuts.saved, distance)
