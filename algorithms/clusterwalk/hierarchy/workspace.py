"""Q, T and the clusters at work, and the checkpoints from which any merge can be replayed."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.hierarchy import loop
from clusterwalk.hierarchy.closest import Changes
from clusterwalk.hierarchy.clusters import AVERAGE, single_points
from clusterwalk.hierarchy.geometry import Ids
from clusterwalk.hierarchy.heap import empty_queue
from clusterwalk.hierarchy.kdtree import empty_tree
from clusterwalk.hierarchy.roster import empty_roster, wipe
from clusterwalk.jit import soonest


@dataclass(frozen=True, eq=False)
class Setup:
    """What stays the same throughout a run."""

    points: Floats
    linkage: str
    representatives: int
    alpha: float
    noise: float
    # The latest replay, since a reader tends to ask one step for several things.
    recent: list[tuple[object, int | None, Any]] = field(default_factory=list, repr=False)

    def held_nbytes(self, rows: int, workspaces: int) -> int:
        """The points, and so many workspaces or replays of so many rows."""
        return self.points.nbytes + workspaces * rows * (110 * len(self.points[0]) + 600)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """Enough to carry on from. Centroids are left to the logs, so that its size does not follow d."""

    setup: Setup
    rows: Rows
    start: Ids
    logs: tuple[loop.Log, ...]
    arrays: tuple[NDArray[Any], ...]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays) + 8 * len(self.logs) + 2048

    def restore(self) -> "Workspace":
        # With a slot of its own: a kept replay that pointed back to the run's would delay freeing the run.
        work = Workspace(replace(self.setup, recent=[]), self.rows, self.start)
        for array, saved in zip(work.history_dependent(), self.arrays, strict=True):
            array[:] = saved
        if self.logs:
            merged = np.concatenate([log.pairs.min(axis=1) for log in self.logs])[::-1]
            clusters, latest = np.unique(merged, return_index=True)
            work.clusters.centroids[clusters] = np.vstack([log.centroids for log in self.logs])[::-1][latest]
        work.logs = self.logs
        work.index()
        return work


class Workspace:
    """Clusters of some `rows` of the data. Within it, points and clusters go by position in `rows`."""

    def __init__(self, setup: Setup, rows: Rows, start: Ids) -> None:
        self.setup, self.rows, self.start = setup, rows, start
        self.logs: tuple[loop.Log, ...] = ()
        points = setup.points[rows]
        n, d = points.shape
        self.clusters = single_points(points, setup.linkage, setup.representatives, setup.alpha, setup.noise)
        self.queue = empty_queue(n, setup.noise)
        self.roster = empty_roster(n, d)
        self.changes = Changes(np.empty(n, np.int32), np.empty(n, np.int32), np.empty(n))
        insertions = self.batch_length(n) * self.clusters.most
        self.tree = empty_tree(self.clusters.spots, self.clusters.owner, insertions, setup.noise)
        soonest(loop.form, n)(self.clusters, start)

    @classmethod
    def of(cls, setup: Setup, rows: Rows, groups: Rows) -> "Workspace":
        """Q and T for ascending `rows`, of which those with the same number in `groups` start together."""
        _, lowest, group = np.unique(groups, return_index=True, return_inverse=True)
        work = cls(setup, frozen(rows), lowest[group].astype(np.int32))
        work.index()
        soonest(loop.fill_queue, len(rows))(work.queue, work.tree, work.clusters, work.roster)
        return work

    def __len__(self) -> int:
        return int(self.queue.length[0])

    @property
    def owners(self) -> Rows:
        """The id of each point's cluster, as a row of the data."""
        return self.rows[self.clusters.owner]

    def batch_length(self, clusters: int) -> int:
        """The merges between checkpoints: few enough to replay while a reader waits."""
        n, d = self.clusters.points.shape
        fewest = (20_000 if self.clusters.linkage >= AVERAGE else 200_000) // n + 1
        return min(clusters, max(fewest, min(clusters // 4, n // (16 if d <= 3 else 64))))

    def history_dependent(self) -> tuple[NDArray[Any], ...]:
        C, Q = self.clusters, self.queue
        return C.owner, C.next_member, C.next_pick, C.first_pick, C.size, *Q[:-1]

    def index(self) -> None:
        owner = self.clusters.owner
        wipe(self.roster, int(np.count_nonzero(owner == np.arange(len(owner)))))
        soonest(loop.index, len(owner))(self.queue, self.tree, self.clusters, self.roster)

    def checkpoint(self) -> Checkpoint:
        """Also rebalances T, as a replay will, so that T need not be saved."""
        if self.logs:
            self.index()
        arrays = tuple(array.copy() for array in self.history_dependent())
        return Checkpoint(self.setup, self.rows, self.start, self.logs, arrays)

    def merge(self, times: int) -> loop.Log:
        C = self.clusters
        log = loop.Log(
            pairs=np.empty((times, 2), np.int32),
            distances=np.empty(times),
            sizes=np.empty(times, np.int32),
            change_counts=np.empty(times, np.int32),
            centroids=np.empty((times, C.points.shape[1])),
            picks=np.empty((times, C.most if self.setup.linkage == "cure" else 0), np.int32),
        )
        soonest(loop.merge, len(self.rows))(self.queue, self.tree, C, self.roster, self.changes, log)
        self.logs += (log,)
        return log

    def label_all(self) -> Rows:
        """A label for every row of the data: its cluster's, or that of its nearest representative."""
        clusters = np.full(len(self.setup.points), -1, np.int32)
        clusters[self.rows] = self.clusters.owner
        if len(self.rows) < len(clusters):
            soonest(loop.assign, len(clusters))(self.tree, self.setup.points, clusters)
        ranks = np.cumsum(self.clusters.owner == np.arange(len(self.rows)), dtype=np.intp) - 1
        return ranks[clusters]
