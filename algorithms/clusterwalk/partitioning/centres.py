"""Objects grouped around centres that need not be objects: the state of k-means."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import ROUNDING, Floats, Rows, frozen
from clusterwalk.assignment import Neighbours, nearest_centres
from clusterwalk.distances import Space
from clusterwalk.jit import bare_kernel, soonest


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
        return self.space.assignments.get(self.centres.tobytes(), lambda: self._nearest(self.space))

    @property
    def labels(self) -> Rows:
        labels = self.neighbours.labels
        return self._refilled(labels, np.arange(len(labels))) if self.refills else labels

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

    def means(self, sizes: Rows) -> Floats:
        """Each cluster's mean, summed as offsets from its centre so that large coordinates lose no digits."""
        centres = self.centres.copy()
        for label, row, _ in self.refills:
            centres[label] = self.space.points[row]
        offsets, _ = self._offsets(frozen(centres))
        return frozen(centres + offsets / sizes[:, None])

    def cost(self, centres: Floats) -> float:
        """The sum of squared distances, if these clusters had those centres."""
        return float(self._offsets(centres)[1].sum())

    def _offsets(self, centres: Floats) -> tuple[Floats, Floats]:
        offsets, squares = np.zeros(centres.shape), np.zeros(len(centres))
        soonest(_sum_offsets, self.space.n)(self.space.columns, self.labels, centres, offsets, squares)
        return offsets, squares

    def _nearest(self, space: Space) -> Neighbours:
        found = nearest_centres(space, frozen(self.centres.T.copy()), np.arange(len(self.centres)))
        return Neighbours(frozen(found.labels), frozen(found.first), frozen(found.second))

    def _refilled(self, labels: Rows, rows: Rows) -> Rows:
        labels = labels.copy()
        for label, row, _ in self.refills:
            labels[rows == row] = label
        return frozen(labels)


@bare_kernel
def _sum_offsets(columns: Floats, labels: Rows, centres: Floats, offsets: Floats, squares: Floats) -> None:
    for row in range(len(labels)):
        label, square = labels[row], 0.0
        for j in range(len(columns)):
            offset = columns[j, row] - centres[label, j]
            offsets[label, j] += offset
            square += offset * offset
        squares[label] += square
