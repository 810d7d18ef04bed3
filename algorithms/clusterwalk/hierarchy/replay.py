"""The details of one merge. They are found by running the same `merge` again from a checkpoint."""

from collections.abc import Iterable
from copy import copy, deepcopy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.hierarchy.fast.measuring import distances_to_others
from clusterwalk.hierarchy.fast.scratch import new_scratch
from clusterwalk.hierarchy.geometry import NONE, less
from clusterwalk.hierarchy.records import RULES
from clusterwalk.hierarchy.state import QueueRow, State
from clusterwalk.hierarchy.workspace import Checkpoint, Workspace

# A replay on small data leaves two bookmarks: at the last multiple of this many merges, and at its own end.
# The next replay can start from one, which makes stepping back and forth quick in plain Python too.
MERGES_BETWEEN_BOOKMARKS = 16
MOST_VALUES_FOR_A_BOOKMARK = 10_000


class Pick(NamedTuple):
    """One scattered point, and the distances that decided it."""

    row: int
    distance: float
    gaps: Floats  # For each member of w: its distance to the centroid, or to the nearest earlier pick.
    nearest: Rows  # For each member: that earlier pick, or −1 for the centroid.
    tied: Rows  # The other members that were just as far. They lost because their rows are higher.


class Change(NamedTuple):
    """A row of Q to which a rule applied."""

    rule: str
    before: QueueRow
    after: QueueRow
    to_w: float


class RangeSearch(NamedTuple):
    """The circles of Cluster_mp, and the representatives strictly inside them. The winner's come first."""

    centres: Floats
    radius: float
    caught: Rows  # The rows that those representatives came from.
    clusters: Rows
    distances: Floats
    caught_by: Rows  # For each of them, the position of the nearest centre in `centres`.


class Bookmark(NamedTuple):
    """A workspace after so many merges since a checkpoint. It is only copied, so threads can share it."""

    merges: int
    work: Workspace

    def copied_work(self) -> Workspace:
        work = copy(self.work)
        work.clusters, work.queue, work.tree, work.shortcuts = deepcopy(
            (work.clusters, work.queue, work.tree, work.shortcuts)
        )
        return work


def keeps_bookmarks(checkpoint: Checkpoint) -> bool:
    return len(checkpoint.rows) * len(checkpoint.setup.points[0]) <= MOST_VALUES_FOR_A_BOOKMARK


