"""The arrays that a run changes as it merges, and the checkpoints from which any merge can be replayed.

A copy of Q and T for each step would take memory that grows as n². A run keeps a few dozen checkpoints
instead, and a step that is asked for its Q or T merges again from the last checkpoint before it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.hierarchy.closest import fill_queue
from clusterwalk.hierarchy.clusters import SINGLE, Clusters, single_points, uses_all_points, uses_tree
from clusterwalk.hierarchy.fast import block_index, saved_answers
from clusterwalk.hierarchy.fast.distance_cache import NO_CACHE, cached_rows, filled_cache, has_cache
from clusterwalk.hierarchy.fast.shortcuts import Shortcuts, empty_shortcuts, rebuild_indexes
from clusterwalk.hierarchy.geometry import NONE, Ids
from clusterwalk.hierarchy.heap import Queue, empty_queue
from clusterwalk.hierarchy.kdtree import Tree, assign_to_nearest, empty_tree
from clusterwalk.hierarchy.records import MergeRecords, blank_records
from clusterwalk.hierarchy.representatives import form_clusters
from clusterwalk.offsets import Origin
from clusterwalk.pauses import in_pieces


@dataclass(frozen=True, eq=False)
class Setup:
    """What stays the same throughout a run."""

    points: Floats  # They are measured from `origin`, as are all coordinates inside a workspace.
    origin: Origin
    linkage: str
    representatives: int
    alpha: float
    tolerance: float
    merge: Callable[[Queue, Tree, Clusters, Shortcuts, MergeRecords], None]  # The seven lines, in `cure.py`.
    # The latest replay is kept, because a reader tends to ask one step for several things.
    recent: list[tuple[object, int | None, Any]] = field(default_factory=list, repr=False)

    def held_nbytes(self, rows: int, workspaces: int) -> int:
        """Estimate the memory of the points, and of so many workspaces or replays with so many rows."""
        return self.points.nbytes + workspaces * rows * (110 * len(self.points[0]) + 600)

    def working_nbytes(self, rows: int) -> int:
        """Estimate what a run holds until it ends: a workspace, its cache of distances, and a replay."""
        return self.held_nbytes(rows, 2) + 8 * rows * cached_rows(rows, len(self.points[0]), self.linkage)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A copy of just enough of a workspace to go on merging from there.

    It holds no centroids, so its size does not grow with the number of columns. They are read from the
    records of the earlier merges, which the steps keep anyway.
    """

    setup: Setup
    rows: Rows
    starting_owner: Ids
    history: tuple[MergeRecords, ...]
    arrays: tuple[NDArray[Any], ...]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays) + 8 * len(self.history) + 2048

    def restore(self, answers: Floats | None = None) -> "Workspace":
        """Make the workspace again. To merge on from it, give the answers that the next batch saved."""
        # The run's `recent` keeps this workspace. Sharing it would make a cycle, and delay freeing the run.
        work = Workspace(replace(self.setup, recent=[]), self.rows, self.starting_owner)
        clusters = work.clusters
        for array, saved in zip(work.checkpointed_arrays(), self.arrays, strict=True):
            array[:] = saved
        if self.history:
            # A cluster has the centroid that was recorded by the latest merge that made it.
            merged = np.concatenate([records.pairs.min(axis=1) for records in self.history])[::-1]
            centroids = np.vstack([records.centroids for records in self.history])[::-1]
            ids, latest = np.unique(merged, return_index=True)
            clusters.centroids[ids] = centroids[latest]
        work.history = self.history
        work.rebuild(with_tree=uses_tree(clusters.linkage))
        if answers is not None and uses_all_points(clusters.linkage):
            work.shortcuts = work.shortcuts._replace(saved=saved_answers.for_replaying(answers))
        return work


