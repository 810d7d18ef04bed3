"""CURE: Clustering Using REpresentatives (Guha, Rastogi and Shim, 1998).

u, v      the two closest clusters; a cluster's id is its lowest row
w         the cluster that u and v merge into
y         any other cluster
u.rep     the representatives of u: up to N scattered points, each moved by α towards the centroid
d(u, v)   the least distance between a representative of u and a representative of v
u.mp      the cluster that is closest to u, stored as `Q.closest[u]`; d(u, u.mp) is `Q.distance[u]`
Q         a heap of all clusters, whose head is the cluster with the least d(u, u.mp)
T         a kd-tree of all representatives

`cure_steps` is the run, and `merge` holds the seven lines, numbered as on the screen. `cure` checks the
arguments for them.

`clusters` holds the members and the representatives of each cluster. `shortcuts` holds what only makes the
searches faster, so you can ignore it. A function that is marked as a kernel can be compiled by numba.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from numpy.typing import ArrayLike

from clusterwalk.checks import check_choice, check_k, check_whole
from clusterwalk.fast.jit import bare_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy import stages
from clusterwalk.hierarchy.arguments import Plan, check_alpha, check_euclidean, plan_stages, points_and_origin
from clusterwalk.hierarchy.closest import (
    closest_pair,
    find_closest,
    put_into_queue,
    search_within,
    set_closest,
    take_out_of_queue,
)
from clusterwalk.hierarchy.clusters import LINKAGES, Clusters
from clusterwalk.hierarchy.fast.affected import list_affected
from clusterwalk.hierarchy.fast.shortcuts import Shortcuts, batch_has_room
from clusterwalk.hierarchy.geometry import less, tie_tolerance
from clusterwalk.hierarchy.heap import Queue
from clusterwalk.hierarchy.kdtree import Tree, drop_from_tree, put_into_tree
from clusterwalk.hierarchy.records import RULE_3_2_1, RULE_3_2_2, RULE_3_3_1, MergeRecords, record_merge
from clusterwalk.hierarchy.representatives import merge_and_represent
from clusterwalk.hierarchy.steps import CureStep, Sampled, Started
from clusterwalk.hierarchy.workspace import Setup, Workspace


def cure_steps(setup: Setup, plan: Plan) -> Iterator[CureStep]:
    """Build Q and T, and then repeat the seven lines of `merge` until Q holds k clusters.

    Each `if` is one of the paper's optional stages for large data and outliers.
    """
    groups, merge_numbers = plan.groups, count(1)
    if len(plan.rows) < len(setup.points):
        yield Sampled(setup.working_nbytes(len(plan.rows)), plan.rows)
    if plan.partitions > 1:
        groups = yield from stages.cluster_each_partition(setup, plan, merge_numbers)

    work = Workspace.start(setup, plan.rows, groups)
    yield Started(work.checkpoint(), len(work), None, plan.k)
    if plan.drop_outliers:
        work = yield from stages.merge_and_drop_outliers(work, plan, merge_numbers)
    yield from stages.merge_until(work, plan.k, merge_numbers)
    yield from stages.label_and_finish(work, plan)


@bare_kernel
def merge(Q: Queue, T: Tree, clusters: Clusters, shortcuts: Shortcuts, records: MergeRecords) -> None:
    """Merge the two closest clusters, as many times as `records` has room for."""
    while batch_has_room(records, Q, clusters, shortcuts.saved):
        # 1. Take the closest pair from Q: u and v.
        u, v, distance = closest_pair(Q)
        # 2. Remove u and v from Q.
        take_out_of_queue(Q, clusters, shortcuts, u, v)
        # 3. Merge them into w, and find its representatives (w.rep).
        w = merge_and_represent(clusters, u, v)
        # 4. Remove the representatives of u and v from T.
        drop_from_tree(T, u, v)
        # 5. Find the cluster closest to w (w.mp). This is rule 3.1.
        find_closest(Q, T, clusters, shortcuts, w)
        # 6. Update the closest of each other cluster y.
        refresh_others(Q, T, clusters, shortcuts, u, v, w)
        # 7. Put w into Q, and its representatives into T.
        put_into_queue(Q, clusters, shortcuts.blocks, w)
        put_into_tree(T, clusters, w)

        record_merge(records, clusters, shortcuts.affected, u, v, distance)


@single_use_kernel
def refresh_others(
    Q: Queue, T: Tree, clusters: Clusters, shortcuts: Shortcuts, u: int, v: int, w: int
) -> None:
    """Line 6: bring y.mp up to date for each other cluster y that the merge can affect."""
    affected = shortcuts.affected
    for i in range(list_affected(Q, clusters, shortcuts, u, v)):
        y, to_w = as_int64(affected.clusters[i]), affected.to_w[i]
        closest, distance = w, to_w
        if Q.closest[y] == u or Q.closest[y] == v:
            if less(Q.distance[y], to_w, Q.tolerance):
                # Rule 3.2.1: y.mp has merged, and w is farther than it was. Another cluster may be nearer.
                affected.rules[i] = RULE_3_2_1
                closest, distance = search_within(Q, T, clusters, shortcuts, y, w, to_w)
            else:
                # Rule 3.2.2: y.mp has merged, and w is at least as near as it was. So y takes w.
                affected.rules[i] = RULE_3_2_2
        elif less(to_w, Q.distance[y], Q.tolerance):
            # Rule 3.3.1: y.mp is still there, but w is nearer. So y takes w.
            affected.rules[i] = RULE_3_3_1
        else:
            continue
        set_closest(Q, shortcuts.blocks, y, closest, distance)


def cure(
    data: ArrayLike,
    k: int,
    *,
    representatives: int = 10,
    alpha: float = 0.3,
    linkage: str = "cure",
    clusters: Iterable[Iterable[int]] | None = None,
    sample_size: int | None = None,
    partitions: int = 1,
    drop_outliers: bool = False,
    metric: str = "euclidean",
    seed: int = 0,
) -> Iterator[CureStep]:
    """Merge the two closest clusters until k remain, and yield each step.

    `clusters` lists the rows of clusters to start from; every other row starts alone. The arguments are
    checked at the call, before the first step is asked for.
    """
    check_euclidean(metric)
    points, origin = points_and_origin(data)
    k = check_k(k, len(points))
    representatives, alpha = check_whole("representatives", representatives), check_alpha(alpha)
    linkage = check_choice("linkage", linkage, LINKAGES)
    plan = plan_stages(len(points), k, clusters, sample_size, partitions, drop_outliers, seed)
    setup = Setup(points, origin, linkage, representatives, alpha, tie_tolerance(points[plan.rows]), merge)
    return cure_steps(setup, plan)
