"""Finding the next scattered point without measuring all the points of w for every pick.

A large cluster that gains a few points usually picks the same points as before, in the same order. For as
long as it does so, the next pick is either its next old pick or one of the new points. Only that shortlist
is measured. At the first pick that differs, the search goes on with all the points of w.
"""

import math

from clusterwalk.fast.jit import inlined_kernel, inner_kernel, single_use_kernel
from clusterwalk.fast.loops import as_int64, choose, each, lesser
from clusterwalk.hierarchy.clusters import CURE, Clusters, list_members
from clusterwalk.hierarchy.fast.scratch import LOADED, NEWCOMERS, SHORTLISTED, Scratch, load_coordinates
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import NONE, less, squared_distance


@inner_kernel
def shortlist_candidates(clusters: Clusters, u: int, v: int) -> None:
    """Before u and v are joined, list the members of the smaller and then the picks of the larger."""
    if clusters.linkage != CURE:
        return
    scratch = clusters.scratch
    larger, smaller = (u, v) if clusters.size[u] >= clusters.size[v] else (v, u)
    count = scratch.counters[NEWCOMERS] = list_members(clusters.next_member, smaller, scratch.shortlist)
    row = clusters.first_pick[larger]
    while row != NONE:
        scratch.shortlist[count], count, row = row, count + 1, clusters.next_pick[row]
    scratch.counters[SHORTLISTED] = count


@single_use_kernel
def farthest_from_centroid(clusters: Clusters, w: int) -> int:
    """Return the member of w that is farthest from its centroid."""
    scratch, row = clusters.scratch, w
    for i in range(clusters.size[w]):
        scratch.rows[i] = row
        scratch.running[i] = squared_distance(clusters.points, row, clusters.centroids, w)
        row = clusters.next_member[row]
    return farthest_row(scratch, as_int64(clusters.size[w]), clusters.tolerance)


@inlined_kernel
def farthest_from_picks(clusters: Clusters, w: int, picked: int, latest: int) -> int:
    """Return the member of w whose nearest pick is farthest away.

    There are `picked` picks so far, and `latest` is the last of them. Between calls, `scratch.running` keeps
    each candidate's squared distance to its nearest pick, so that only the latest pick has to be measured.
    """
    scratch = clusters.scratch
    shortlisted, expected = as_int64(scratch.counters[SHORTLISTED]), scratch.counters[NEWCOMERS] + picked - 1
    same_as_before = expected < shortlisted and scratch.shortlist[expected] == latest
    row, unmeasured = latest, 1
    if picked == 1 or (shortlisted > 0 and not same_as_before):
        # Load the candidates. They have not been measured from any pick yet.
        if same_as_before:
            count = shortlisted
            for i in each(count):
                scratch.rows[i] = scratch.shortlist[i]
        else:
            count, scratch.counters[SHORTLISTED] = list_members(clusters.next_member, w, scratch.rows), 0
        load_coordinates(scratch, clusters.points, count)
        for i in each(count):
            scratch.running[i] = math.inf
        row, unmeasured = as_int64(clusters.first_pick[w]), picked

    count, running, squares = as_int64(scratch.counters[LOADED]), scratch.running, scratch.squares
    for _ in range(unmeasured):
        squared_distances(clusters.points, row, scratch.columns, count, squares)
        for i in each(count):
            # The pick itself gets a negative value, so that it is never picked again.
            running[i] = choose(scratch.rows[i] == row, -1.0, lesser(running[i], squares[i]))
        row = as_int64(clusters.next_pick[row])
    return farthest_row(scratch, count, clusters.tolerance)


@inlined_kernel
def farthest_row(scratch: Scratch, count: int, tolerance: float) -> int:
    """Return the row with the greatest squared distance in `scratch.running`. The lowest row wins a tie."""
    squares, greatest = scratch.running, 0.0
    for i in range(count):
        if squares[i] > greatest:
            greatest = squares[i]
    distance, pick = math.sqrt(greatest), len(squares)
    may_tie = max(0.0, 0.999 * distance - tolerance) ** 2  # Smaller squares need no square root.
    for i in range(count):
        if squares[i] >= may_tie and not less(math.sqrt(squares[i]), distance, tolerance):
            pick = min(pick, as_int64(scratch.rows[i]))
    return pick