class Workspace:
    """Q, T and the clusters of some `rows` of the data. Inside it, a row is known by its place in `rows`."""

    def __init__(self, setup: Setup, rows: Rows, starting_owner: Ids) -> None:
        self.setup, self.rows, self.starting_owner = setup, rows, starting_owner
        self.history: tuple[MergeRecords, ...] = ()
        points = setup.points[rows]
        n, d = points.shape
        self.clusters = single_points(
            points, setup.linkage, setup.representatives, setup.alpha, setup.tolerance
        )
        self.queue = empty_queue(n, setup.tolerance)
        self.tree = empty_tree(self.clusters, insertions=self.batch_length(n) * self.clusters.most_picks)
        self.shortcuts = empty_shortcuts(n, d)
        form_clusters(self.clusters, starting_owner)

    @classmethod
    def start(cls, setup: Setup, rows: Rows, groups: Rows) -> "Workspace":
        """Build T and Q for the ascending `rows`. Those with the same number in `groups` start together."""
        _, lowest, group = np.unique(groups, return_index=True, return_inverse=True)
        work = cls(setup, frozen(rows), lowest[group].astype(np.int32))
        work.rebuild(with_tree=True)
        cache = filled_cache(work.clusters.points, work.starting_owner, setup.linkage)
        work.shortcuts = work.shortcuts._replace(cache=cache)
        for piece in in_pieces(0, len(rows), len(rows) * work.most_search_work):
            fill_queue(work.queue, work.tree, work.clusters, work.shortcuts, *piece)
        return work

    def __len__(self) -> int:
        """Return the number of clusters in Q."""
        return int(self.queue.length[0])

    @property
    def most_search_work(self) -> int:
        """The arithmetic operations of a search that can rule nothing out."""
        return 4 * self.clusters.points.size

    @property
    def owners(self) -> Rows:
        """The id of each point's cluster, as a row of the whole data set."""
        return self.rows[self.clusters.owner]

    def merge(self, times: int) -> MergeRecords:
        """Merge so many times, and return what each merge did."""
        records = blank_records(self.clusters, times)
        for _start, stop in in_pieces(0, times, times * self.most_search_work * self.clusters.most_picks):
            self._merge_until_full(records._replace(distances=records.distances[:stop]))
        self.history += (records,)
        return records

    def _merge_until_full(self, records: MergeRecords) -> None:
        self.setup.merge(self.queue, self.tree, self.clusters, self.shortcuts, records)
        # The kernel stops early if it needs room to save answers.
        while records.length[0] < len(records.distances):
            saved = saved_answers.enlarged(self.shortcuts.saved, len(self))
            self.shortcuts = self.shortcuts._replace(saved=saved)
            self.setup.merge(self.queue, self.tree, self.clusters, self.shortcuts, records)

    def take_answers(self) -> Floats:
        """Return the answers that the merges have saved for a replay since the last call."""
        return saved_answers.take_numbers(self.shortcuts.saved)

    def batch_length(self, cluster_count: int) -> int:
        """Return the number of merges until the next checkpoint. A reader waits while they are replayed."""
        n, d = self.clusters.points.shape
        batches = 16 if d <= 3 or uses_all_points(self.clusters.linkage) else 64
        return min(cluster_count, max(200_000 // n + 1, min(cluster_count // 4, n // batches)))

    def checkpoint(self) -> Checkpoint:
        """Make a checkpoint. This also rebalances T, as a replay will, so that T need not be copied."""
        if self.history:
            # Single linkage never changes T. With a cache, the other linkages use neither T nor the blocks.
            self.rebuild(with_tree=self.clusters.linkage != SINGLE and not has_cache(self.shortcuts.cache))
        smallest_int = np.min_scalar_type(-len(self.rows) - 1)
        arrays = [
            a.astype(smallest_int if a.dtype.kind == "i" else float) for a in self.checkpointed_arrays()
        ]
        return Checkpoint(self.setup, self.rows, self.starting_owner, self.history, tuple(arrays))

    def checkpointed_arrays(self) -> tuple[NDArray[Any], ...]:
        clusters, Q = self.clusters, self.queue
        members = clusters.owner, clusters.next_member, clusters.size
        picks = clusters.first_pick, clusters.next_pick
        return *members, *picks, Q.heap, Q.length, Q.place, Q.closest, Q.distance, Q.runner_up_bound

    def rebuild(self, with_tree: bool) -> None:
        """Work out again all that a checkpoint leaves out: the representatives, the block index and T."""
        n, blocks = len(self.rows), self.shortcuts.blocks
        block_index.clear(blocks, int(np.count_nonzero(self.clusters.owner == np.arange(n))))
        rebuild_indexes(self.queue, self.tree, self.clusters, blocks, with_tree)

    def free_distance_cache(self) -> None:
        """Give back the memory of the cache, once no more merges follow in this workspace."""
        self.shortcuts = self.shortcuts._replace(cache=NO_CACHE)

    def label_all(self) -> Rows:
        """Label every row of the data. A row in no cluster takes that of its nearest representative."""
        points = self.setup.points
        owner = np.full(len(points), NONE, np.int32)
        owner[self.rows] = self.clusters.owner
        if len(self.rows) < len(points):
            for start, stop in in_pieces(0, len(points), len(points) * self.most_search_work):
                assign_to_nearest(self.tree, points[start:stop], owner[start:stop])
        ranks = np.cumsum(self.clusters.owner == np.arange(len(self.rows)), dtype=np.intp) - 1
        return ranks[owner]