class Replay:
    """One merge, with the state `before` it and the state `after` it."""

    def __init__(
        self, checkpoint: Checkpoint, answers: Floats, merges_before: int, bookmarks: Iterable[Bookmark]
    ) -> None:
        """`bookmarks` are those of another replay from the same checkpoint, in ascending order."""
        usable = [bookmark for bookmark in bookmarks if bookmark.merges <= merges_before]
        merges, work = (
            (usable[-1].merges, usable[-1].copied_work()) if usable else (0, checkpoint.restore(answers))
        )
        behind, marked = usable[:1], merges_before - merges_before % MERGES_BETWEEN_BOOKMARKS
        if keeps_bookmarks(checkpoint) and marked >= merges:
            work.merge(marked - merges)
            behind = [Bookmark(marked, work)]
            merges, work = marked, behind[0].copied_work()
        work.merge(merges_before - merges)
        self.before = State(work)
        records = work.merge(1)
        self.after = State(work)
        self._work, self._records = work, records
        self.bookmarks = [*behind, Bookmark(merges_before + 1, work)] if behind else []
        self._u, self._v = work.rows[records.pairs[0]].tolist()
        self._w = min(self._u, self._v)

    def tie(self, a: float, b: float) -> bool:
        """Return whether two distances differ only by rounding."""
        return not less(min(a, b), max(a, b), self._work.setup.tolerance)

    @cached_property
    def members(self) -> Rows:
        return frozen(self.after.members(self._w))

    @cached_property
    def picks(self) -> tuple[Pick, ...]:
        setup, members = self._work.setup, self.members
        points = setup.points[members]
        gaps = np.linalg.norm(points - self._records.centroids[0], axis=1)
        nearest, waiting = np.full(len(members), NONE, np.intp), np.ones(len(members), bool)
        picks: list[Pick] = []
        for row in self.after.picked(self._w).tolist() if setup.linkage == "cure" else ():
            at = np.searchsorted(members, row)
            waiting[at] = False
            tied = members[waiting & ~self._less(gaps, gaps[at])]
            picks.append(Pick(row, float(gaps[at]), frozen(gaps), frozen(nearest), frozen(tied)))
            to_pick = np.linalg.norm(points - points[at], axis=1)
            is_first = nearest == NONE  # From the first pick on, the distance to the centroid plays no part.
            nearest = np.where(is_first | self._less(to_pick, gaps), row, nearest)
            gaps = np.where(is_first, to_pick, np.minimum(gaps, to_pick))
        return tuple(picks)

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """The rows of Q to which a rule applied, in the order in which Q held them before the merge."""
        affected, rows = self._work.shortcuts.affected, self._work.rows
        changed = np.flatnonzero(affected.rules[: affected.length[0]] != NONE)
        applied = zip(affected.rules[changed].tolist(), affected.to_w[changed].tolist(), strict=True)
        rules = dict(zip(rows[affected.clusters[changed]].tolist(), applied, strict=True))
        before, after = (rows_of(state, list(rules)) for state in (self.before, self.after))
        return tuple(Change(RULES[rules[y][0]], row, after[y], rules[y][1]) for y, row in before.items())

    def distances_from(self, cluster: int, others: Rows) -> Floats:
        """Return the distances from one cluster to others, all of which exist after the merge."""
        clusters, rows = self._work.clusters, self._work.rows
        # Other threads may be reading this replay too, so this call gets its own scratch space.
        clusters = clusters._replace(scratch=new_scratch(*clusters.points.shape))
        distances = np.empty(len(others))
        positions = np.searchsorted(rows, others).astype(np.int32)
        distances_to_others(clusters, int(np.searchsorted(rows, cluster)), positions, distances)
        return distances

    def search(self, change: Change) -> RangeSearch:
        """Return what rule 3.2.1 finds in T within d(y, w) of y.rep, once u.rep and v.rep have left T."""
        y, state = change.before.cluster, self.before
        rows = state.all_picked[~np.isin(state.owner(state.all_picked), (y, self._u, self._v))]
        positions = state.positions_from_origin(rows)
        distances, caught_by = np.full(len(rows), np.inf), np.zeros(len(rows), np.intp)
        for number, centre in enumerate(state.positions_from_origin(state.picked(y))):
            to_centre = np.linalg.norm(positions - centre, axis=1)
            caught_by[self._less(to_centre, distances)] = number
            distances = np.minimum(distances, to_centre)
        inside = np.flatnonzero(self._less(distances, change.to_w))
        inside = inside[np.argsort(distances[inside])]
        # Distances that tie share a rank, so that the lowest row comes first among them.
        ranks = np.cumsum(self._less(np.roll(distances[inside], 1), distances[inside]))
        inside = inside[np.lexsort((inside, ranks, state.owner(rows[inside]) != change.after.closest))]
        caught = rows[inside]
        return RangeSearch(
            state.tree[y], change.to_w, caught, state.owner(caught), distances[inside], caught_by[inside]
        )

    def _less(self, a: Any, b: Any) -> Any:
        """Apply `less` to arrays, entry by entry."""
        return less(a, b, self._work.setup.tolerance)


def rows_of(state: State, clusters: list[int]) -> dict[int, QueueRow]:
    at = np.flatnonzero(np.isin(state.order, clusters))
    rows = map(QueueRow, state.order[at].tolist(), state.closest[at].tolist(), state.distances[at].tolist())
    return {row.cluster: row for row in rows}
