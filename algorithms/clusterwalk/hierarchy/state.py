"""A read-only view of Q, T and the clusters at one moment. It names rows of the whole data set."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.hierarchy import kdtree
from clusterwalk.hierarchy.clusters import uses_all_points, uses_tree
from clusterwalk.hierarchy.geometry import NONE
from clusterwalk.hierarchy.heap import in_order
from clusterwalk.hierarchy.workspace import Workspace


class QueueRow(NamedTuple):
    cluster: int
    closest: int | None  # When only one cluster is left, this is None and the distance is infinite.
    distance: float


class TreeCell(NamedTuple):
    """A node of the kd-tree. It either cuts `axis` at `cut`, or is a leaf that holds `rows`."""

    axis: int | None
    cut: float | None
    children: tuple[int, ...]  # Positions in the list of cells: the low side, then the high side.
    rows: tuple[int, ...]  # The rows whose representatives lie in a leaf.


class Representatives(Mapping[int, Floats]):
    """T as a mapping from each cluster to its representatives, in the order picked."""

    def __init__(self, state: "State") -> None:
        self._state = state

    def __getitem__(self, cluster: int) -> Floats:
        return self._state.positions(self._state.picked(cluster))

    def __iter__(self) -> Iterator[int]:
        return map(int, self._state.ids)

    def __len__(self) -> int:
        return len(self._state.ids)


class State:
    """A copy of what a workspace holds, which later merges do not change."""

    def __init__(self, work: Workspace) -> None:
        clusters, Q, T = work.clusters, work.queue, work.tree
        order = in_order(Q)
        self.rows = work.rows  # The rows that take part, in ascending order.
        self.owners = frozen(work.owners)  # The cluster of each of those rows.
        self.order = frozen(work.rows[order])  # The clusters of Q, head first. The next three follow it.
        self.closest = frozen(np.where(Q.closest[order] == NONE, NONE, work.rows[Q.closest[order]]))
        self.distances = frozen(Q.distance[order])
        self.sizes = frozen(clusters.size[order])
        self._n, self._origin = len(work.setup.points), work.setup.origin
        self._first_pick, self._next_pick = clusters.first_pick.copy(), clusters.next_pick.copy()
        self._positions = clusters.positions.copy()
        self._picks: dict[int, Rows] = {}  # A cache for `picked`, as its lists can be long.
        self._linkage = clusters.linkage
        self._root, nodes, buckets = T.counters.tolist()
        self._nodes, self._cuts = T.nodes[:nodes].copy(), T.cut[:nodes].copy()
        self._buckets = T.rows[:buckets].copy()

    @cached_property
    def ids(self) -> Rows:
        return frozen(np.sort(self.order))

    @cached_property
    def queue(self) -> tuple[QueueRow, ...]:
        closest = [None if y == NONE else y for y in self.closest.tolist()]
        return tuple(map(QueueRow, self.order.tolist(), closest, self.distances.tolist()))

    @property
    def tree(self) -> Mapping[int, Floats]:
        return Representatives(self)

    @property
    def labels(self) -> Rows:
        """For each row of the data, its cluster's rank by id, or −1 if it takes no part."""
        labels = np.full(self._n, NONE, np.intp)
        labels[self.rows] = np.searchsorted(self.ids, self.owners)
        return frozen(labels)

    def members(self, cluster: int) -> Rows:
        return self.rows[np.flatnonzero(self.owners == cluster)]

    def owner(self, rows: Rows) -> Rows:
        return self.owners[np.searchsorted(self.rows, rows)]

    def picked(self, cluster: int) -> Rows:
        """Return the rows that a cluster's representatives came from."""
        at = int(np.searchsorted(self.rows, cluster))
        if at == len(self.rows) or self.owners[at] != cluster:
            raise KeyError(cluster)
        if at not in self._picks:
            picks, following = [int(self._first_pick[at])], self._following
            while (pick := following[picks[-1]]) != NONE:
                picks.append(pick)
            self._picks[at] = np.array(picks)
        return self.rows[self._picks[at]]

    @cached_property
    def _following(self) -> list[int]:
        return list(self._next_pick.tolist())

    @cached_property
    def all_picked(self) -> Rows:
        """The rows that all representatives came from, in ascending order."""
        if uses_all_points(self._linkage):
            return self.rows
        found, picks = [], self._first_pick[np.searchsorted(self.rows, self.ids)]
        while len(picks):
            found.append(picks)
            picks = self._next_pick[picks]
            picks = picks[picks != NONE]
        return frozen(self.rows[np.sort(np.concatenate(found))])

    def positions(self, picked: Rows) -> Floats:
        """Return where the representatives of these rows lie."""
        return self._origin.restore(self.positions_from_origin(picked))

    def positions_from_origin(self, picked: Rows) -> Floats:
        """Return those positions as the run measured them, with any common offset of the data removed."""
        return self._positions[np.searchsorted(self.rows, picked)]

    @cached_property
    def cells(self) -> tuple[TreeCell, ...]:
        """The kd-tree, level by level from its root. It is empty for the linkages that cannot use it."""
        nodes = [self._root] if uses_tree(self._linkage) else []
        cells, entries = [], self._nodes.tolist()
        # Only the value on a node's own axis is read from its row of `cuts`.
        cuts = self._origin.restore(np.repeat(self._cuts[:, None], self._positions.shape[1], axis=1))
        for node in nodes:
            entry = entries[node]
            if entry[kdtree.AXIS] == NONE:
                rows = self.rows[self._buckets[entry[kdtree.BUCKET], : entry[kdtree.COUNT]]]
                cells.append(TreeCell(None, None, (), tuple(sorted(rows.tolist()))))
            else:
                axis, children = entry[kdtree.AXIS], (len(nodes), len(nodes) + 1)
                cells.append(TreeCell(axis, float(cuts[node, axis]), children, ()))
                nodes += entry[kdtree.LEFT], entry[kdtree.RIGHT]
        return tuple(cells)
