"""Objects grouped around centres that need not be objects: the state of k-means."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import ROUNDING, Floats, Rows, frozen
from clusterwalk.assignment import Neighbours, nearest_centres
from clusterwalk.distances import Space


class Refill(NamedTuple):
    """An emptied cluster, the row that it takes, and that row's squared distance to its old centre."""

    label: int
    row: int
    distance: float


@dataclass(frozen=True, eq=False)
class Grouping:
    """Each object with the nearest of k×d `centres`, but for `refills`. Labels are worked out when read."""

    space: Space
    centres: Floats
    refills: tuple[Refill, ...] = ()

    @property
    def neighbours(self) -> Neighbours:
        """Labels and squared distances, before any refill."""
        return self._nearest(self.space)

    @property
    def labels(self) -> Rows:
        return self._labels(lambda: self._refilled(self.neighbours.labels, np.arange(self.space.n)))

    def remember(self, labels: Rows) -> None:
        """Spare the next reader from working out the labels."""
        self._labels(lambda: frozen(labels))

    def labels_of(self, rows: ArrayLike) -> Rows:
        rows = np.asarray(rows, np.intp)
        return self._refilled(self._nearest(self.space.subset(rows)).labels, rows)

    def without_empties(self, sizes: Rows) -> "Grouping":
        """Each emptied cluster takes the point farthest from its centre, from a cluster that can spare it."""
        labels, distances, _ = self.neighbours
        refills: list[Refill] = []
        sizes = sizes.copy()
        for label in np.flatnonzero(sizes == 0).tolist():
            spare = np.where(sizes[labels] > 1, distances, -1.0)
            spare[[refill.row for refill in refills]] = -1.0
            row = int((spare >= spare.max() * (1 - ROUNDING)).argmax())
            sizes[labels[row]] -= 1
            refills.append(Refill(label, row, float(distances[row])))
        return Grouping(self.space, self.centres, tuple(refills))

    def _labels(self, work_out: Callable[[], Rows]) -> Rows:
        return self.space.assignments.get((self.centres.tobytes(), self.refills), work_out)

    def _nearest(self, space: Space) -> Neighbours:
        return nearest_centres(space, frozen(self.centres.T.copy()), np.arange(len(self.centres)))

    def _refilled(self, labels: Rows, rows: Rows) -> Rows:
        for label, row, _ in self.refills:
            labels[rows == row] = label
        return frozen(labels)
